"""Diseases that must stay on a sheet, or stay off it, whatever else happens to the sheet."""

from collections.abc import Callable, Iterable, Iterator

from rules.figure import Figure, Infection, State

Cases = tuple[Infection, ...]


def with_diseases_from(earlier: Figure, figure: Figure) -> Figure:
    """Give a figure, and its companions, each case that they had in `earlier`, as it stood then."""

    def restore(then: Cases, now: Cases) -> Cases:
        return (*then, *(case for case in now if all(case.handle != each.handle for each in then)))

    return _with_cases(figure, earlier, restore)


def first_symptoms(before: Figure, after: Figure) -> list[Infection]:
    """List the cases that came onto a sheet, or a companion's, between these two figures."""
    had = {key: {each.handle for each in state.diseases if not each.is_cured} for key, state in _states(before)}
    cured = {(key, each.handle, each.cured_after) for key, state in _states(before) for each in state.diseases}
    return [
        case
        for key, state in _states(after)
        for case in state.diseases
        if case.handle not in had.get(key, ()) and (key, case.handle, case.cured_after) not in cured
    ]


def without_symptoms(figure: Figure, before: Figure, symptoms: list[Infection]) -> Figure:
    """Put these diseases back as they were in `before`, which is from before they showed."""
    handles = {each.handle for each in symptoms}

    def hide(then: Cases, now: Cases) -> Cases:
        return (
            *(each for each in now if each.handle not in handles),
            *(each for each in then if each.handle in handles),
        )

    return _with_cases(figure, before, hide)


def _states(figure: Figure) -> Iterator[tuple[str, State]]:
    yield "", figure.state
    yield from ((each.key, each.state) for each in figure.companions)


def _with_cases(figure: Figure, earlier: Figure, choose: Callable[[Cases, Cases], Cases]) -> Figure:
    then = {key: state.diseases for key, state in _states(earlier)}
    now = {key: state.but(diseases=choose(then.get(key, ()), state.diseases)) for key, state in _states(figure)}
    return figure.but(state=now[""], companions=tuple(each.but(state=now[each.key]) for each in figure.companions))


def still_running(hidden: Iterable[Infection], victim: Figure) -> tuple[Infection, ...]:
    """Leave out the hidden cases that a spell has cured since they were caught."""
    return tuple(each for each in hidden if each.cures_before >= victim.state.cures)
