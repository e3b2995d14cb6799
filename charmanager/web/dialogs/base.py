"""What dialogs share. A dialog is a form that fills in one command."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from charmanager.game.loading import LoadedFight
from charmanager.site.fields import PlainForm
from rules.commands.base import Command, FightCommand, SheetCommand
from rules.figure import Figure
from rules.ruleset import Ruleset


class Dialog(PlainForm):
    title = ""
    lead = ""
    button = "Save"
    template = "characters/dialogs/form.html"

    def __init__(self, data: QueryDict | None, argument: str) -> None:
        super().__init__(data)
        self.sent, self.argument = data, argument
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the figure or the fight. Raises Refused if what the dialog is about has gone."""

    def command(self) -> Command:
        """Return the command that the form, once valid, has filled in."""
        raise NotImplementedError

    def given(self) -> dict[str, Any]:
        """Return the cleaned values of the fields that were not left empty."""
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}


class SheetDialog(Dialog):
    def __init__(
        self, data: QueryDict | None, figure: Figure, ruleset: Ruleset, argument: str, in_campaign: bool = False
    ) -> None:
        self.figure, self.ruleset, self.in_campaign = figure, ruleset, in_campaign
        super().__init__(data, argument)

    def command(self) -> SheetCommand:
        raise NotImplementedError


class FightDialog(Dialog):
    is_for_players = False

    def __init__(self, data: QueryDict | None, fight: LoadedFight, argument: str) -> None:
        self.fight, self.arena = fight, fight.arena
        super().__init__(data, argument)

    def command(self) -> FightCommand:
        raise NotImplementedError


class Pick(forms.ChoiceField):
    """One of a few, each a single tap."""

    widget = forms.RadioSelect

    def __init__(self, label: str, choices: Iterable[tuple[str, str]], **options: Any) -> None:
        gone = {"invalid_choice": "That is no longer on offer. Choose again.", "required": "Choose one."}
        super().__init__(label=label, choices=list(choices), error_messages=gone, **options)
