"""Small things that several views need."""

import secrets
from itertools import count
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from charmanager.accounts.guests import require_player
from charmanager.characters.models import Character
from charmanager.characters.operations import Intent
from rules.figure import Figure, ruleset_of
from rules.sheet import Sheet


def new_form_key() -> str:
    return secrets.token_urlsafe(12)


def form_intent(request: HttpRequest, what: str, detail: str = "") -> Intent:
    """A page has one key for all its buttons, so the button is part of what must count once."""
    key = request.POST.get("key", "")
    return Intent(require_player(request), what, key and f"{key} {request.path} {detail}")


def record_context(figure: Figure, sheet: Sheet) -> dict[str, Any]:
    """All that the record sheet reads."""
    return {
        "figure": figure,
        "ruleset": ruleset_of(figure),
        "sheet": sheet,
        "serials": count(1),
        # In pieces, because reversing a URL in each row would cost as much as the rest of the row.
        "rules_url": reverse("reference:index"),
        "packs_query": f"?packs={','.join(figure.packs)}",
        "key": new_form_key(),
    }


def page_context(character: Character, sheet: Sheet) -> dict[str, Any]:
    base = character.get_absolute_url()
    own = {"character": character, "base": base, "portrait_url": portrait_url(character, base)}
    return record_context(character.figure, sheet) | own


def portrait_url(character: Character, base: str) -> str:
    return f"{base}portrait.webp?v={character.portrait_digest}" if character.portrait_digest else ""
