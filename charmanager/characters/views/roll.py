"""The play view's roll dialog: opening it, previewing the odds, and rolling."""

from uuid import UUID

from django.http import HttpRequest

from charmanager.accounts.guests import require_player
from charmanager.characters.access import character_operation, run_character
from charmanager.characters.forms.roll import RollForm
from charmanager.characters.models import Character
from charmanager.characters.rolling import roll_for, sheet_in_play
from charmanager.characters.views.workspace import Scene, Unfit, as_before, command_of, is_order
from charmanager.operations.once import Repeated
from charmanager.operations.pages import form_intent
from rules.errors import Refused
from rules.sheet import Sheet


def roll(request: HttpRequest, character_id: UUID) -> Scene:
    player, command = require_player(request), command_of(request)
    try:
        if is_order(request):
            return _roll(request, character_id, command)
        character = run_character(player, character_id)
        sheet = sheet_in_play(character)
        return Scene(character, dialog=_form(request, character, sheet), command=command, sheet=sheet)
    except Repeated as repeat:
        return as_before(run_character(player, character_id), repeat, command)
    except Refused as refusal:
        return Scene(run_character(player, character_id), refusal=str(refusal), failed=True)
    except Unfit as unfit:
        return Scene(run_character(player, character_id), dialog=unfit.form, command=command, failed=True)


def _form(request: HttpRequest, character: Character, sheet: Sheet) -> RollForm:
    what = command_of(request).removeprefix("roll:")
    return RollForm(request.POST or None, character.figure, character.ruleset, sheet, what)


def _roll(request: HttpRequest, character_id: UUID, command: str) -> Scene:
    """The form is checked against the locked figure, and a refusal goes back into it so that what was typed stays."""
    with character_operation(form_intent(request, "roll", command), character_id) as (during, character):
        sheet, hits = sheet_in_play(character), character.recent_hits
        if not (form := _form(request, character, sheet)).is_valid():
            raise Unfit(form)
        try:
            rolled, done = roll_for(character, sheet, form.what, form.choices, form.typed, during)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            raise Unfit(form) from None
        still_holds = not done.revision and character.recent_hits == hits
        return Scene(character, done, command=command, roll=rolled, sheet=sheet if still_holds else None)
