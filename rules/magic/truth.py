"""What a possession really is, laid over the figure that its owner sees."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rules.damage import Damage
from rules.engine.body import Situation
from rules.engine.derive import derive
from rules.errors import Refused
from rules.figure import Figure, Possession
from rules.rolls.plan import Choices, Plan, plan_roll
from rules.ruleset import Ruleset

Truth = Callable[[Figure], Figure]

_NATURE = ("id", "name", "own", "source", "quality", "enchantment", "stores_st", "days_left")


def belongings(figure: Figure) -> list[Possession]:
    """With what its companions carry, since a secret goes wherever its item does."""
    return [*figure.possessions, *(ref for each in figure.companions for ref in each.possessions)]


def unmasked(ref: Possession, real: Possession) -> Possession:
    """It keeps its key, place and number, and whatever its owner wrote on it."""
    return ref.but(**{field: getattr(real, field) for field in _NATURE})


def with_truths(secrets: Mapping[str, Possession], figure: Figure) -> Figure:
    """`secrets` go by lot, so that they follow every piece of a stack that is split."""

    def bared(refs: tuple[Possession, ...]) -> tuple[Possession, ...]:
        return tuple(unmasked(ref, secrets[ref.lot]) if ref.lot in secrets else ref for ref in refs)

    companions = tuple(each.but(possessions=bared(each.possessions)) for each in figure.companions)
    return figure.but(possessions=bared(figure.possessions), companions=companions)


def veiled(seen: Plan, real: Figure, ruleset: Ruleset, situation: Situation, what: str, choices: Choices) -> Plan:
    """A plan that succeeds and wounds as the real figure would, but is told and paid for as its owner sees it."""
    try:
        true = plan_roll(real, ruleset, derive(real, ruleset, situation), what, choices)
    except Refused:  # Too weak for the weapon, say. A refusal would tell why, so it only fails.
        return replace(seen, trial=replace(seen.trial, target=0), shown=seen)
    trial = replace(true.trial, dice=seen.trial.dice)
    return replace(seen, trial=trial, damage=_on_the_same_dice(true.damage, seen.damage), shown=seen)


def _on_the_same_dice(true: Damage | None, seen: Damage | None) -> Damage | None:
    """A player may be throwing real dice, so those that they don't know of count as their average."""
    if not true:
        return None
    dice = seen.dice if seen else 0
    return Damage(dice, true.plus + int(Damage(true.dice - dice).mean), true.times)
