"""Two figures toe to toe: who wins, and how soon."""

from dataclasses import dataclass
from itertools import product

from rules.errors import Refused
from rules.fight.blow import Setting, aim
from rules.odds.duellist import Duellist, Footing
from rules.odds.moments import moments_of
from rules.rolls.dice import SIDES
from rules.rolls.outcome import damage_done

MOST_WORK = 120_000_000
"""In steps from one state to another. Two people take about two million."""
LEFT_OUT = ("movement", "spells", "missiles", "charges", "defending", "HTH", "poison", "spare weapons")
_TO_FILL_A_CELL = 20
_USUAL_MOMENTS = 50
_TO_SET_UP = 1_000_000


@dataclass(frozen=True, slots=True)
class Duel:
    a_wins: float
    b_wins: float
    draw: float
    turns: float | None
    """The mean, until one is out or neither can hurt the other. None if that is so from the start."""
    work: int = 0


def duel(a: Duellist, b: Duellist, most_work: int = MOST_WORK) -> Duel:
    """Both begin on their feet and face to face, with the wounds that they have."""
    a_stands, b_stands = a.stamina.out > 0, b.stamina.out > 0
    if not (a_stands and b_stands):
        return Duel(float(a_stands), float(b_stands), float(a_stands == b_stands), None)
    most_hits = _most_hits(a, b), _most_hits(b, a)
    if (work := _work(a, b, most_hits)) > most_work:
        left = [each.fresh.sheet.current_st.total for each in (a, b)]
        raise Refused(
            f"A duel of ST {left[0]:,} against ST {left[1]:,}, with these attacks, is too large to work out exactly."
        )
    from rules.odds.chain import Chain  # NumPy would weigh on every process that never needs it.

    a_wins, b_wins, draw, turns = Chain(a, b, most_hits).solve()
    if not a_wins + b_wins:
        return Duel(0.0, 0.0, 1.0, None, work)
    whole = a_wins + b_wins + draw  # Off 1 only by rounding, which could otherwise give a chance above it.
    return Duel(a_wins / whole, b_wins / whole, draw / whole, turns, work)


@dataclass
class Allowance:
    """Bounds the work of a whole list of duels."""

    left: int = 3 * MOST_WORK

    def duel(self, a: Duellist, b: Duellist) -> Duel | None:
        """None for one that is too large, by itself or for what is left."""
        self.left -= _TO_SET_UP
        if self.left < 0:
            return None
        try:
            found = duel(a, b, min(self.left, MOST_WORK))
        except Refused:
            return None
        self.left -= found.work
        return found


def _most_hits(actor: Duellist, target: Duellist) -> int:
    """No action deals more, or none that needs telling apart from it."""
    most = 1
    for arms in actor.arms:
        if not (way := actor.way_with(arms)):
            continue
        for falters, footing in product((False, True), (Footing.STEADY, Footing.SHAKEN)):
            plan = aim(actor.fighter(falters, arms, footing), way.what, None, Setting()).plan
            dice = max(plan.damage.dice, 0) if plan.damage else 0
            most = max(most, damage_done(plan, "triple", dice * SIDES) * way.attack.count)
    return min(most, target.stamina.out)


def _work(a: Duellist, b: Duellist, most_hits: tuple[int, int]) -> int:
    sides, pairs = (a.stamina, b.stamina), len(a.arms) * len(b.arms)
    moments = sum(len(moments_of(side, sides)) for side in (0, 1))
    work = 0
    for actor, target, hits in ((a, b, most_hits[0]), (b, a, most_hits[1])):
        cells = target.stamina.out * pairs * moments * hits
        work += cells * (actor.stamina.out + _TO_FILL_A_CELL) * max(moments, _USUAL_MOMENTS) // _USUAL_MOMENTS
        for way in filter(None, map(actor.way_with, actor.arms)):
            one_swing = hits // way.attack.count + 1
            work += (way.attack.count - 1) * hits * one_swing * target.stamina.out * len(target.arms) * moments
    return work
