"""The hits from one blow, in the bands that a chart draws and with what they would do to the target."""

from dataclasses import dataclass
from typing import Literal

from rules.fight.blow import Blow
from rules.odds.duellist import Stamina

Result = Literal["hurt", "shaken", "down", "out"]

MOST_BANDS = 30
_THIN_TAIL = 0.004
"""The rarest large numbers share the last band, or they would squeeze the likely ones into a corner."""


@dataclass(frozen=True, slots=True)
class Band:
    label: str
    chance: float
    result: Result
    """Of its fewest hits."""


@dataclass(frozen=True, slots=True)
class Spread:
    to_hit: float
    expected: float
    unhurt: float
    results: dict[Result, float]
    bands: list[Band]
    each: dict[int, float]


def spread_of(blow: Blow, target: Stamina) -> Spread:
    each = {hits: float(chance) for hits, chance in blow.hits_taken().items()}
    harm = {hits: chance for hits, chance in each.items() if hits}
    results: dict[Result, float] = {}
    for hits, chance in harm.items():
        results[_result(hits, target)] = results.get(_result(hits, target), 0) + chance
    expected = sum(hits * chance for hits, chance in harm.items())
    return Spread(float(blow.chance), expected, each.get(0, 0), results, _bands(harm, target), each)


def _result(hits: int, target: Stamina) -> Result:
    if hits >= target.out:
        return "out"
    return "down" if hits >= target.knocked_down else "shaken" if hits >= target.shaken else "hurt"


def _bands(harm: dict[int, float], target: Stamina) -> list[Band]:
    if not harm:
        return []
    tail, last, thin = 0.0, max(harm), _THIN_TAIL * sum(harm.values())
    for last in sorted(harm, reverse=True):
        if (tail := tail + harm[last]) > thin:
            break
    width = -(-last // MOST_BANDS)
    firsts = range(1, last + 1, width)
    chances = [0.0] * len(firsts)
    for hits, chance in harm.items():
        chances[min((hits - 1) // width, len(firsts) - 1)] += chance

    def label(first: int) -> str:
        if first + width > last and max(harm) >= first + width:
            return f"{first}+"
        return str(first) if width == 1 else f"{first}–{first + width - 1}"

    return [Band(label(first), chance, _result(first, target)) for first, chance in zip(firsts, chances, strict=True)]
