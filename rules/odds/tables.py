"""What one duellist's action does to the other in every state, from the tracker's own blows, as arrays."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from rules.fight.blow import Blow, Setting, aim
from rules.odds.duellist import Arms, Duellist, Footing, Way
from rules.odds.moments import Moment, footing_at, marked
from rules.rolls.dice import SUCCESSES, Trial
from rules.rolls.outcome import LOSES_WEAPON
from rules.schema.options import Grade

Chances = NDArray[np.float64]

_FALTERING = (False, True)
_ON_ITS_FEET = (Footing.STEADY, Footing.SHAKEN)
_FACE_TO_FACE = Setting()


class Offence:
    """The axes of both arrays begin: actor falters, target's hits so far, actor's arms, target's arms, moment."""

    harm: Chances
    """Then the hits dealt. The last column takes all that are greater, and the first is left at zero."""
    no_harm: Chances
    """Then the actor's arms afterwards. Of the target's hits, only whether it falters counts here."""

    def __init__(self, actor: Duellist, target: Duellist, moments: list[Moment], most_hits: int) -> None:
        self._actor, self._target, self._moments, self._width = actor, target, moments, most_hits + 1
        self._grades: dict[Trial, dict[Grade, float]] = {}
        self._hurts: dict[tuple[object, ...], Chances] = {}
        states = (len(actor.arms), len(target.arms), len(moments))
        self.harm = np.zeros((2, target.stamina.out, *states, self._width))
        self.no_harm = np.zeros((2, 2, *states, len(actor.arms)))
        stands_up = np.array([each.footing == Footing.DOWN for each in moments])
        for arms in actor.arms:
            if way := actor.way_with(arms):
                self._attack(arms, way)
            else:
                self.no_harm[:, :, arms, ..., Arms.IN_HAND] = 1
            self.harm[:, :, arms, :, stands_up] = self.no_harm[:, :, arms, :, stands_up] = 0
            self.no_harm[:, :, arms, :, stands_up, arms] = 1
        self.harm[..., 0] = 0

    def _attack(self, arms: Arms, way: Way) -> None:
        stamina, count = self._target.stamina, way.attack.count
        hits, mishaps = self._swings(arms, way)
        shaken = [min(each.footing, Footing.SHAKEN) for each in self._moments]

        def next_swing(table: Chances, dealt: int) -> Chances:
            footings = [footing_at(marked(each.mark, dealt, stamina), stamina) for each in self._moments]
            return table[:, :, :, shaken, footings]

        def falters(dealt: int) -> NDArray[np.intp]:
            return (np.arange(stamina.out) + dealt >= stamina.falters).astype(np.intp)

        first = next_swing(hits, 0)
        total = first[:, falters(0)]
        # Each of a hydra's bites meets the target as the ones before have left it.
        reach = int(np.flatnonzero(hits.any(axis=(0, 1, 2, 3, 4))).max(initial=0)) + 1
        for _ in range(count - 1):
            before, total = total, np.zeros((*total.shape[:-1], self._width + reach))
            for dealt in range(self._width):
                swing = next_swing(hits[..., :reach], dealt)[:, falters(dealt)]
                total[..., dealt : dealt + reach] += before[..., dealt, None] * swing
            total[..., self._width - 1] += total[..., self._width :].sum(axis=-1)
            total = total[..., : self._width]
        self.harm[:, :, arms] = total
        self.no_harm[:, :, arms] = next_swing(mishaps, 0)
        self.no_harm[:, :, arms, ..., arms] += first[..., 0] ** count

    def _swings(self, arms: Arms, way: Way) -> tuple[Chances, Chances]:
        """By actor falters, target falters, target's arms, actor's footing and target's: the hits, and lost weapons."""
        actor, target = self._actor, self._target
        states = (2, 2, len(target.arms), len(_ON_ITS_FEET), len(Footing))
        hits, mishaps = np.zeros((*states, self._width)), np.zeros((*states, len(actor.arms)))
        attackers = {
            (int(falters), footing): actor.fighter(falters, arms, footing)
            for falters, footing in product(_FALTERING, _ON_ITS_FEET)
        }
        # Most of a target's states meet a blow alike, so each kind is aimed at only once.
        alike: dict[tuple[object, ...], tuple[int, Arms, Footing]] = {}
        for falters, its_arms, footing in product((0, 1), target.arms, Footing):
            defender = target.fighter(bool(falters), its_arms, footing)
            sheet = defender.sheet_against(False, way.attack.ignores_armour)
            facing = "rear" if footing == Footing.DOWN else "front"
            defence = (facing, getattr(sheet.hits_stopped, facing).total, getattr(sheet.foe_dx, facing).total)
            if like := alike.get(defence):
                for table in (hits, mishaps):
                    table[:, falters, its_arms, :, footing] = table[:, like[0], like[1], :, like[2]]
                continue
            alike[defence] = (falters, its_arms, footing)
            for (weak, own_footing), attacker in attackers.items():
                here = (weak, falters, its_arms, own_footing, footing)
                self._resolve(aim(attacker, way.what, defender, _FACE_TO_FACE), hits[here], mishaps[here])
        return hits, mishaps

    def _resolve(self, blow: Blow, hits: Chances, mishaps: Chances) -> None:
        if (trial := blow.plan.trial) not in self._grades:
            self._grades[trial] = {grade: float(chance) for grade, chance in blow.grades().items()}
        for grade, chance in self._grades[trial].items():
            if grade in SUCCESSES:
                hits += chance * self._hurt(blow, grade)
            elif blow.plan.weapon and grade in LOSES_WEAPON:
                mishaps[Arms.BROKEN if LOSES_WEAPON[grade] == "broken" else Arms.DROPPED] += chance
            else:
                hits[0] += chance

    def _hurt(self, blow: Blow, grade: Grade) -> Chances:
        key = (blow.plan.damage, blow.stopped.total, grade)
        if key not in self._hurts:
            counts, chances = blow.ways_to_hurt(grade), [0.0] * self._width
            throws = counts.total()
            for hits, count in counts.items():
                chances[min(hits, self._width - 1)] += count / throws
            self._hurts[key] = np.array(chances)
        return self._hurts[key]
