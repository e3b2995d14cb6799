"""Which problems a GM's waivers cover. A waiver covers what was there when it was given, and nothing more."""

from collections.abc import Iterable
from dataclasses import replace

from rules.figure import Waiver
from rules.sheet import Problem, Waived


class Waivers:
    """A figure's waivers, looked up by the code and subject of a problem."""

    def __init__(self, waivers: Iterable[Waiver]) -> None:
        self._by_problem = {(waiver.code, waiver.subject): waiver for waiver in waivers}

    def cover(self, code: str, subject: str, aspect: str, excess: float) -> bool:
        waiver = self._by_problem.get((code, subject))
        return waiver is not None and (waiver.covers is None or excess <= waiver.covers.get(aspect, 0))

    def sort_out(self, problems: list[Problem]) -> tuple[list[Problem], list[Waived]]:
        """Split problems into those that stand and those that are waived."""
        standing, waived = [], []
        for problem in problems:
            waiver = self._by_problem.get((problem.code, problem.subject))
            if not waiver:
                standing.append(problem)
            elif self.cover(problem.code, problem.subject, problem.aspect, problem.excess):
                waived.append(Waived(problem, waiver.reason, waiver.by))
            else:
                standing.append(replace(problem, message=f"{problem.message} {_what_is_left(problem, waiver)}"))
        return standing, waived


def _what_is_left(problem: Problem, waiver: Waiver) -> str:
    if not (covered := (waiver.covers or {}).get(problem.aspect, 0)):
        return "This goes beyond what was waived."
    return f"This goes beyond what was waived, by {problem.excess - covered:,g}."
