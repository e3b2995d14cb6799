"""Taking back one step of a fight, and keeping whatever has happened since."""

from typing import Any

from rules.changes.undo import undone
from rules.errors import Refused
from rules.fight.state import Combatant, Fight, R
from rules.figure import Part
from rules.weights import under_rules_of

_LISTS = ("combatants", "clouds", "bonds", "exposures")
_TALLIES = frozenset({"earned_xp", "recent_hits", "turn_hits"})


def differences(before: Fight, after: Fight) -> tuple[Fight, Fight]:
    """Each without what the two have in common, which is all that undoing needs."""
    before, after = before.bare(), after.bare()

    def own(fight: Fight, other: Fight) -> Fight:
        return fight.but(
            **{
                name: tuple(each for each in getattr(fight, name) if each not in getattr(other, name))
                for name in _LISTS
            }
        )

    return own(before, after), own(after, before)


def without_step(current: Fight, before: Fight, after: Fight) -> Fight:
    """Characters' own figures are not in `before` and `after`, and are left alone."""
    if before.turn != after.turn != current.turn:
        raise Refused("Undo the later turns first.")
    lists = {name: _list(*(getattr(fight, name) for fight in (current, before, after))) for name in _LISTS}
    if current.turn != after.turn:  # What lasts for a turn has run out by itself.
        now = {each.id: each for each in current.combatants}
        lists["combatants"] = tuple(_in_this_turn(each, now.get(each.id, each)) for each in lists["combatants"])
    reverted: Fight = _fields(current, before, after, *_LISTS)
    return reverted.but(**lists)


def _in_this_turn(reverted: Combatant, now: Combatant) -> Combatant:
    return reverted.but(
        **{name: getattr(now, name) for name in ("acted", "acted_on_hits", "turn_hits", "guard", "impaled")}
    )


def _list(current: tuple[R, ...], before: tuple[R, ...], after: tuple[R, ...]) -> tuple[R, ...]:
    was, became = {each.id: each for each in before}, {each.id: each for each in after}
    kept = []
    for each in current:
        if each.id not in became:
            kept.append(each)
        elif each.id in was:
            kept.append(_fields(each, was[each.id], became[each.id]))
        elif isinstance(each, Combatant) and _has_fought(each, became[each.id]):
            raise Refused(f"{each.name} has been in the fight since. Undo that first, or have it leave.")
    return (*kept, *(each for each in before if each.id not in became))


def _has_fought(now: Combatant, joined: Any) -> bool:
    return bool(now.earned_xp or (joined.figure and now.figure and now.figure.state != joined.figure.state))


def _fields(current: Part, before: Part, after: Part, *left_alone: str) -> Any:
    """A field that has been set again since keeps its later value."""
    changes: dict[str, Any] = {}
    for name in type(current).model_fields.keys() - set(left_alone):
        now, was, became = (getattr(part, name) for part in (current, before, after))
        if was == became:
            continue
        if name == "figure":
            changes[name] = undone(now, *(under_rules_of(each, now) for each in (was, became)))
        elif name in _TALLIES:
            changes[name] = max(now + was - became, 0)
        elif now == became:
            changes[name] = was
    return current.but(**changes)
