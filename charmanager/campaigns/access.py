"""Each call here both fetches and authorises. A stranger gets 404; a player who tries a GM's part gets 403."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import QuerySet
from django.http import Http404

from charmanager.accounts.models import User
from charmanager.campaigns.models import Campaign, LostSeat, Seat
from charmanager.operations.models import Event
from charmanager.operations.once import Intent, begin, counted_once
from charmanager.site.queries import compiled
from charmanager.site.refusals import Gone


def seat_of(player: User, campaign_id: UUID, *, lock: bool = False) -> Seat:
    """Fetch a player's seat with its campaign. `lock` holds the campaign, and must come before any character's lock."""
    if lock:  # First, so that the seat is read as the last writer left it.
        lock_campaign(campaign_id)
    if not (found := find_seat(campaign_id, player.pk)):
        raise no_seat(player, campaign_id)
    return found[0]


@compiled
def find_seat(campaign_id: UUID, user_id: UUID) -> QuerySet[Seat]:
    return Seat.objects.select_related("campaign").filter(campaign=campaign_id, user=user_id)


def lock_campaign(campaign_id: UUID) -> None:
    """Hold a campaign until the commit. SQLite needs no asking: a transaction holds all of it."""
    if connection.features.has_select_for_update:
        _lock(campaign_id, False)


def lock_campaign_of(character_id: UUID) -> None:
    """Hold a character's campaign, if it has one."""
    if connection.features.has_select_for_update:
        _lock(character_id, True)


@compiled
def _lock(key: UUID, is_a_characters: bool) -> QuerySet[Campaign, Any]:
    campaigns = Campaign.objects.filter(characters=key) if is_a_characters else Campaign.objects.filter(pk=key)
    return campaigns.select_for_update(no_key=True, of=["self"]).values_list("pk")


def no_seat(player: User, campaign_id: UUID) -> Http404:
    """Return the error for a player with no seat. Only someone who has lost a seat there is told why."""
    lost = LostSeat.objects.filter(campaign_id=campaign_id, user_id=player.pk).order_by("created").last()
    return Gone("You no longer have a seat here", lost.words) if lost else Http404()


def gm_seat(player: User, campaign_id: UUID, *, lock: bool = False) -> Seat:
    seat = seat_of(player, campaign_id, lock=lock)
    check_is_gm(seat)
    return seat


def check_is_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise PermissionDenied("Only a GM can do that.")


@contextmanager
def seat_event(intent: Intent, campaign_id: UUID) -> Iterator[tuple[Event, Seat]]:
    """Begin an event by anyone at the table, with the campaign locked. Logs will name them by their seat."""
    with counted_once(intent):
        seat = seat_of(intent.author, campaign_id, lock=True)
        yield begin(intent, seat.name, seat.is_gm), seat


@contextmanager
def gm_event(intent: Intent, campaign_id: UUID) -> Iterator[tuple[Event, Campaign]]:
    """Begin an event that only a GM may make, with the campaign locked."""
    with seat_event(intent, campaign_id) as (during, seat):
        check_is_gm(seat)
        yield during, seat.campaign
