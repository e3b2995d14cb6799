"""Changing an item, making one's own, and selling."""

from decimal import Decimal
from typing import Any, get_args

from django import forms

from charmanager.characters.forms.base import Amount, ChangeForm, Text, Whole
from rules.changes import gear
from rules.changes.base import Changed, find
from rules.changes.passing import ADJUSTABLE
from rules.damage import Damage
from rules.engine.kit import hold, quality_id
from rules.errors import Refused
from rules.figure import MAX_ENCHANTMENT, MAX_QUANTITY, Possession, Ref
from rules.schema.entries import Item
from rules.schema.values import MAX_ATTRIBUTE, ItemKind, Mode, QualityName
from rules.text import plain

_USES: dict[str, tuple[str, int, tuple[Mode, ...]]] = {
    "one": ("One hand", 1, ("one-handed",)),
    "one-thrown": ("One hand, or thrown", 1, ("one-handed", "thrown")),
    "either": ("One hand or two", 1, ("one-handed", "two-handed")),
    "two": ("Two hands", 2, ("two-handed",)),
    "thrown": ("Thrown only", 1, ("thrown",)),
    "missile": ("Shot, as a bow", 2, ("missile",)),
}
_FIGURES: dict[ItemKind, tuple[str, ...]] = {
    "weapon": ("damage", "use", "two_handed_damage", "st", "talent", "metal"),
    "armour": ("stops", "dx", "ma", "metal"),
    "shield": ("stops", "dx"),
    "gear": ("bonus_to", "bonus"),
}
_ENCHANTMENTS = {"dx": "Magic: +DX", "damage": "Magic: +damage", "hits": "Magic: +hits stopped"}


class DiceField(Text):
    def to_python(self, value: object) -> str:
        text = super().to_python(value)
        try:
            return text and str(Damage.parse(text))
        except ValueError as error:
            raise forms.ValidationError(f"{str(error).capitalize()}.") from None


