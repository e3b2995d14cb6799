"""Taking a blow through one's protection, and how long the harm takes to mend."""

from rules.changes.base import Changed
from rules.changes.health import take_wounds
from rules.changes.passing import Unit
from rules.engine.derive import derive
from rules.figure import Figure, State
from rules.ruleset import Ruleset
from rules.schema.options import Options
from rules.schema.values import Facing


def take_blow(figure: Figure, ruleset: Ruleset, damage: int, facing: Facing | None) -> Changed:
    """With no facing, as from poison or a fall, nothing is stopped."""
    stopped = getattr(derive(figure, ruleset).hits_stopped, facing).total if facing else 0
    if damage <= stopped:
        return Changed(figure, f"All {damage} stopped")
    wounded, words = take_wounds(figure, ruleset, damage - stopped)
    return Changed(wounded, f"{words} ({damage} from the {facing}, less {stopped} stopped)" if stopped else words)


def rest_needed(state: State, options: Options) -> tuple[int, Unit]:
    """To be rid of fatigue, or, with none, of wounds."""
    if state.fatigue or not state.wounds:
        return max(state.fatigue, 1) * options.minutes_per_fatigue, "minute"
    return max(state.wounds * options.days_per_wound - state.days_rested, 1), "day"
