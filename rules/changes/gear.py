"""Changes to what a figure owns, and where it keeps it."""

from decimal import Decimal
from typing import Any

from rules.changes.base import Changed, appended, entry_of, find, replaced, without
from rules.engine.kit import Held, hands_taken, hold, list_price, read_kit
from rules.engine.problems import HANDS
from rules.errors import Refused
from rules.figure import MAX_ITEMS, MAX_QUANTITY, Figure, Possession, new_key
from rules.ruleset import Ruleset
from rules.schema.entries import Item
from rules.schema.values import MAX_AMOUNT, ItemKind, Place
from rules.text import dollars, listed

PLACES_FOR: dict[ItemKind, tuple[Place, ...]] = {
    "weapon": ("ready", "carried", "dropped", "stored"),
    "shield": ("ready", "worn", "carried", "dropped", "stored"),
    "armour": ("worn", "carried", "dropped", "stored"),
    "gear": ("ready", "worn", "carried", "dropped", "stored"),
}
_MOVED: dict[Place, str] = {
    "ready": "readied",
    "worn": "put on",
    "carried": "put away",
    "dropped": "dropped",
    "stored": "stored",
}


def label_of(ref: Possession, ruleset: Ruleset) -> str:
    return held.label if (held := hold(ref, ruleset)) else ref.label or ref.name


def add_item(figure: Figure, ruleset: Ruleset, item_id: str, **fields: Any) -> Changed:
    """Without paying: found, given or copied from a paper sheet. A new character's budget still counts it."""
    ref = Possession.to(entry_of(ruleset.items, item_id, "item")).but(**fields)
    return _acquire(figure, ruleset, ref, "Bought" if figure.starting else "Gained")


def buy_item(figure: Figure, ruleset: Ruleset, item_id: str) -> Changed:
    if not figure.in_play:
        return add_item(figure, ruleset, item_id)
    item, purse = entry_of(ruleset.items, item_id, "item"), figure.state.money
    if item.price > max(purse, Decimal(0)):
        raise Refused(f"{item.name} costs {dollars(item.price)}, and there is {dollars(purse)} in the purse.")
    ref = Possession.to(item).but(paid=item.price)
    return _acquire(figure.with_state(money=purse - item.price), ruleset, ref, "Bought", f" for {dollars(item.price)}")


def resale_price(ref: Possession, ruleset: Ruleset) -> Decimal:
    """What one might fetch: a first figure to haggle from."""
    held = hold(ref, ruleset)
    return (
        round(min(list_price(held, ruleset) * ruleset.options.resale, Decimal(MAX_AMOUNT)), 2) if held else Decimal(0)
    )


def sell_item(figure: Figure, ruleset: Ruleset, key: str, count: int, price_each: Decimal) -> Changed:
    ref = find(figure.possessions, key, "item")
    if not 0 < count <= ref.quantity:
        raise Refused(f"There are {ref.quantity:,} to sell.")
    rest = ref.but(quantity=ref.quantity - count)
    figure = _with(figure, rest) if rest.quantity else figure.but(possessions=without(figure.possessions, ref))
    takings, what = price_each * count, f"{count:,} × " * (count > 1) + label_of(ref, ruleset)
    return Changed(figure.with_state(money=figure.state.money + takings), f"Sold {what} for {dollars(takings)}")


def add_own_item(figure: Figure, ruleset: Ruleset, item: Item, **fields: Any) -> Changed:
    return _acquire(figure, ruleset, Possession(name=item.name, own=item, **fields), "Added")


def edit_item(figure: Figure, ruleset: Ruleset, key: str, **fields: Any) -> Changed:
    """Set any of a possession's own fields: label, note, quantity, quality, enchantment, fitted_for, own."""
    old = find(figure.possessions, key, "item")
    new = old.but(**fields)
    new = new.but(name=new.own.name) if new.own else new
    before, after = label_of(old, ruleset), label_of(new, ruleset)
    words = f"Changed {before}" if before == after else f"Changed {before} to {after}"
    return Changed(_with(figure, new), words)


def step_quantity(figure: Figure, ruleset: Ruleset, key: str, step: int) -> Changed:
    ref = find(figure.possessions, key, "item")
    if not 0 <= (quantity := ref.quantity + step) <= MAX_QUANTITY:
        raise Refused(f"A quantity goes from 0 to {MAX_QUANTITY:,}.")
    return Changed(_with(figure, ref.but(quantity=quantity)), f"Now has {quantity:,} × {label_of(ref, ruleset)}")


def remove_item(figure: Figure, ruleset: Ruleset, key: str) -> Changed:
    ref = find(figure.possessions, key, "item")
    verb = "Returned" if figure.starting else "Gave up"
    return Changed(figure.but(possessions=without(figure.possessions, ref)), f"{verb} {label_of(ref, ruleset)}")


def move_item(figure: Figure, ruleset: Ruleset, key: str, place: Place) -> Changed:
    """Readying frees the hands that it needs, and putting on armour takes off the other suit."""
    figure, deeds = _place(figure, ruleset, find(figure.possessions, key, "item").but(place=place))
    words = listed(deeds)
    return Changed(figure, f"{words[0].upper()}{words[1:]}")


