"""What each of the tracker's buttons means. A button sends `verb:arguments`, which becomes one of a fight's steps."""

from collections.abc import Callable
from typing import Any, get_args

from charmanager.characters.actions import Reader, button_change, one_of, read_button, whole_number
from rules.fight import harm, hth, roster, smoke, turns
from rules.fight.arena import Arena
from rules.fight.blow import Guard, Posture
from rules.fight.state import Shown, Side

MOST_BY_A_TAP = 15
_ON_A_SHEET = ("move", "pick-up", "spell-off", "end-adjustment")


def _on_sheet(arena: Arena, key: str, verb: str, argument: str) -> None:
    roster.change_sheet(arena, key, button_change(verb, argument))


_BUTTONS: dict[str, tuple[Callable[..., None], *tuple[Reader, ...]]] = {
    "turn": (turns.next_turn, whole_number),
    "end": (turns.end_fight,),
    "resume": (turns.resume,),
    "wound": (harm.wound, str, one_of(*range(1, MOST_BY_A_TAP + 1))),
    "done": (roster.pass_turn, str),
    "guard": (roster.set_guard, str, one_of(*get_args(Guard))),
    "posture": (roster.set_posture, str, one_of(*get_args(Posture))),
    "side": (roster.set_side, str, one_of(*get_args(Side))),
    "show": (roster.show, str, one_of(*get_args(Shown))),
    "show-all": (roster.show_all,),
    "gone": (roster.set_gone, str, one_of(True, False)),
    "range": (roster.toggle_range, str, str),
    "break-free": (hth.break_free, str),
    "sheet": (_on_sheet, str, one_of(*_ON_A_SHEET), str),
    "drink": (roster.drink_potion, str, str),
    "cloud": (smoke.make_cloud,),
    "potion": (smoke.use_potion, str, str, one_of("drink", "pour")),
    "inside": (smoke.toggle_inside, str, str),
    "moved": (smoke.move_with_drinker, str),
    "clear": (smoke.clear, str),
}


def button_step(verb: str, argument: str) -> Callable[[Arena], Any]:
    step, arguments = read_button(_BUTTONS, verb, argument)
    return lambda arena: step(arena, *arguments)
