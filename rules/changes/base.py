"""What every change returns, and the helpers that they share."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from rules.catalogue import Catalogue
from rules.errors import Refused
from rules.figure import Figure, Ref
from rules.ruleset import Ruleset
from rules.schema.entries import Entry

R = TypeVar("R", bound=Ref)
E = TypeVar("E", bound=Entry)


class Changed(NamedTuple):
    figure: Figure
    words: str


Change = Callable[[Figure, Ruleset], Changed]


def entry_of(catalogue: Catalogue[E], entry_id: str, kind: str) -> E:
    if entry := catalogue.get(entry_id):
        return entry
    raise Refused(f"These rules have no such {kind}.")


def find(refs: Iterable[R], handle: str, kind: str) -> R:
    for ref in refs:
        if ref.handle == handle:
            return ref
    raise Refused(f"That {kind} is no longer on the sheet.")


def without(refs: Iterable[R], gone: Ref) -> tuple[R, ...]:
    return tuple(ref for ref in refs if ref.handle != gone.handle)


def replaced(refs: Iterable[R], new: R) -> tuple[R, ...]:
    return tuple(new if ref.handle == new.handle else ref for ref in refs)


def appended(refs: tuple[R, ...], new: R, limit: int, kinds: str) -> tuple[R, ...]:
    if len(refs) >= limit:
        raise Refused(f"A character can have at most {limit} {kinds}.")
    return (*refs, new)
