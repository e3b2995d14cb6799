"""Stamps, by which a live page asks whether it is out of date. Each is one query, which also authorises."""

from datetime import datetime
from uuid import UUID

from django.db.models import Q
from django.http import Http404

from charmanager.campaigns.models import Campaign, Seat
from charmanager.characters.models import Character
from charmanager.operations.once import digest


def campaign_stamp(campaign: Campaign, is_gm: bool) -> str:
    """Return what differs after each change to a campaign that such a person could see."""
    return _stamp(campaign.updated, is_gm and (campaign.updated_in_secret or campaign.created))


def poll_campaign(user_id: UUID, campaign_id: UUID, **_other_parts: object) -> str:
    if not (seat := Seat.objects.select_related("campaign").filter(user=user_id, campaign=campaign_id).first()):
        raise Http404
    return campaign_stamp(seat.campaign, seat.is_gm)


def character_stamp(character: Character) -> str:
    """Return what differs after each change to a character, its rules or its fight."""
    return _stamp(character.revision, character.updated, character.rules_version)


def poll_character(user_id: UUID, character_id: UUID) -> str:
    as_gm = Q(campaign__seats__user=user_id, campaign__seats__role__in=(Seat.Role.GM, Seat.Role.CO_GM))
    found = Character.objects.filter(Q(owner=user_id) | as_gm, pk=character_id, deleted=None)
    if not (row := found.values_list("revision", "updated", "campaign__rules").first()):
        raise Http404
    return _stamp(*row)


def _stamp(*parts: object) -> str:
    return digest(*(str(each.timestamp() if isinstance(each, datetime) else each) for each in parts))[:16]