class ItemForm(ChangeForm):
    """`argument` is a possession's id, or `new:` and the kind of one's own item to make."""

    ref: Possession | None = None

    def prepare(self) -> None:
        if self.argument.startswith("new:"):
            kind = next((each for each in get_args(ItemKind) if self.argument == f"new:{each}"), "gear")
            shield = next((item for item in self.ruleset.items if item.kind == kind == "shield"), None)
            self.item: Item | None = Item(name="New", kind=kind, talents=shield.talents if shield else ())
            self.title, self.button = f"Your own {'item' if kind == 'gear' else kind}", "Add it"
        else:
            self.ref = find(self.figure.possessions, self.argument, "item")
            self.item = held.listed if (held := hold(self.ref, self.ruleset)) else None
            self.title = gear.label_of(self.ref, self.ruleset)
        self.is_own = self.ref is None or self.ref.own is not None
        if self.item and self.is_own:
            self._add_definition(self.item)
        self._add_particulars(self.ref or Possession(name="New"))
        # Only what was changed here is written, so that a second device's changes to the rest still count.
        for field in self.fields.values():
            field.show_hidden_initial = self.ref is not None

    def change(self) -> Changed:
        names = self.changed_data if self.ref else list(self.fields)
        given = {name: self.cleaned_data[name] for name in names}
        fields = self._particulars(given)
        own = self._definition(self.item, given) if self.item and self.is_own else None
        if self.ref:
            return gear.edit_item(self.figure, self.ruleset, self.ref.key, own=own, **fields)
        if own is None:
            raise Refused("That item cannot be made.")
        return gear.add_own_item(self.figure, self.ruleset, own, **fields)

    def _add_definition(self, item: Item) -> None:
        talents = [(talent.id, talent.name) for talent in self.ruleset.weapon_talents]
        bonus = item.effects[0] if item.effects else None
        every: dict[str, forms.Field] = {
            "damage": DiceField("Damage", initial=item.damage or "", help_text="Like 2d or 1d+2"),
            "use": forms.ChoiceField(label="Used in", choices=[(key, use[0]) for key, use in _USES.items()]),
            "two_handed_damage": DiceField("In two hands", required=False, initial=item.two_handed_damage or ""),
            "st": Whole("ST needed", required=False, initial=item.st or None),
            "talent": forms.ChoiceField(label="Talent", required=False, choices=[*talents, ("", "None needed")]),
            "stops": Whole("Hits stopped", initial=item.stops or (0 if self.ref else None)),
            "dx": Whole("DX penalty", -MAX_ATTRIBUTE, required=False, initial=abs(item.dx) or None),
            "ma": Whole("MA in it", required=False, initial=item.ma, help_text="For a human"),
            "metal": forms.BooleanField(label="Iron or steel", required=False, initial=item.metal),
            "bonus_to": forms.ChoiceField(
                label="Ready or worn, it changes", required=False, choices=[("", "Nothing"), *ADJUSTABLE.items()]
            ),
            "bonus": Whole("By", -MAX_ATTRIBUTE, required=False, initial=bonus.add if bonus else None),
        }
        every["use"].initial = next((key for key, use in _USES.items() if use[2] == item.modes), "one")
        every["talent"].initial = next(iter(item.talents), "") if self.ref else next(iter(talents), [""])[0]
        every["bonus_to"].initial = bonus.stat if bonus else ""
        unit = self.ruleset.options.weight_unit
        self.fields |= {"name": Text("Name", initial=item.name if self.ref else "")}
        self.fields |= {name: every[name] for name in _FIGURES[item.kind]}
        self.fields["price"] = Amount("Price, $", required=False, initial=plain(item.price) if item.price else None)
        self.fields["weight"] = Amount(f"Weight, {unit}", required=False, initial=item.weight or None)

    def _add_particulars(self, ref: Possession) -> None:
        item, fields = self.item, self.fields
        if not self.is_own:
            fields["label"] = Text("Its own name", required=False, initial=ref.label, help_text="If it has one")
        fields["quantity"] = Whole("How many", 0, MAX_QUANTITY, initial=ref.quantity)
        if item:
            self._add_workmanship(ref, item)
        fields["note"] = Text("Note", 2000, required=False, initial=ref.note, help_text="Shown on the sheet")

    def _add_workmanship(self, ref: Possession, item: Item) -> None:
        offered = [
            (name, f"{quality.name}: {quality.summary}")
            for name in get_args(QualityName)
            if (quality := self.ruleset.qualities.get(quality_id(name)))
            and (item.kind in quality.kinds or name in ref.quality)
        ]
        works = {
            "dx": item.kind == "weapon",
            "damage": item.kind == "weapon",
            "hits": item.kind != "gear" and (item.stops > 0 or item.kind != "weapon"),
        }
        for part, label in _ENCHANTMENTS.items():
            if (plus := getattr(ref.enchantment, part)) or works[part]:
                self.fields[f"magic_{part}"] = Whole(
                    label, -MAX_ENCHANTMENT, MAX_ENCHANTMENT, required=False, initial=plus or None
                )
        if item.stores_st or (self.is_own and item.kind == "gear"):
            capacity = item.stores_st if ref.stores_st is None else ref.stores_st
            self.fields["stores_st"] = Whole("ST that it stores", required=False, initial=capacity or None)
        if offered:
            self.fields["quality"] = forms.MultipleChoiceField(
                label="Quality",
                choices=offered,
                required=False,
                initial=list(ref.quality),
                widget=forms.CheckboxSelectMultiple,
            )
        if item.ordinary:
            self.fields["fitted_for"] = Text(
                "Made for someone else",
                required=False,
                initial=ref.fitted_for.name if ref.fitted_for else "",
                help_text="Say who, and it acts as the ordinary kind",
            )

    def _particulars(self, given: dict[str, Any]) -> dict[str, Any]:
        fields: dict[str, Any] = {
            name: given[name] for name in ("label", "note", "quantity", "stores_st") if name in given
        }
        if "quality" in given:
            fields["quality"] = tuple(given["quality"])
        if "fitted_for" in given:
            fields["fitted_for"] = Ref(name=given["fitted_for"]) if given["fitted_for"] else None
        pluses = {part: given[f"magic_{part}"] or 0 for part in _ENCHANTMENTS if f"magic_{part}" in given}
        return fields | {"enchantment": (self.ref or Possession(name="New")).enchantment.but(**pluses)}

    def _definition(self, item: Item, given: dict[str, Any]) -> Item:
        changes: dict[str, Any] = {name: given[name] for name in ("name", "metal", "ma") if name in given}
        changes |= {name: given[name] or 0 for name in ("price", "weight", "st", "stops") if name in given}
        changes |= {name: given[name] or None for name in ("damage", "two_handed_damage") if name in given}
        if "dx" in given:  # People write a penalty as 2 or as -2.
            changes["dx"] = -abs(given["dx"] or 0)
        if "talent" in given:
            changes["talents"] = [given["talent"]] if given["talent"] else []
        if "use" in given:
            _, changes["hands"], changes["modes"] = _USES[given["use"]]
        if "bonus" in given or "bonus_to" in given:
            stat, amount = self.cleaned_data["bonus_to"], self.cleaned_data["bonus"]
            if bool(stat) != bool(amount):
                raise Refused("Say both what it changes and by how much, or neither.")
            changes["effects"] = [*([{"stat": stat, "add": amount}] if stat else []), *item.effects[1:]]
        return Item.model_validate(item.model_dump() | changes)


class SellForm(ChangeForm):
    button = "Sell"

    def prepare(self) -> None:
        ref = find(self.figure.possessions, self.argument, "item")
        self.title = f"Sell {gear.label_of(ref, self.ruleset)}"
        if ref.quantity > 1:
            self.fields["count"] = Whole("How many", 1, ref.quantity, initial=ref.quantity)
        price: Decimal = gear.resale_price(ref, self.ruleset)
        self.fields["price"] = Amount("Price of each, $", initial=plain(price), help_text="Or what you haggled")

    def change(self) -> Changed:
        given = self.cleaned_data
        return gear.sell_item(self.figure, self.ruleset, self.argument, given.get("count", 1), given["price"])
