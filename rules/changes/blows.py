"""Taking a blow through one's protection, and how long the harm takes to mend."""

from rules.changes.base import Changed
from rules.changes.health import take_wounds
from rules.changes.passing import Unit
from rules.engine.body import Situation
from rules.engine.derive import derive
from rules.figure import Figure, State
from rules.ruleset import Ruleset
from rules.schema.options import Options
from rules.schema.values import Facing


def take_blow(
    figure: Figure,
    ruleset: Ruleset,
    damage: int,
    facing: Facing | None,
    from_afar: bool = False,
    ignores_armour: int = 0,
    parrying: int = 0,
) -> Changed:
    """With no facing, as from poison or a fall, nothing is stopped. `parrying` counts the weapons that do."""
    sheet = derive(figure, ruleset, Situation(from_afar=from_afar, ignores_armour=ignores_armour))
    protection = getattr(sheet.hits_stopped, facing) if facing else None
    if parrying and sheet.two_weapons and facing == "front" and not from_afar:
        protection = (sheet.two_weapons.parry_one if parrying == 1 else sheet.two_weapons.parry_both) or protection
    stopped = protection.total if protection else 0
    if damage <= stopped:
        return Changed(figure, f"All {damage} stopped")
    wounded, words = take_wounds(figure, ruleset, damage - stopped)
    return Changed(wounded, f"{words} ({damage} from the {facing}, less {stopped} stopped)" if stopped else words)


def rest_needed(state: State, options: Options) -> tuple[int, Unit]:
    """To be rid of fatigue, or, with none, of wounds."""
    if state.fatigue or not state.wounds:
        return max(state.fatigue, 1) * options.minutes_per_fatigue, "minute"
    return max(state.wounds * options.days_per_wound - state.days_rested, 1), "day"
