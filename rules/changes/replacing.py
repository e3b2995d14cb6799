"""Replacing a whole figure with one that was read from names."""

from collections.abc import Sequence
from typing import TypeVar

from rules.figure import Figure, Possession, Ref

R = TypeVar("R", bound=Ref)


def with_lost_ids(figure: Figure, earlier: Figure) -> Figure:
    """The name of an entry that has been deleted leads nowhere, but its id must be kept for the day it returns."""
    build, was, state = figure.build, earlier.build, figure.state
    choices = [ref.choice for ref in was.talents if ref.choice and not ref.choice.id.startswith("own:")]
    talents = (ref.but(choice=ref.choice and _found([ref.choice], choices)[0]) for ref in build.talents)
    return (
        figure.but(possessions=_found(figure.possessions, earlier.possessions))
        .with_build(
            race=_found([build.race], [was.race])[0],
            talents=_found(list(talents), was.talents),
            spells=_found(build.spells, was.spells),
            languages=_found(build.languages, was.languages),
        )
        .with_state(
            active_spells=_found(state.active_spells, earlier.state.active_spells),
            diseases=_found(state.diseases, earlier.state.diseases),
        )
    )


def _found(refs: Sequence[R], earlier: Sequence[Ref]) -> tuple[R, ...]:
    ids = {ref.name: ref.id for ref in earlier if ref.id}
    return tuple(
        ref if ref.id or (isinstance(ref, Possession) and ref.own) else ref.but(id=ids.get(ref.name, ""))
        for ref in refs
    )
