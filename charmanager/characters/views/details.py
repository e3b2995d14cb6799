"""The fields that save themselves as they are typed: name, age, description and notes."""

from uuid import UUID

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from charmanager.accounts.guests import require_player
from charmanager.characters.access import own_character
from charmanager.characters.forms.base import Text, Whole
from charmanager.characters.models import MAX_TEXT, Character
from charmanager.characters.operations import Intent, make_typed_change
from charmanager.characters.texts import TextField, WrittenElsewhere, fingerprint, save_text
from charmanager.characters.views.builder import draw_builder
from charmanager.characters.views.workspace import Scene
from rules.changes.build import rename, set_age
from rules.errors import Refused

FIELDS: dict[str, forms.Field] = {
    "name": Text("Name", required=False),
    "age": Whole("Age", 0, 100_000, required=False),
    "description": Text("Description", MAX_TEXT, required=False, strip=False),
    "notes": Text("Notes", MAX_TEXT, required=False, strip=False),
}
_TEXTS: tuple[TextField, ...] = ("description", "notes")


@require_POST
def save_detail(request: HttpRequest, character_id: UUID) -> HttpResponse:
    field = next((name for name in FIELDS if name in request.POST), None)
    if field is None:
        raise BadRequest("The request holds no field to save.")
    saved = {"field": field, "seen": request.POST.get("seen", ""), "typed": request.POST[field]}
    try:
        character = _save(request, character_id, field, FIELDS[field].clean(request.POST[field]))
    except forms.ValidationError as error:
        saved["error"] = " ".join(error.messages)
    except Refused as refusal:
        saved["error"] = str(refusal)
    except WrittenElsewhere:
        saved["error"] = saved["conflict"] = "This was changed on another device while you wrote."
    else:
        if field in _TEXTS:
            saved["seen"] = fingerprint(getattr(character, field))
            saved["merged"] = getattr(character, field) if "keep_both" in request.POST else ""
        return draw_builder(request, Scene(character), saved=saved)
    return draw_builder(request, Scene(own_character(require_player(request), character_id), failed=True), saved=saved)


def _save(request: HttpRequest, character_id: UUID, field: str, value: str | int | None) -> Character:
    player = require_player(request)
    for text_field in _TEXTS:
        if field == text_field:
            seen, keep_both = request.POST.get("seen", ""), "keep_both" in request.POST
            return save_text(player, character_id, text_field, str(value), seen, keep_both)
    intent = Intent(player, field)
    if isinstance(value, str):
        return make_typed_change(intent, character_id, lambda figure, rules: rename(figure, rules, value)).character
    return make_typed_change(intent, character_id, lambda figure, rules: set_age(figure, rules, value)).character
