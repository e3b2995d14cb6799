"""The fields that save themselves as they are typed: name, age, description and notes."""

from dataclasses import dataclass
from uuid import UUID

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from charmanager.accounts.guests import require_player
from charmanager.accounts.models import User
from charmanager.characters.models import MAX_TEXT
from charmanager.characters.texts import WrittenElsewhere, fingerprint, save_text
from charmanager.characters.views.builder import back_to_builder, draw_builder
from charmanager.game.playing import run_typed_command
from charmanager.operations.once import Intent
from charmanager.site.fields import Text, Whole
from charmanager.web.dispatch import Scene
from rules.commands.building import Rename, SetAge
from rules.errors import Refused

FIELDS: dict[str, forms.Field] = {
    "name": Text("Name", required=False),
    "age": Whole("Age", 0, 100_000, required=False),
    "description": Text("Description", MAX_TEXT, required=False, strip=False),
    "notes": Text("Notes", MAX_TEXT, required=False, strip=False),
}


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
        _save(player, character_id, saved, keep_both="keep_both" in request.POST)
    except forms.ValidationError as error:
        saved.error = " ".join(error.messages)
    except Refused as refusal:
        saved.error = str(refusal)
    except WrittenElsewhere:
        saved.error, saved.conflict = "This was changed on another device while you wrote.", True
    return draw_builder(request, character_id, Scene(failed=bool(saved.error)), saved=saved)


def _save(player: User, character_id: UUID, saved: Saved, keep_both: bool) -> None:
    field, value = saved.field, FIELDS[saved.field].clean(saved.typed)
    if field in ("name", "age"):
        run_typed_command(
            Intent(player, field), character_id, Rename(name=value) if field == "name" else SetAge(age=value)
        )
        return
    character = save_text(player, character_id, field, value, saved.seen, keep_both)
    text = getattr(character, field)
    saved.seen, saved.merged = fingerprint(text), text if text != value else ""
