"""What a live page follows, and the stamp by which it asks whether it is out of date."""

from datetime import datetime
from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse

from charmanager.campaigns.models import Campaign, Seat
from charmanager.characters.models import Character
from charmanager.live.notices import topic
from charmanager.live.streams import stream_for_player
from charmanager.operations.once import digest


def campaign_stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    secrets = {topic("secrets", seat.campaign_id)} if seat.is_gm else set()
    return stream_for_player(request, seat.user_id, {topic("campaign", seat.campaign_id), *secrets})


def character_stream(request: HttpRequest, user_id: UUID, character: Character) -> HttpResponse:
    rules = {topic("rules", character.campaign_id)} if character.campaign_id else set()
    return stream_for_player(
        request, user_id, {topic("character", character.pk), *rules}, topic("holder", character.pk)
    )


def campaign_stamp(campaign: Campaign, is_gm: bool) -> str:
    """Return what differs after each change to a campaign that such a person could see."""
    return _stamp(campaign.updated, is_gm and (campaign.updated_in_secret or campaign.created))


def poll_campaign(user_id: UUID, campaign_id: UUID, **_other_parts: object) -> str:
    if not (seat := Seat.objects.select_related("campaign").filter(user=user_id, campaign=campaign_id).first()):
        raise Http404
    return campaign_stamp(seat.campaign, seat.is_gm)


def character_stamp(character: Character) -> str:
    """Return what differs after each change to a character, its rules or its fight."""
    return _play_view_stamp(character.revision, character.updated, character.rules_version, character.fight_moved)


def has_seen_sheet(request: HttpRequest, character: Character) -> bool:
    """Tell whether a live page that asks for itself again lacks only the latest of its fight."""
    seen = request.GET.get("seen", "") if request.method == "GET" and "HX-Request" in request.headers else ""
    return seen.partition("-")[0] == character_stamp(character).partition("-")[0]


def poll_character(user_id: UUID, character_id: UUID) -> str:
    as_gm = Q(campaign__seats__user=user_id, campaign__seats__role__in=(Seat.Role.GM, Seat.Role.CO_GM))
    found = Character.objects.filter(Q(owner=user_id) | as_gm, pk=character_id, deleted=None)
    if not (row := found.values_list("revision", "updated", "campaign__rules", "fight_moved").first()):
        raise Http404
    return _play_view_stamp(*row)


def _play_view_stamp(revision: int, updated: datetime, rules: UUID | None, fight_moved: datetime | None) -> str:
    """Stamp the sheet and its fight apart, so that a step of the fight need redraw only the card."""
    return f"{_stamp(revision, updated, rules)}-{_stamp(fight_moved)}"


def _stamp(*parts: object) -> str:
    return digest(*(str(each.timestamp() if isinstance(each, datetime) else each) for each in parts))[:16]
