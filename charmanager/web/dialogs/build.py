"""The dialogs of the builder."""

from django import forms

from charmanager.site.fields import Text, Whole
from charmanager.web.dialogs.base import SheetDialog
from rules.changes.base import entry_of
from rules.commands import building
from rules.commands.base import SheetCommand
from rules.compare import Difference
from rules.engine.derive import derive
from rules.errors import Refused
from rules.growth import preview_switch
from rules.library import built_in_packs
from rules.offers import Offers
from rules.schema.values import ATTRIBUTES
from rules.sheet import Sheet


class TalentChoiceForm(SheetDialog):
    """For a talent that is bought for one weapon, or for one something."""

    button = "Learn"

    def prepare(self) -> None:
        talent = entry_of(self.ruleset.talents, self.argument, "talent")
        self.title, self.lead = talent.name, talent.summary
        lesson = Offers(self.figure, self.ruleset, derive(self.figure, self.ruleset)).talent(talent)
        groups = {
            title: [(f"{each.hands}:{each.ref.name}", each.label) for each in lesson.choices if each.trained == trained]
            for title, trained in (("You have the talent", True), ("You would need its talent first", False))
        }
        choices = [(title, options) for title, options in groups.items() if options]
        self.fields["choice"] = (
            forms.ChoiceField(label=f"For which {talent.choice}?", choices=choices) if choices else Text("For what?")
        )

    def command(self) -> SheetCommand:
        hands, choice = "1", self.cleaned_data["choice"]
        if isinstance(self.fields["choice"], forms.ChoiceField):
            hands, _, choice = choice.partition(":")
        return building.LearnTalent(id=self.argument, choice=choice, hands=2 if hands == "2" else 1)


class AttributesForm(SheetDialog):
    """Only what was changed here is written, so that a second device's changes to the rest still count."""

    title = "Attributes"

    def prepare(self) -> None:
        for name, value in self.figure.build.attributes.items():
            self.fields[name] = Whole(name.upper(), 1, initial=value, show_hidden_initial=True)

    def command(self) -> SheetCommand:
        return building.SetAttributes(
            **{name: self.cleaned_data[name] for name in ATTRIBUTES if name in self.changed_data}
        )


class FinishForm(SheetDialog):
    title = "Finish this character"
    lead = "What is left of the starting money goes into the purse. From then on, growth is bought with XP."
    button = "Finish and play"
    template = "characters/dialogs/finish.html"

    def prepare(self) -> None:
        self.sheet: Sheet = derive(self.figure, self.ruleset)

    def command(self) -> SheetCommand:
        return building.Finish()


class PacksForm(SheetDialog):
    title = "Edition and house rules"
    button = "Switch"
    template = "characters/dialogs/packs.html"

    def prepare(self) -> None:
        packs, chosen = built_in_packs().values(), self.figure.packs
        self.fields["edition"] = forms.ChoiceField(
            choices=[(pack.id, f"{pack.name}: {pack.summary}") for pack in packs if pack.edition],
            initial=chosen[0],
            widget=forms.RadioSelect,
        )
        self.fields["house_rules"] = forms.MultipleChoiceField(
            choices=[(pack.id, f"{pack.name}: {pack.summary}") for pack in packs if not pack.edition],
            initial=list(chosen[1:]),
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def preview(self) -> list[Difference]:
        try:
            return preview_switch(self.figure, self.ruleset, self._packs()) if self.is_valid() else []
        except Refused as refusal:
            return [Difference(str(refusal), "warning")]

    def command(self) -> SheetCommand:
        return building.SwitchPacks(packs=tuple(self._packs()))

    def _packs(self) -> list[str]:
        return [self.cleaned_data["edition"], *self.cleaned_data["house_rules"]]
