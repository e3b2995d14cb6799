"""Undoing one change by applying its opposite, so that whatever was done since still counts."""

from typing import Any

from pydantic import BaseModel

from rules.changes.base import checked
from rules.errors import Refused
from rules.figure import Figure, Part, Ref
from rules.weights import with_packs

_LOSSES = frozenset({"wounds", "fatigue", "mana_spent", "st_spent", "charges_spent", "spirit_spent"})
"""If one has been partly made good since, undoing it stops at whole."""

_COUNTERS = frozenset({"st", "dx", "iq", "mana", "xp_spent", "xp", "money", "quantity", "lost", *_LOSSES})
"""Fields that changes add to, so that the opposite can be subtracted whatever happened since."""

_TALLIES = frozenset({"treated_wounds", "days_rested"})
"""They follow the wounds, and are not worth refusing an undo for. If one has moved on since, it stays."""

_BOUGHT = frozenset({"points_bought", "memory_bought"})
"""Counters that are None while nothing is overspent."""

_CONFLICT = "That cannot be undone, because the same thing has been changed again since."


def undone(current: Figure, before: Figure, after: Figure) -> Figure:
    """`current` without the change that turned `before` into `after`."""
    # Weights are compared in one unit. Undoing a change of edition then converts those added since, too.
    was, became = (with_packs(each, current.packs).but(packs=each.packs) for each in (before, after))
    figure: Figure = _revert(current, was, became)
    figure = with_packs(figure.but(packs=current.packs), figure.packs)
    for field, what in (("xp", "XP"), ("money", "money")):
        if getattr(figure.state, field) < min(getattr(current.state, field), getattr(before.state, field), 0):
            raise Refused(f"That cannot be undone, because the {what} has been spent since.")
    if figure != before and figure.state.treated_wounds > figure.state.wounds:
        figure = figure.with_state(treated_wounds=figure.state.wounds)
    try:
        return checked(figure)
    except Refused:
        raise Refused(_CONFLICT) from None


def _revert(current: Any, before: Any, after: Any, field: str = "") -> Any:
    if before == after:
        return current
    if current == after:
        return before
    if field in _TALLIES:
        return current
    if field in _BOUGHT:
        return current if None in (current, before, after) else current + before - after
    if field in _COUNTERS:
        return max(current + before - after, 0) if field in _LOSSES else current + before - after
    if all(isinstance(each, Part) for each in (current, before, after)) and _same_thing(current, before, after):
        parts = {name: [getattr(each, name) for each in (current, before, after)] for name in _field_names(current)}
        return current.but(**{name: _revert(*values, field=name) for name, values in parts.items()})  # type: ignore[misc]
    if isinstance(current, tuple) and all(isinstance(each, Ref) for each in (*current, *before, *after)):
        return _revert_list(current, before, after)
    raise Refused(_CONFLICT)


def _field_names(part: BaseModel) -> list[str]:
    return list(type(part).model_fields)


def _same_thing(*parts: Part) -> bool:
    return len({part.handle if isinstance(part, Ref) else None for part in parts}) == 1


def _revert_list(current: tuple[Ref, ...], before: tuple[Ref, ...], after: tuple[Ref, ...]) -> tuple[Ref, ...]:
    was, became = {ref.handle: ref for ref in before}, {ref.handle: ref for ref in after}
    now = {ref.handle for ref in current}
    if any(ref != was.get(handle) and handle not in now for handle, ref in became.items()):
        raise Refused(_CONFLICT)
    kept = []
    for ref in current:
        if ref.handle not in became:
            if ref.handle in was:
                raise Refused(_CONFLICT)
            kept.append(ref)
        elif ref.handle in was:
            kept.append(_revert(ref, was[ref.handle], became[ref.handle]))
        elif not _is_as_added(ref, became[ref.handle]):
            raise Refused(_CONFLICT)
    for position, ref in enumerate(before):
        if ref.handle not in became:
            kept.insert(position, ref)
    return tuple(kept)


def _is_as_added(ref: Ref, added: Ref) -> bool:
    """Moving an item about does not stop its purchase being undone; using or improving it does."""
    moved = {"place", "hands"}
    return ref.model_dump(exclude=moved) == added.model_dump(exclude=moved)
