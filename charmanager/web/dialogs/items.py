"""Changing an item, making one's own, and selling."""

from typing import get_args

from charmanager.site.fields import Amount, Whole
from charmanager.web.dialogs.base import SheetDialog
from charmanager.web.dialogs.definition import blank_item, definition_fields, redefined
from charmanager.web.dialogs.particulars import particular_fields, particulars
from rules.changes import gear
from rules.changes.base import find
from rules.commands.base import SheetCommand
from rules.commands.gear import AddOwnItem, EditItem, Sell
from rules.engine.kit import hold
from rules.errors import Refused
from rules.figure import Possession
from rules.schema.values import ItemKind
from rules.text import plain


class NewItemForm(SheetDialog):
    """`argument` is the kind of one's own item to make."""

    button = "Add it"

    def prepare(self) -> None:
        kind = next((each for each in get_args(ItemKind) if each == self.argument), None)
        if kind is None:
            raise Refused("There is no such kind of item.")
        self.title = f"Your own {'item' if kind == 'gear' else kind}"
        self.item = blank_item(kind, self.ruleset)
        self.ref = Possession(name=self.item.name, own=self.item)
        self.fields |= definition_fields(self.item, self.ruleset, is_new=True)
        self.fields |= particular_fields(self.ref, self.item, self.ruleset)

    def command(self) -> SheetCommand:
        item = redefined(self.item, self.cleaned_data, self.fields)
        return AddOwnItem(item=item, **particulars(self.ref, self.cleaned_data, self.fields))


class ItemForm(SheetDialog):
    """Only what was changed here is written, so that a second device's changes to the rest still count."""

    def prepare(self) -> None:
        self.ref = ref = find(self.figure.possessions, self.argument, "item")
        self.title = gear.label_of(ref, self.ruleset)
        if ref.own:
            self.fields |= definition_fields(ref.own, self.ruleset, is_new=False)
        held = hold(ref, self.ruleset)
        self.fields |= particular_fields(ref, held.listed if held else None, self.ruleset)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def command(self) -> SheetCommand:
        own = self.ref.own and redefined(self.ref.own, self.cleaned_data, self.changed_data)
        values = particulars(self.ref, self.cleaned_data, self.changed_data)
        return EditItem(key=self.ref.key, own=None if own == self.ref.own else own, **values)


class SellForm(SheetDialog):
    button = "Sell"

    def prepare(self) -> None:
        ref = find(self.figure.possessions, self.argument, "item")
        self.title = f"Sell {gear.label_of(ref, self.ruleset)}"
        if ref.quantity > 1:
            self.fields["count"] = Whole("How many", 1, ref.quantity, initial=ref.quantity)
        price = gear.resale_price(ref, self.ruleset)
        self.fields["price"] = Amount("Price of each, $", initial=plain(price), help_text="Or what you haggled")

    def command(self) -> SheetCommand:
        return Sell(key=self.argument, **self.given())
