"""The play view's dialogs about a companion. The argument is its key."""

from django import forms

from charmanager.site.fields import Text
from charmanager.web.dialogs.base import SheetDialog
from rules.changes.base import find
from rules.changes.placing import label_of
from rules.commands.base import SheetCommand
from rules.commands.companions import LoadCompanion, RenameCompanion
from rules.errors import Refused
from rules.figure import Possession


class RenameForm(SheetDialog):
    name = Text("Name")

    def prepare(self) -> None:
        self.initial["name"] = find(self.figure.companions, self.argument, "companion").name
        self.title = f"Rename {self.initial['name']}"

    def command(self) -> SheetCommand:
        return RenameCompanion(key=self.argument, name=self.cleaned_data["name"])


class LoadForm(SheetDialog):
    lead = "What it carries counts towards its load, and not towards yours."
    button = "Hand over"

    def prepare(self) -> None:
        companion = find(self.figure.companions, self.argument, "companion")
        self.title = f"What {companion.name} carries"
        self._offer("give", "Give it", self.figure.possessions)
        self._offer("take", "Take from it", companion.possessions)

    def command(self) -> SheetCommand:
        if not self.fields:
            raise Refused("Neither of you has anything to hand over.")
        return LoadCompanion(key=self.argument, **self.given())

    def _offer(self, field: str, label: str, items: tuple[Possession, ...]) -> None:
        choices = [
            (ref.key, label_of(ref, self.ruleset) + (f" ×{ref.quantity:,}" if ref.quantity != 1 else ""))
            for ref in items
        ]
        if choices:
            self.fields[field] = forms.MultipleChoiceField(
                label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple
            )
