"""What each button means. A button sends `verb:argument`; here that becomes one of the rules' named changes."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, TypeVar, get_args

from django.core.exceptions import BadRequest

from rules.changes import build, career, companions, gear, health, magic, passing, supplies
from rules.changes.base import Change, Changed
from rules.figure import Figure, Status
from rules.ruleset import Ruleset
from rules.schema.values import ATTRIBUTES, PLACES

Reader = Callable[[str], object]
T = TypeVar("T")


def whole_number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise BadRequest("The button's amount is not a whole number.")
    return int(text)


def one_of(*allowed: object) -> Reader:
    def read(text: str) -> object:
        for value in allowed:
            if str(value) == text:
                return value
        raise BadRequest("The button's value is not one that a page offers.")

    return read


def _steady(figure: Figure, _ruleset: Ruleset) -> Changed:
    return Changed(figure, "Steady again")


def _tend_companion(figure: Figure, ruleset: Ruleset, key: str, verb: str, argument: str) -> Changed:
    return companions.on_companion(figure, ruleset, key, button_change(verb, argument))


_STEP = one_of(-1, 1)

# Each verb's change, then how to read each of its arguments. Only the last may hold a colon.
_BUTTONS: dict[str, tuple[Callable[..., Changed], *tuple[Reader, ...]]] = {
    "attribute": (build.step_attribute, one_of(*ATTRIBUTES), _STEP),
    "mana": (build.step_mana, _STEP),
    "race": (build.choose_race, str),
    "type": (build.choose_type, str),
    "learn-talent": (build.learn_talent, str),
    "forget-talent": (build.forget_talent, str),
    "learn-spell": (build.learn_spell, str),
    "forget-spell": (build.forget_spell, str),
    "learn-language": (build.learn_language, str),
    "forget-language": (build.forget_language, str),
    "buy": (gear.buy_item, str),
    "gain": (gear.find_item, str),
    "move": (gear.move_item, str, one_of(*PLACES)),
    "grip": (gear.change_grip, str, one_of(1, 2)),
    "quantity": (gear.step_quantity, str, _STEP),
    "remove": (gear.remove_item, str),
    "edit-freely": (career.edit_freely,),
    "end-editing": (career.finish,),
    "status": (career.set_status, one_of(*get_args(Status))),
    "coins": (career.earn_money, lambda text: Decimal(whole_number(text))),
    "wounds": (health.take_wounds, whole_number),
    "fatigue": (health.take_fatigue, whole_number),
    "spend-mana": (health.spend_mana, _STEP),
    "refill-mana": (health.refill_mana,),
    "first-aid": (health.receive_first_aid, str),
    "sicken": (lambda figure, rules, step, handle: health.step_disease(figure, rules, handle, step), _STEP, str),
    "spell-off": (passing.switch_off, str),
    "end-adjustment": (passing.end_adjustment, str),
    "next-turn": (passing.next_turn,),
    "steady": (_steady,),
    "supply": (supplies.step_supply, str, _STEP),
    "stored-st": (supplies.step_stored_st, str, _STEP),
    "switch": (lambda figure, rules, key, on: magic.switch_item(figure, rules, key, bool(on)), str, one_of(0, 1)),
    "charges": (magic.step_charges, str, _STEP),
    "spirit-st": (magic.step_spirit_st, str, _STEP),
    "companion": (_tend_companion, str, one_of("wounds", "fatigue"), str),
    "dismiss": (companions.dismiss, str),
    "drop-pack": (supplies.drop_pack,),
    "pick-up": (supplies.pick_up,),
}

STEADYING = frozenset({"steady", "rest", "first-aid", "revive"})
"""After these, hits that were just taken no longer shake the figure."""


def read_button(
    buttons: Mapping[str, tuple[Callable[..., T], *tuple[Reader, ...]]], verb: str, argument: str
) -> tuple[Callable[..., T], list[Any]]:
    if verb not in buttons:
        raise BadRequest("No page has that button.")
    action, *readers = buttons[verb]
    texts = argument.split(":", len(readers) - 1) if readers else []
    if len(texts) != len(readers):
        raise BadRequest("The button's value is incomplete.")
    return action, [read(text) for read, text in zip(readers, texts, strict=True)]


def button_change(verb: str, argument: str) -> Change:
    change, arguments = read_button(_BUTTONS, verb, argument)
    return lambda figure, ruleset: change(figure, ruleset, *arguments)
