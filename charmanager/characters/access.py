"""Each call here both fetches and authorises. What the caller may not see is a 404, as if it did not exist."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from charmanager.accounts.models import User
from charmanager.campaigns.access import find_seat, lock_campaign_of
from charmanager.campaigns.models import Seat
from charmanager.characters.models import Character, Roll
from charmanager.operations.models import Event
from charmanager.operations.once import Intent, begin, counted_once
from charmanager.site.queries import compiled, first_or_404


def characters_of(player: User, *, deleted: bool = False) -> QuerySet[Character]:
    return Character.objects.filter(owner_id=player.pk, deleted__isnull=not deleted)


def get_editable_character(
    player: User, character_id: UUID, *, lock: bool = False, even_deleted: bool = False
) -> Character:
    """Fetch a character for its owner or a GM of its campaign. `lock` holds it, and its campaign, until the commit."""
    return get_character_and_seat(player, character_id, lock=lock, even_deleted=even_deleted)[0]


def get_character_and_seat(
    player: User, character_id: UUID, *, lock: bool = False, even_deleted: bool = False
) -> tuple[Character, Seat | None]:
    """Fetch an editable character, with the player's seat in its campaign if it has one."""
    if lock:  # The campaign and then the character, which is the order that every write keeps.
        lock_campaign_of(character_id)
    character, seat = first_or_404(_find_character(character_id, lock)), None
    if character.deleted and not even_deleted:
        raise Http404
    if character.campaign_id:
        seat = first_or_404(find_seat(character.campaign_id, player.pk))
        character.campaign = seat.campaign
    if character.owner_id != player.pk:
        if not (seat and seat.is_gm) or character.deleted:
            raise Http404
        character.notes, character.share_token = "", None  # The owner's alone, so no page can show them.
    return character, seat


def may_see_odds(character: Character, seat: Seat | None) -> bool:
    """Tell whether a character's odds are open to this seat. A campaign's switch ends when the character leaves."""
    return seat is None or seat.is_gm or character.ruleset.options.odds_for_players


def answers_to_gm(character: Character, event: Event) -> bool:
    """Tell whether an event's author is a player at the character's table, so that some of it is out of their hands."""
    return character.campaign_id is not None and not event.by_gm


@compiled
def _find_character(character_id: UUID, lock: bool) -> QuerySet[Character]:
    found = Character.objects.filter(pk=character_id)
    return found.select_for_update() if lock else found


@contextmanager
def character_event(intent: Intent, character_id: UUID) -> Iterator[tuple[Event, Character, Seat | None]]:
    """Begin an event by a character's player or GM, with the character locked."""
    with counted_once(intent):
        character, seat = get_character_and_seat(intent.author, character_id, lock=True)
        yield begin(intent, seat.name, seat.is_gm) if seat else begin(intent), character, seat


def get_own_character(player: User, character_id: UUID, *, lock: bool = False, even_deleted: bool = False) -> Character:
    """Fetch a character for its owner alone.

    Not even a GM may touch its notes, portrait or links, or copy or delete it.
    """
    character = get_editable_character(player, character_id, lock=lock, even_deleted=even_deleted)
    if character.owner_id != player.pk:
        raise Http404
    return character


def shared_character(token: str) -> Character:
    return get_object_or_404(Character.objects.defer("notes"), share_token=token, deleted=None)


def open_rolls(character_id: UUID) -> QuerySet[Roll]:
    """List a character's rolls, newest first, without those that a GM made in secret."""
    return Roll.objects.filter(character=character_id, secret=False).order_by("-id")
