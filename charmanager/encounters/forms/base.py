"""What the tracker's dialogs share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from charmanager.encounters.cast import Cast
from charmanager.site.fields import PlainForm


class StepForm(PlainForm):
    """A dialog. Once valid, it takes its step in the fight that it was made with."""

    template = "characters/dialogs/form.html"
    title = lead = ""
    button = "Save"

    def __init__(self, data: QueryDict | None, cast: Cast, argument: str) -> None:
        super().__init__(data)
        self.sent, self.cast, self.arena, self.argument = data, cast, cast.arena, argument
        self.set_up()

    def set_up(self) -> None:
        """Adds the fields that depend on the fight."""

    def step(self) -> None:
        raise NotImplementedError

    def use_real_dice(self, *purposes: str) -> None:
        """Each is the name of a field."""
        typed = {purpose: self.cleaned_data.get(purpose) for purpose in purposes}
        self.arena.dice.typed |= {purpose: total for purpose, total in typed.items() if total is not None}


class Pick(forms.ChoiceField):
    """One of a few, each a single tap."""

    widget = forms.RadioSelect

    def __init__(self, label: str, choices: Iterable[tuple[str, str]], **options: Any) -> None:
        gone = {"invalid_choice": "That is no longer on offer. Choose again.", "required": "Choose one."}
        super().__init__(label=label, choices=list(choices), error_messages=gone, **options)
