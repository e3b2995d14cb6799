"""The play view's roll dialog: opening it, previewing the odds, and rolling."""

from uuid import UUID

from django.http import HttpRequest

from charmanager.accounts.guests import require_player
from charmanager.characters.access import run_character
from charmanager.characters.forms.roll import RollForm
from charmanager.characters.models import Character
from charmanager.characters.rolling import make_roll, sheet_in_play
from charmanager.characters.views.workspace import Scene, as_before, command_of, is_order
from charmanager.operations.once import Repeated, stop_if_repeated
from charmanager.operations.pages import form_intent
from rules.errors import Refused


def roll(request: HttpRequest, character_id: UUID) -> Scene:
    player, command = require_player(request), command_of(request)
    character = run_character(player, character_id)
    try:
        if is_order(request):
            return _roll(request, character, command)
        return Scene(character, dialog=_form(request, character, command), command=command)
    except Repeated as repeat:
        return as_before(run_character(player, character_id), repeat, command)
    except Refused as refusal:
        return Scene(character, refusal=str(refusal), failed=True)


def _form(request: HttpRequest, character: Character, command: str) -> RollForm:
    what = command.removeprefix("roll:")
    return RollForm(request.POST or None, character.figure, character.ruleset, sheet_in_play(character), what)


def _roll(request: HttpRequest, character: Character, command: str) -> Scene:
    intent = form_intent(request, "roll", command)
    # Before the form is read, because the first roll may have thrown away the weapon or drained the battery.
    stop_if_repeated(intent)
    form = _form(request, character, command)
    if form.is_valid():
        try:
            rolled, done = make_roll(intent, character.pk, form.what, form.choices, form.typed)
            return Scene(done.character, done, command=command, roll=rolled)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return Scene(character, dialog=form, command=command, failed=True)
