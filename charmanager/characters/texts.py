"""The description and the notes: long texts, saved as they are typed, outside the figure and its revisions."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from charmanager.accounts.models import User
from charmanager.characters.access import get_own_character
from charmanager.characters.models import MAX_TEXT, Character
from charmanager.operations.once import digest
from rules.errors import Refused

DIVIDER = "\n\n--- From another device ---\n"


class WrittenElsewhere(Exception):
    """The text is no longer the one that this page started from."""


def fingerprint(text: str) -> str:
    return digest(text)[:16]


@transaction.atomic
def save_text(player: User, character_id: UUID, field: str, text: str, seen: str, keep_both: bool) -> Character:
    """`seen` is the fingerprint of the text that the writer last had from us."""
    character = get_own_character(player, character_id, lock=True)
    stored = getattr(character, field)
    if stored != text and fingerprint(stored) != seen:
        if not keep_both:
            raise WrittenElsewhere
        is_repeat = stored.startswith(f"{text}{DIVIDER}")
        text = stored if is_repeat else f"{text}{DIVIDER}{stored}"
        if len(text) > MAX_TEXT:
            raise Refused(f"Together they are longer than {MAX_TEXT:,} characters. Copy yours somewhere safe.")
    setattr(character, field, text)
    character.updated = timezone.now()
    character.save(update_fields=[field, "updated"])
    return character
