"""Each call here both fetches and authorises. What the caller may not see is a 404, as if it did not exist."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TypeVar
from uuid import UUID

from django.db.models import F, Model, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from charmanager.accounts.models import User
from charmanager.campaigns.models import Campaign, Seat
from charmanager.characters.models import Character, Roll
from charmanager.operations.models import Operation
from charmanager.operations.once import Intent, operation
from charmanager.site.prepared import Prepared

M = TypeVar("M", bound=Model)

LATEST_ROLLS = 5


def characters_of(player: User, *, deleted: bool = False) -> QuerySet[Character]:
    return Character.objects.filter(owner_id=player.pk, deleted__isnull=not deleted)


def run_character(player: User, character_id: UUID, *, lock: bool = False, even_deleted: bool = False) -> Character:
    """For its owner, or a GM of its campaign. With `lock`, nobody else can change it until the transaction ends."""
    character = _one((_locked_character if lock else _character).objects(character_id))
    if character.deleted and not even_deleted:
        raise Http404
    if character.campaign_id:
        character.campaign = _one(_campaign_sat_at.objects(character.campaign_id, player.pk))
        character.seat_name = vars(character.campaign)["seat_name"]
        character.by_gm = vars(character.campaign)["role"] != Seat.Role.PLAYER
    if character.owner_id != player.pk:
        if not character.by_gm or character.deleted:
            raise Http404
        character.notes, character.share_token = "", None  # The owner's alone, so no page can show them.
    return character


@contextmanager
def character_operation(intent: Intent, character_id: UUID) -> Iterator[tuple[Operation, Character]]:
    """Begin an operation by a character's player or GM, with the character locked."""
    with operation(intent) as during:
        character = run_character(intent.author, character_id, lock=True)
        during.sign(character.seat_name or during.author_name)
        yield during, character


def last_change(user_id: UUID, character_id: UUID) -> tuple[int, datetime, UUID | None]:
    """For a poll, in one query: the revision, its time and the campaign's rules, for whoever may run the character."""
    character = _one(_last_change.objects(character_id, user_id))
    rules_id = vars(character)["rules_id"]
    return character.revision, character.updated, rules_id and UUID(str(rules_id))


def own_character(player: User, character_id: UUID, *, lock: bool = False, even_deleted: bool = False) -> Character:
    """For what a GM may not do either: notes, the portrait, links, copying and deleting."""
    character = run_character(player, character_id, lock=lock, even_deleted=even_deleted)
    if character.owner_id != player.pk:
        raise Http404
    return character


def shared_character(token: str) -> Character:
    return get_object_or_404(Character.objects.defer("notes"), share_token=token, deleted=None)


def open_rolls(character: Character) -> QuerySet[Roll]:
    """Newest first, and without those that a GM made in secret."""
    return character.rolls.filter(secret=False).order_by("-id")


def latest_rolls(character: Character) -> list[Roll]:
    return _latest_rolls.objects(character.pk)


def _one(found: list[M]) -> M:
    if not found:
        raise Http404
    return found[0]


@Prepared
def _character(character_id: UUID) -> QuerySet[Character]:
    return Character.objects.filter(pk=character_id)


@Prepared
def _locked_character(character_id: UUID) -> QuerySet[Character]:
    return Character.objects.select_for_update().filter(pk=character_id)


@Prepared
def _campaign_sat_at(campaign_id: UUID, user_id: UUID) -> QuerySet[Campaign]:
    sat_at = Campaign.objects.filter(pk=campaign_id, seats__user_id=user_id)
    return sat_at.annotate(role=F("seats__role"), seat_name=F("seats__name"))


@Prepared
def _last_change(character_id: UUID, user_id: UUID) -> QuerySet[Character]:
    as_gm = Q(campaign__seats__user_id=user_id, campaign__seats__role__in=(Seat.Role.GM, Seat.Role.CO_GM))
    found = Character.objects.filter(Q(owner_id=user_id) | as_gm, pk=character_id, deleted=None)
    return found.only("revision", "updated").annotate(rules_id=F("campaign__rules_id"))[:1]


@Prepared
def _latest_rolls(character_id: UUID) -> QuerySet[Roll]:
    return Roll.objects.filter(character_id=character_id, secret=False).order_by("-id")[:LATEST_ROLLS]
