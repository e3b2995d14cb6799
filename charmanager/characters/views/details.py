"""The fields that save themselves as they are typed: name, age, description and notes."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from charmanager.accounts.guests import require_player
from charmanager.accounts.models import User
from charmanager.characters.access import run_character
from charmanager.characters.models import MAX_TEXT, Character
from charmanager.characters.operations import make_typed_change
from charmanager.characters.texts import WrittenElsewhere, fingerprint, save_text
from charmanager.characters.views.builder import back_to_builder, draw_builder
from charmanager.characters.views.workspace import Scene
from charmanager.operations.once import Intent
from charmanager.site.fields import Text, Whole
from rules.changes.base import Changed
from rules.changes.build import rename, set_age
from rules.errors import Refused

FIELDS: dict[str, forms.Field] = {
    "name": Text("Name", required=False),
    "age": Whole("Age", 0, 100_000, required=False),
    "description": Text("Description", MAX_TEXT, required=False, strip=False),
    "notes": Text("Notes", MAX_TEXT, required=False, strip=False),
}
_IN_THE_FIGURE: dict[str, Callable[..., Changed]] = {"name": rename, "age": set_age}


@dataclass
class Saved:
    """What to say beside the field."""

    field: str
    typed: str
    seen: str
    error: str = ""
    conflict: bool = False
    merged: str = ""


@require_http_methods(["GET", "HEAD", "POST"])
def save_detail(request: HttpRequest, character_id: UUID) -> HttpResponse:
    if request.method != "POST":
        return back_to_builder(request, character_id)
    field = next((name for name in FIELDS if name in request.POST), None)
    if field is None:
        raise BadRequest("The request holds no field to save.")
    player, saved = require_player(request), Saved(field, request.POST.get(field, ""), request.POST.get("seen", ""))
    try:
        character = _save(player, character_id, saved, keep_both="keep_both" in request.POST)
    except forms.ValidationError as error:
        saved.error = " ".join(error.messages)
    except Refused as refusal:
        saved.error = str(refusal)
    except WrittenElsewhere:
        saved.error, saved.conflict = "This was changed on another device while you wrote.", True
    else:
        return draw_builder(request, Scene(character), saved=saved)
    return draw_builder(request, Scene(run_character(player, character_id), failed=True), saved=saved)


def _save(player: User, character_id: UUID, saved: Saved, keep_both: bool) -> Character:
    field, value = saved.field, FIELDS[saved.field].clean(saved.typed)
    if change := _IN_THE_FIGURE.get(field):
        intent = Intent(player, field)
        return make_typed_change(intent, character_id, lambda figure, rules: change(figure, rules, value)).character
    character = save_text(player, character_id, field, value, saved.seen, keep_both)
    text = getattr(character, field)
    saved.seen, saved.merged = fingerprint(text), text if text != value else ""
    return character
