"""The one way to write: inside an operation, which counts once however often it is sent, and leaves a revision."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone

from charmanager.accounts.models import User
from charmanager.characters.access import own_character
from charmanager.characters.models import Character, Operation, Revision
from rules.changes.base import Change, Changed, checked
from rules.changes.undo import undone
from rules.errors import Refused
from rules.figure import State

ONE_SPELL_OF_TYPING = timedelta(minutes=1)


@dataclass(frozen=True)
class Intent:
    """Who asks for what. Two with the same author and key are one request, sent twice."""

    author: User
    what: str
    key: str = ""
    request_digest: str = ""

    @property
    def stored_key(self) -> str | None:
        return digest(self.key) if self.key else None


class Repeated(Exception):
    def __init__(self, earlier: Operation) -> None:
        super().__init__("This was done already.")
        self.earlier = earlier


@dataclass(frozen=True)
class Done:
    character: Character
    words: str
    revision: int | None = None
    """None if the figure is as it was."""


def digest(*parts: str | bytes) -> str:
    encoded = (part if isinstance(part, bytes) else part.encode(errors="replace") for part in parts)
    return hashlib.sha256(b"\0".join(encoded)).hexdigest()


def stop_if_repeated(intent: Intent) -> None:
    if intent.key and (earlier := Operation.objects.filter(author=intent.author, key=intent.stored_key).first()):
        raise Repeated(earlier)


@contextmanager
def operation(intent: Intent) -> Iterator[Operation]:
    """All or nothing. Raises Repeated if the key has been used; a twin that is still running is waited for."""
    try:
        with transaction.atomic():
            yield Operation.objects.create(
                author=intent.author,
                author_name=intent.author.display_name,
                what=intent.what,
                key=intent.stored_key,
                request_digest=intent.request_digest,
            )
    except IntegrityError:
        stop_if_repeated(intent)
        raise


def revise(character: Character, changed: Changed, during: Operation, *also_changed: str) -> int:
    """Saves a new or locked character with its next revision, and returns that revision's number."""
    figure = checked(changed.figure)  # One that is past its limits would never open again.
    is_new = character._state.adding
    was, now = State() if is_new else character.figure.state, figure.state
    character.document, character.figure = figure.to_stored(), figure
    character.name, character.status = figure.name, now.status
    # Hits that are healed or taken back no longer shake the figure.
    character.recent_hits = max(character.recent_hits - max(was.wounds - now.wounds, 0), 0)
    character.revision += 1
    character.updated = during.created
    fields = ["document", "name", "status", "recent_hits", "revision", "updated", *also_changed]
    character.save(force_insert=is_new, update_fields=None if is_new else fields)
    Revision.objects.create(
        character=character,
        number=character.revision,
        operation=during,
        document=character.document,
        words=changed.words,
        xp_change=now.xp - was.xp,
        money_change=now.money - was.money,
    )
    return character.revision


def settle(character: Character, changed: Changed, during: Operation, recent_hits: int) -> Done:
    """Saves what differs in a locked character. Only a change to the figure makes a revision."""
    hits_differ, character.recent_hits = character.recent_hits != recent_hits, recent_hits
    if changed.figure != character.figure:
        return Done(character, changed.words, revise(character, changed, during))
    if hits_differ:
        character.save(update_fields=["recent_hits"])
    return Done(character, changed.words)


def make_change(
    intent: Intent, character_id: UUID, change: Change, *, in_fight: bool = False, steadies: bool = False
) -> Done:
    """`in_fight`: new wounds count towards being shaken. `steadies`: the figure has had time to get over them."""
    with operation(intent) as during:
        character = own_character(intent.author, character_id, lock=True)
        changed = change(character.figure, character.ruleset)
        fresh = max(changed.figure.state.wounds - character.figure.state.wounds, 0) if in_fight else 0
        return settle(character, changed, during, 0 if steadies else character.recent_hits + fresh)


@transaction.atomic
def make_typed_change(intent: Intent, character_id: UUID, change: Change) -> Done:
    """For a field that is saved as it is typed: the latest keystrokes take the place of those just before."""
    done = make_change(intent, character_id, change)
    if done.revision:
        just_before = done.character.revisions.filter(
            number=done.revision - 1,
            operation__what=intent.what,
            operation__author=intent.author,
            operation__created__gt=timezone.now() - ONE_SPELL_OF_TYPING,
        )
        for revision in just_before.select_related("operation"):
            revision.delete()
            revision.operation.delete()
    return done


def undo(intent: Intent, character_id: UUID, number: int) -> Done:
    """Applies the opposite of a revision, once only: twice would take back more than was ever done."""
    with operation(intent) as during:
        character = own_character(intent.author, character_id, lock=True)
        pair = list(character.revisions.filter(number__lte=number).order_by("-number")[:2])
        if len(pair) < 2 or pair[0].number != number:
            raise Refused("There is no such change to undo.")
        after, before = pair
        if after.undone:
            raise Refused("That has been undone already.")
        figure = undone(character.figure, before.figure, after.figure)
        if figure == character.figure:
            raise Refused("Nothing of that change is left to undo.")
        after.undone = True
        after.save(update_fields=["undone"])
        return settle(character, Changed(figure, f"Undid “{after.words}”"), during, character.recent_hits)
