"""The one way to write: inside an operation, which counts once however often it is sent, and leaves a revision."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone
from pydantic import ValidationError

from charmanager.accounts.models import User
from charmanager.characters.access import own_character
from charmanager.characters.models import Character, Operation, Revision
from rules.changes.base import Change, Changed
from rules.changes.undo import undone
from rules.errors import InvalidInput, Refused
from rules.figure import Figure

ONE_SPELL_OF_TYPING = timedelta(minutes=1)


@dataclass(frozen=True)
class Intent:
    """Who asks for what. Two with the same author and key are one request, sent twice."""

    author: User
    what: str
    key: str = ""
    request_digest: str = ""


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


@contextmanager
def operation(intent: Intent) -> Iterator[Operation]:
    """All or nothing. Raises Repeated if the key has been used; a twin that is still running is waited for."""
    key = digest(intent.key) if intent.key else None
    try:
        with transaction.atomic():
            yield Operation.objects.create(
                author=intent.author,
                author_name=intent.author.display_name,
                what=intent.what,
                key=key,
                request_digest=intent.request_digest,
            )
    except IntegrityError:
        if key and (earlier := Operation.objects.filter(author=intent.author, key=key).first()):
            raise Repeated(earlier) from None
        raise


def storable(figure: Figure) -> dict[str, Any]:
    """Read back before it is kept, since a figure past its limits would never open again."""
    document = figure.to_stored()
    try:
        Figure.from_stored(document)
    except ValidationError as error:
        raise Refused(f"That would go past a limit ({InvalidInput.from_pydantic(error, 'figure')})") from None
    return document


def revise(character: Character, changed: Changed, during: Operation, *also_changed: str) -> int:
    """Saves a new or locked character with its next revision, and returns that revision's number."""
    is_new, figure = character._state.adding, changed.figure
    earlier = None if is_new else character.figure.state
    character.document, character.figure = storable(figure), figure
    character.name, character.status = figure.name, figure.state.status
    character.revision += 1
    character.updated = during.created
    fields = ["document", "name", "status", "revision", "updated", *also_changed]
    character.save(force_insert=is_new, update_fields=None if is_new else fields)
    Revision.objects.create(
        character=character,
        number=character.revision,
        operation=during,
        document=character.document,
        words=changed.words,
        xp_change=figure.state.xp - (earlier.xp if earlier else 0),
        money_change=figure.state.money - (earlier.money if earlier else 0),
    )
    return character.revision


def make_change(intent: Intent, character_id: UUID, change: Change, *, in_fight: bool | None = None) -> Done:
    """`in_fight`: if true, new wounds count towards being shaken; if false, the figure has had time to steady."""
    with operation(intent) as during:
        character = own_character(intent.author, character_id, lock=True)
        before, recent_hits = character.figure, character.recent_hits
        changed = change(before, character.ruleset)
        if in_fight is not None:
            fresh = changed.figure.state.wounds - before.state.wounds
            character.recent_hits = max(recent_hits + fresh, 0) if in_fight else 0
        if changed.figure != before:
            return Done(character, changed.words, revise(character, changed, during, "recent_hits"))
        if character.recent_hits != recent_hits:
            character.save(update_fields=["recent_hits"])
        return Done(character, changed.words)


@transaction.atomic
def make_typed_change(intent: Intent, character_id: UUID, change: Change) -> Done:
    """For a field that is saved as it is typed: the latest keystrokes take the place of those just before."""
    done = make_change(intent, character_id, change)
    if done.revision:
        done.character.revisions.filter(
            number=done.revision - 1,
            operation__what=intent.what,
            operation__author=intent.author,
            operation__created__gt=timezone.now() - ONE_SPELL_OF_TYPING,
        ).delete()
    return done


def undoing(character_id: UUID, number: int) -> Change:
    """The opposite of a revision. It is read only once the character has been fetched, and so authorised."""

    def change(figure: Figure, _ruleset: object) -> Changed:
        revisions = Revision.objects.filter(character_id=character_id, number__lte=number).order_by("-number")
        match list(revisions[:2]):
            case [after, before] if after.number == number:
                return Changed(undone(figure, before.figure, after.figure), f"Undid “{after.words}”")
        raise Refused("There is no such change to undo.")

    return change
