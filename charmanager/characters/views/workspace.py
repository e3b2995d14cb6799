"""What the builder and the play view share: a page that is redrawn at each click, with at most one dialog open."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from charmanager.accounts.guests import require_player
from charmanager.characters.access import own_character
from charmanager.characters.actions import STEADYING, button_change, whole_number
from charmanager.characters.forms import build, items, play
from charmanager.characters.forms.base import ChangeForm
from charmanager.characters.models import Character, Roll
from charmanager.characters.operations import Done, Repeated, make_change, storable, undoing
from charmanager.characters.views.common import form_intent, page_context
from rules.changes.base import Change, Changed
from rules.errors import Refused
from rules.figure import Figure
from rules.ruleset import Ruleset
from rules.sheet import Sheet

UNPROCESSABLE = 422

DIALOGS: dict[str, type[ChangeForm]] = {
    "item": items.ItemForm,
    "sell": items.SellForm,
    "choose-talent": build.TalentChoiceForm,
    "finish": build.FinishForm,
    "packs": build.PacksForm,
    "blow": play.BlowForm,
    "xp": play.XpForm,
    "money": play.MoneyForm,
    "adjust": play.AdjustForm,
    "spell-on": play.SpellOnForm,
    "rest": play.RestForm,
    "disease": play.DiseaseForm,
    "revive": play.ReviveForm,
}


@dataclass
class Scene:
    """The character after a request, and what to tell the player about it."""

    character: Character
    done: Done | None = None
    refusal: str = ""
    dialog: forms.Form | None = None
    command: str = ""
    roll: Roll | None = None
    failed: bool = False


class _Unfit(Exception):
    def __init__(self, form: ChangeForm) -> None:
        self.form = form


def command_of(request: HttpRequest) -> str:
    """`verb:argument`: a change to make if posted, else a dialog to open."""
    return request.POST.get("do", "") if request.method == "POST" else request.GET.get("ask", "")


def act(request: HttpRequest, character_id: UUID) -> Scene:
    player, command = require_player(request), command_of(request)
    verb, _, argument = command.partition(":")
    try:
        if request.method != "POST" or "preview" in request.POST:
            return _look(own_character(player, character_id), command, request.POST or None)
        change = _change(character_id, verb, argument, request.POST)
        done = make_change(form_intent(request, verb, command), character_id, change, in_fight=verb not in STEADYING)
    except Repeated as repeat:
        character, revision = own_character(player, character_id), repeat.earlier.revisions.first()
        return Scene(character, Done(character, revision.words, revision.number) if revision else None)
    except Refused as refusal:
        return Scene(own_character(player, character_id), refusal=str(refusal), failed=True)
    except _Unfit as unfit:
        return Scene(own_character(player, character_id), dialog=unfit.form, command=command, failed=True)
    return Scene(done.character, done, command=command)


def draw(
    request: HttpRequest, template: str, scene: Scene, sheet: Sheet, here: str, more: dict[str, Any]
) -> HttpResponse:
    """All of the page, or only its workspace for htmx. `here` is the address that shows this view again."""
    context = page_context(scene.character, sheet) | {"scene": scene, "here": here, **more}
    is_partial = "HX-Request" in request.headers
    status = UNPROCESSABLE if scene.failed else 200
    response = render(request, f"{template}#workspace" if is_partial else template, context, status=status)
    if is_partial:
        response["HX-Replace-Url"] = here
    # Back must never show a sheet from before its latest change, or half a page.
    response["Cache-Control"] = "no-store"
    return response


def _look(character: Character, command: str, data: QueryDict | None) -> Scene:
    verb, _, argument = command.partition(":")
    if verb not in DIALOGS:
        return Scene(character)
    return Scene(character, dialog=DIALOGS[verb](data, character.figure, character.ruleset, argument), command=command)


def _change(character_id: UUID, verb: str, argument: str, data: QueryDict) -> Change:
    if verb == "undo":
        return undoing(character_id, whole_number(argument))
    if verb in DIALOGS:
        return _through_form(lambda figure, ruleset: DIALOGS[verb](data, figure, ruleset, argument))
    if not verb:
        raise BadRequest("The request names no button.")
    return button_change(verb, argument)


def _through_form(make_form: Callable[[Figure, Ruleset], ChangeForm]) -> Change:
    """The form is checked against the locked figure, and a refusal goes back into it so that what was typed stays."""

    def change(figure: Figure, ruleset: Ruleset) -> Changed:
        form = make_form(figure, ruleset)
        if form.is_valid():
            try:
                changed = form.change()
                storable(changed.figure)
            except Refused as refusal:
                form.add_error(None, str(refusal))
            else:
                return changed
        raise _Unfit(form)

    return change
