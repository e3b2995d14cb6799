"""The tracker's smaller dialogs."""

from functools import partial

from django import forms

from charmanager.bestiary.access import creatures_for
from charmanager.campaigns.rulebook import rulebook
from charmanager.characters.forms.base import ChangeForm
from charmanager.characters.forms.play import ATTRIBUTE_CHOICES, AdjustForm, SpellOnForm
from charmanager.encounters.buttons import MOST_BY_A_TAP
from charmanager.encounters.forms.base import Pick, StepForm
from charmanager.site.fields import Whole
from rules.changes.base import Changed
from rules.errors import Refused
from rules.fight import harm, roster, smoke, turns
from rules.fight.state import MAX_COMBATANTS
from rules.fight.strike import roll_save
from rules.figure import Figure
from rules.rolls.dice import MAX_DICE
from rules.rolls.plan import CONTEST, Choices
from rules.ruleset import Ruleset
from rules.schema.values import MAX_ATTRIBUTE

_SHOWINGS = (("hidden", "Nothing"), ("seen", "Its name"), ("known", "Its numbers"))


class AddForm(StepForm):
    template = "encounters/dialogs/add.html"
    title, button = "Add to the fight", "Add"

    count = Whole("How many", 1, MAX_COMBATANTS, initial=1)
    side = forms.ChoiceField(label="Side", choices=[("foes", "Foes"), ("party", "Party")])
    shown = forms.ChoiceField(label="Players see", choices=_SHOWINGS)

    def set_up(self) -> None:
        self.members = {each.id: each for each in self.cast.not_yet_in()}
        creatures = sorted(
            creatures_for(self.cast.campaign), key=lambda each: (not each.campaign_id, each.name.casefold())
        )
        self.creatures = {str(each.pk): each for each in creatures}
        self.fields["who"] = Pick("Who", [(key, each.name) for key, each in (self.members | self.creatures).items()])

    def settings(self) -> list[forms.BoundField]:
        return [self["count"], self["side"], self["shown"]]

    def step(self) -> None:
        given = self.cleaned_data
        if member := self.members.get(given["who"]):
            roster.add_party(self.arena, [member])
            return
        figure = self.creatures[given["who"]].figure_under(rulebook(self.cast.campaign.rules_id))
        roster.add_copies(self.arena, figure, given["count"], given["side"], given["shown"])


class HitsForm(StepForm):
    template = "encounters/dialogs/hits.html"
    lead, button = "Nothing is stopped: these are the hits that get through.", "Apply"
    taps = range(1, MOST_BY_A_TAP + 1)

    hits = Whole("Hits", -100_000, 100_000, required=False, help_text="Minus heals")
    fatigue = Whole("Fatigue", -100_000, 100_000, required=False, help_text="Minus restores")

    def set_up(self) -> None:
        self.title = f"Hits to {self.arena.who(self.argument).name}"

    def step(self) -> None:
        hits, fatigue = self.cleaned_data["hits"], self.cleaned_data["fatigue"]
        if not (hits or fatigue):
            raise Refused("Tap a number, or type one.")
        if hits:
            (harm.wound if hits > 0 else harm.heal)(self.arena, self.argument, abs(hits))
        if fatigue:
            harm.tire(self.arena, self.argument, fatigue)


class SaveForm(StepForm):
    button = "Roll"

    attribute = forms.ChoiceField(label="Attribute", choices=ATTRIBUTE_CHOICES)
    dice = Whole("Dice", 1, MAX_DICE, initial=3)
    opposing = Whole("Against", required=False, help_text="For a contest save")
    modifier = Whole("Other, + or -", -MAX_ATTRIBUTE, required=False)
    save = Whole("Real dice", required=False, help_text="Their total")

    def set_up(self) -> None:
        self.title = f"A saving roll for {self.arena.who(self.argument).name}"

    def step(self) -> None:
        self.use_real_dice("save")
        given = self.cleaned_data
        choices = Choices(
            (), given["modifier"] or 0, given["dice"], attribute=given["attribute"], opposing=given["opposing"] or 0
        )
        roll_save(self.arena, self.argument, given["attribute"] if given["opposing"] is None else CONTEST, choices)


class InitiativeForm(StepForm):
    title, lead, button = "Initiative", "Type real dice, or leave them out to roll again.", "Settle it"

    party = Whole("The party’s die", required=False)
    foes = Whole("The foes’ die", required=False)

    def step(self) -> None:
        self.use_real_dice("party", "foes")
        turns.roll_initiative(self.arena)


class CloudForm(StepForm):
    template = "encounters/dialogs/cloud.html"

    save = Whole("Real dice", required=False, help_text="Their total")

    def set_up(self) -> None:
        self.cloud = smoke.cloud_named(self.arena, self.argument)
        self.title, self.button = f"Through {self.cloud.name}", "Roll"
        self.lead = "Whoever passes through the source rolls against DX, or tires."
        self.fields["who"] = Pick("Who", [(each.id, each.name) for each in self.arena.present])

    def step(self) -> None:
        self.use_real_dice("save")
        smoke.pass_through(self.arena, self.argument, self.cleaned_data["who"])


class MoreForm(StepForm):
    """Only buttons, each a step of its own."""

    template = "encounters/dialogs/more.html"
    postures = (("standing", "Standing"), ("prone", "On the ground"), ("flying", "Flying"), ("hth", "In HTH"))
    showings = _SHOWINGS

    def set_up(self) -> None:
        self.who, ruleset = self.arena.who(self.argument), self.arena.ruleset
        self.title, self.sheet = self.who.name, self.arena.fighter(self.argument).sheet
        self.smoke_potions = smoke.potions(self.who.body, ruleset)
        self.potions = roster.other_potions(self.who.body, ruleset)
        self.tethered = roster.tethered(self.who.body, ruleset)
        self.arms = [row for row in self.sheet.equipment if row.kind in ("weapon", "shield") and row.place != "stored"]

    def step(self) -> None:
        raise Refused("Tap one of the buttons.")


class _SheetForm(StepForm):
    """One of the play view's dialogs, for anybody in the fight."""

    inner_class: type[ChangeForm]

    def set_up(self) -> None:
        who = self.arena.who(self.argument)
        self.inner = self.inner_class(self.sent, who.body, self.arena.ruleset, "")
        self.fields, self.title, self.button = self.inner.fields, f"{who.name}: {self.inner.title}", self.inner.button

    def step(self) -> None:
        if not self.inner.is_valid():
            raise Refused(" ".join(str(message) for messages in self.inner.errors.values() for message in messages))
        roster.change_sheet(self.arena, self.argument, partial(_as_is, self.inner.change()))


def _as_is(changed: Changed, _figure: Figure, _ruleset: Ruleset) -> Changed:
    return changed


class AdjustmentForm(_SheetForm):
    inner_class = AdjustForm


class SpellForm(_SheetForm):
    inner_class = SpellOnForm
