"""The dialog for an attack or a spell: who, with what, from where, and the chance as it stands."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget

from charmanager.characters.forms.play import ATTRIBUTE_CHOICES
from charmanager.characters.forms.roll import Tick, ticks_for
from charmanager.encounters.forms.base import Pick, StepForm
from charmanager.site.fields import Whole
from rules.changes.passing import needs_attribute
from rules.errors import Refused
from rules.fight import hth, smoke
from rules.fight.blow import Blow, Setting, for_ticking
from rules.fight.options import actions, likely_action, likely_target, needs_target, not_ready
from rules.fight.state import Cloud
from rules.fight.strike import Order, aim_order, strike
from rules.rolls.plan import Choices, cost_varies
from rules.schema.values import FACINGS, MAX_ATTRIBUTE

_NOBODY = "-"
_MOST_UNFOLDED = 8
_REAL_DICE = ("total", "damage", "save", "die")
_CHARGES = [("", "No charge"), ("charging", "Charging"), ("braced", "Meeting a charge")]


class AttackForm(StepForm):
    template = "encounters/dialogs/attack.html"
    blow: Blow | None = None
    obstacle = ""
    """Why it cannot be rolled as it stands."""

    def set_up(self) -> None:
        self.attacker = self.arena.who(self.argument)
        self.title = self.attacker.name
        fighter = self.arena.fighter_as_seen(self.argument)
        offered = actions(fighter) | {hth.RULE: "Start HTH"}
        asked = str(self.data.get("what"))
        self.what = asked if asked in offered else likely_action(fighter, offered)
        self.fields["what"] = Pick("With", offered.items(), initial=self.what)
        if needs_target(fighter, self.what):
            likely = likely_target(self.arena, self.argument) or _NOBODY
            self.fields["target"] = Pick("At", self._targets(), initial=likely)
            self.fields["facing"] = Pick("From the", [(each, each.title()) for each in FACINGS], initial="front")
            if self.sent and "target" not in self.sent:  # The last choice, a summoning, had neither.
                self.data = filled = self.sent.copy()
                filled.update({"target": likely, "facing": "front"})
        if self.is_hth:
            self.fields["die"] = Whole("The defender’s die", required=False)
            self.fields["damage"] = Whole("Damage dice of a free hit", 0, 10_000, required=False)
            order = self.order()
            self.hth_bonus = hth.die_bonus(self.arena, order.target, order.setting.facing) if order.target else None
            return
        try:
            self._add_fields(aim_order(self.arena, Order(self.argument, self.what)))
            self.blow = aim_order(self.arena, self.order())
        except Refused as refusal:
            self.obstacle = str(refusal)

    @property
    def is_hth(self) -> bool:
        return self.what == hth.RULE

    def step(self) -> None:
        self.use_real_dice(*_REAL_DICE)
        order = self.order()
        if self.is_hth:
            hth.start(self.arena, order.attacker, order.target, order.setting.facing)
        else:
            strike(self.arena, order)

    def order(self) -> Order:
        """From whatever is valid so far."""
        if self.is_bound:
            self.full_clean()
        given: dict[str, Any] = (
            self.cleaned_data if self.is_bound else {name: each.initial for name, each in self.fields.items()}
        )
        chosen = {
            name: given[name]
            for name in ("modifier", "distance", "st", "source", "attribute")
            if given.get(name) not in (None, "")
        }
        ticked = tuple(given.get("ticked") or ())
        setting = Setting(given.get("facing") or "front", given.get("charge") or "", choices=Choices(ticked, **chosen))
        crossed = {cloud.id: given.get(f"smoke-{cloud.id}") or () for cloud in self.arena.fight.clouds}
        target = (given.get("target") or "").removeprefix(_NOBODY)
        return Order(self.argument, self.what, target, setting, crossed, given.get("hits"))

    def percent(self) -> str:
        return f"{float(self.blow.chance):.1%}" if self.blow else ""

    def means(self) -> list[tuple[str, list[BoundWidget], bool]]:
        """What it can attack with: each group's heading, its options and whether one is chosen.

        The group with no heading is always in sight. The others are folded, and only a long list has them.
        """
        options = list(self["what"])
        if len(options) <= _MOST_UNFOLDED:
            return [("", options, True)]
        put_away = not_ready(self.arena.fighter(self.argument))
        groups: dict[str, list[BoundWidget]] = {"": [], "Spells": [], "Weapons not ready": []}
        for option in options:
            what = option.data["value"]
            groups["Spells" if what.startswith("spell:") else "Weapons not ready" * (what in put_away)].append(option)
        groups["Spells"].sort(key=lambda option: option.choice_label)
        return [(name, group, any(each.data["selected"] for each in group)) for name, group in groups.items() if group]

    def picks(self) -> list[forms.BoundField]:
        return self._named("target", "facing", "charge")

    def settings(self) -> list[forms.BoundField]:
        return self._named("distance", "st", "source", "attribute", "modifier")

    def overrides(self) -> list[forms.BoundField]:
        return self._named(*_REAL_DICE, "hits")

    def is_overridden(self) -> bool:
        return any(field.data for field in self.overrides())

    def ticks(self) -> list[Tick]:
        return ticks_for(for_ticking(self.blow.plan), self.blow.choices.ticked) if self.blow else []

    def clouds(self) -> list[tuple[Cloud, forms.BoundField]]:
        return [(each, self[name]) for each in self.arena.fight.clouds if (name := f"smoke-{each.id}") in self.fields]

    def _named(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    def _targets(self) -> Iterator[tuple[str, str]]:
        others = [each for each in self.arena.present if each.id != self.argument]
        for each in sorted(
            others, key=lambda each: (self.arena.fighter(each.id).is_out, each.side == self.attacker.side)
        ):
            yield each.id, each.name
        if self.what.startswith("spell:"):
            yield self.argument, "The caster"
        yield _NOBODY, "Nobody"

    def _add_fields(self, blow: Blow) -> None:
        fields, plan = self.fields, blow.plan
        if blow.attack and blow.attack.charge_damage:
            fields["charge"] = Pick("Charge", _CHARGES, required=False, initial="")
        if plan.kind != "other spell":
            fields["distance"] = Whole("Hexes away", required=False)
            fields["distance"].widget.attrs["placeholder"] = blow.choices.distance
            for cloud in smoke.clouds_in(self.arena):
                hexes = list(enumerate(smoke.HEXES))[: None if smoke.has_edge(cloud, self.arena.ruleset) else 1]
                fields[f"smoke-{cloud.id}"] = forms.TypedMultipleChoiceField(
                    choices=hexes, coerce=int, required=False, widget=forms.CheckboxSelectMultiple
                )
        if (spell := plan.spell) and cost_varies(spell) and plan.cost == plan.strength:
            fields["st"] = Whole("ST put in", required=False, help_text=spell.cost_note)
            fields["st"].widget.attrs["placeholder"] = spell.st
        if spell and needs_attribute(spell):
            fields["attribute"] = forms.ChoiceField(label="To raise", choices=ATTRIBUTE_CHOICES, required=False)
        if plan.sources:
            sources = [(key, f"{name} ({holds})") for key, (name, holds) in plan.sources.items()]
            fields["source"] = forms.ChoiceField(label="Pay from", required=False, choices=[("", "Own ST"), *sources])
        fields["modifier"] = Whole("Other DX, + or -", -MAX_ATTRIBUTE, required=False)
        fields["ticked"] = _Ticks(required=False, choices=[(key, key) for key in for_ticking(plan)])
        fields["total"] = Whole("Roll to hit", required=False)
        if plan.damage:
            fields["damage"] = Whole("Damage dice", 0, 10_000, required=False, help_text="Before any plus")
        if blow.attack and (blow.attack.mode == "rush" or blow.attack.charge_damage):
            fields["save"] = Whole("The target’s save", required=False, help_text="If rushed, or a flyer")
        fields["hits"] = Whole("Hits taken", 0, 100_000, required=False, help_text="Whatever the dice say")


class _Ticks(forms.MultipleChoiceField):
    def clean(self, value: Any) -> list[str]:
        """One that was ticked for another weapon is gone from the dialog, and so from the roll."""
        return [each for each in value or () if self.valid_value(each)]
