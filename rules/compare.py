"""The differences between two sheets, in words: what a purchase or a switch of rules would do."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.sheet import Sheet

Tone = Literal["better", "worse", "warning", "plain"]


@dataclass(slots=True)
class Difference:
    text: str
    tone: Tone


def compare(before: Sheet, after: Sheet) -> list[Difference]:
    return [*_numbers(before, after), *_attacks(before, after), *_talents(before, after)]


def _shift(label: str, old: int, new: int, more_is_better: bool = True) -> Iterator[Difference]:
    if old != new:
        yield Difference(f"{label} {old} → {new}", "better" if (new > old) == more_is_better else "worse")


def _numbers(before: Sheet, after: Sheet) -> Iterator[Difference]:
    yield from _shift("adjDX", before.adj_dx.total, after.adj_dx.total)
    old, new = before.hits_stopped, after.hits_stopped
    yield from _shift("Hits stopped", old.front.total, new.front.total)
    if old.front.total == new.front.total:
        yield from _shift("Hits stopped from the rear", old.rear.total, new.rear.total)
    yield from _shift("Attackers' DX", before.foe_dx.front.total, after.foe_dx.front.total, more_is_better=False)
    yield from _shift("MA", before.ma.total, after.ma.total)
    if after.spells and after.casting_dx.total - before.casting_dx.total != after.adj_dx.total - before.adj_dx.total:
        yield from _shift("Casting", before.casting_dx.total, after.casting_dx.total)


def _attacks(before: Sheet, after: Sheet) -> Iterator[Difference]:
    earlier = {(attack.item, attack.mode): attack for attack in before.attacks}
    general_shift = after.adj_dx.total - before.adj_dx.total
    for attack in after.attacks:
        if not (old := earlier.get((attack.item, attack.mode))):
            continue
        name = attack.label if attack.mode in ("one-handed", "missile") else f"{attack.label} ({attack.mode})"
        if attack.adj_dx.total - old.adj_dx.total not in (0, general_shift):
            yield from _shift(f"adjDX with {name}", old.adj_dx.total, attack.adj_dx.total)
        if attack.damage != old.damage:
            yield Difference(f"{name} {old.damage} → {attack.damage}", "better" if attack.mean > old.mean else "worse")
        if attack.usable != old.usable:
            text = f"{name} becomes {'usable' if attack.usable else 'too heavy to use'}"
            yield Difference(text, "better" if attack.usable else "warning")


def _talents(before: Sheet, after: Sheet) -> Iterator[Difference]:
    earlier = {talent.handle: talent for talent in before.talents}
    for talent in after.talents:
        if (old := earlier.get(talent.handle)) and old.known and talent.known and old.dormant != talent.dormant:
            if talent.dormant:
                yield Difference(f"This would put your {talent.name} to sleep", "warning")
            else:
                yield Difference(f"This would wake your {talent.name}", "better")
