"""The play view's dialogs about a companion. The argument is its key."""

from django import forms

from charmanager.characters.forms.base import ChangeForm
from charmanager.site.fields import Text
from rules.changes import companions
from rules.changes.base import Changed, find
from rules.changes.placing import label_of
from rules.errors import Refused
from rules.figure import Possession


class RenameForm(ChangeForm):
    name = Text("Name")

    def prepare(self) -> None:
        self.initial["name"] = find(self.figure.companions, self.argument, "companion").name
        self.title = f"Rename {self.initial['name']}"

    def change(self) -> Changed:
        return companions.rename(self.figure, self.ruleset, self.argument, self.cleaned_data["name"])


class LoadForm(ChangeForm):
    lead = "What it carries counts towards its load, and not towards yours."
    button = "Hand over"

    def prepare(self) -> None:
        companion = find(self.figure.companions, self.argument, "companion")
        self.title = f"What {companion.name} carries"
        self._offer("give", "Give it", self.figure.possessions)
        self._offer("take", "Take from it", companion.possessions)

    def change(self) -> Changed:
        figure, deeds = self.figure, []
        for field, move in (("give", companions.hand_over), ("take", companions.take_back)):
            for key in dict.fromkeys(self.cleaned_data.get(field, ())):
                figure, words = move(figure, self.ruleset, self.argument, key)
                deeds.append(words)
        if not deeds:
            raise Refused(
                "Tick something to hand over." if self.fields else "Neither of you has anything to hand over."
            )
        return Changed(figure, ". ".join(deeds))

    def _offer(self, field: str, label: str, items: tuple[Possession, ...]) -> None:
        choices = [
            (ref.key, label_of(ref, self.ruleset) + f" ×{ref.quantity:,}" * (ref.quantity != 1)) for ref in items
        ]
        if choices:
            self.fields[field] = forms.MultipleChoiceField(
                label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple
            )