def change_grip(figure: Figure, ruleset: Ruleset, key: str, hands: int) -> Changed:
    ref = find(figure.possessions, key, "item").but(hands=hands, place="ready")
    figure, (_, *deeds) = _place(figure, ruleset, ref)
    grip = "both hands" if hands == 2 else "one hand"
    return Changed(figure, listed([f"Took {label_of(ref, ruleset)} in {grip}", *deeds]))


def _with(figure: Figure, ref: Possession) -> Figure:
    return figure.but(possessions=replaced(figure.possessions, ref))


def _acquire(figure: Figure, ruleset: Ruleset, ref: Possession, verb: str, terms: str = "") -> Changed:
    """Gear joins its stack; armour is put on; a weapon or shield is readied if there is room for it."""
    held = hold(ref, ruleset)
    got = f"{verb} {held.label if held else ref.name}{terms}"
    if held and held.item.kind != "armour" and (stack := _stack_for(ref, figure)):
        quantity = stack.quantity + ref.quantity
        return Changed(_with(figure, stack.but(quantity=quantity)), f"{got} (now {quantity:,})")
    figure = figure.but(possessions=appended(figure.possessions, ref, MAX_ITEMS, "items"))
    place = _first_place(held, figure, ruleset) if held else "carried"
    if place == "carried":
        return Changed(figure, got)
    figure, (moved, *deeds) = _place(figure, ruleset, ref.but(place=place))
    done = "slung it" if moved.startswith("slung") else "put it on" if place == "worn" else "readied it"
    return Changed(figure, listed([got, done, *deeds]))


def _stack_for(ref: Possession, figure: Figure) -> Possession | None:
    alike = (each for each in figure.possessions if each.id == ref.id and each.quantity + ref.quantity <= MAX_QUANTITY)
    return next(
        (each for each in alike if each.but(key=ref.key, quantity=ref.quantity, used=0, paid=ref.paid) == ref), None
    )


def _first_place(held: Held, figure: Figure, ruleset: Ruleset) -> Place:
    if held.item.kind == "armour":
        return "worn"
    if held.item.kind == "gear":
        return "carried"
    others = [each for each in _ready(figure, ruleset) if not (held.item.kind == each.item.kind == "shield")]
    fits = sum(hands_taken(each, figure.build.st, ruleset) for each in (held, *others)) <= HANDS
    if held.item.kind == "shield":
        return "ready" if fits else "worn"
    armed = any(each.item.kind == "weapon" and each.guards == held.guards for each in others)
    return "ready" if fits and not armed else "carried"


def _ready(figure: Figure, ruleset: Ruleset) -> list[Held]:
    in_hand = (ref for ref in figure.possessions if ref.place == "ready" and ref.quantity)
    return [held for held in read_kit(in_hand, ruleset) if held.place == "ready"]


def _place(figure: Figure, ruleset: Ruleset, ref: Possession) -> tuple[Figure, list[str]]:
    """Put a possession where it says that it is, make room for it, and say what was done."""
    moves = [ref]
    if held := hold(ref, ruleset):
        moves += _displaced(held, figure, ruleset)
    deeds = []
    for moved in moves:
        figure = _with(figure, moved)
        slung = moved.place == "worn" and (each := hold(moved, ruleset)) and each.item.kind == "shield"
        deeds.append(f"{'slung' if slung else _MOVED[moved.place]} {label_of(moved, ruleset)}")
    # One of a stack goes to the hand, so that a second can be readied from the rest.
    if (
        ref.place == "ready"
        and ref.quantity > 1
        and held
        and held.item.off_hand
        and len(figure.possessions) < MAX_ITEMS
    ):
        rest = ref.but(key=new_key(), place="carried", quantity=ref.quantity - 1)
        figure = figure.but(possessions=(*replaced(figure.possessions, ref.but(quantity=1)), rest))
    return figure, deeds


def _displaced(held: Held, figure: Figure, ruleset: Ruleset) -> list[Possession]:
    # A new character is still at the shop, and should not be weighed down by what it only tried on.
    spare: Place = "stored" if figure.starting else "carried"
    if held.item.kind == "armour" and held.place == "worn":
        on_body = (ref for ref in figure.possessions if ref.place in ("worn", "ready") and ref.key != held.ref.key)
        return [each.ref.but(place=spare) for each in read_kit(on_body, ruleset) if each.item.kind == "armour"]
    if held.place != "ready":
        return []
    st, moves = figure.build.st, []
    free = HANDS - hands_taken(held, st, ruleset)
    others = [each for each in _ready(figure, ruleset) if each.ref.key != held.ref.key]
    # What is least like the newcomer has first claim on the other hand.
    for other in sorted(others, key=lambda each: (each.guards == held.guards, each.item.kind == "gear")):
        if other.item.kind == held.item.kind == "shield":
            moves.append(other.ref.but(place=spare))
        elif (hands := hands_taken(other, st, ruleset)) <= free:
            free -= hands
        else:
            moves.append(other.ref.but(place="worn" if other.item.kind == "shield" else "carried"))
    return moves
