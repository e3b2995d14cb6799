"""From a name as somebody wrote it to the entry that it means. Only whole names match, never a part of a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Generic, Literal, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.catalogue import Catalogue
from rules.library import built_in_packs
from rules.ruleset import Ruleset
from rules.schema.entries import Entry
from rules.schema.values import MAX_NAME
from rules.text import fold

E = TypeVar("E", bound=Entry, covariant=True)
Kind = Literal["talents", "spells", "languages", "items", "races", "types"]

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("", "s"))
_TRADE = re.compile("(?<=....)(?:ing|er|ry|y)$")
_GRADE = re.compile(r"\d+|\b[IV]{1,3}$")
_SHORTEST_MISSPELT = 5
_LONG_NAME = 10


@dataclass(frozen=True, slots=True)
class Found(Generic[E]):
    entry: E
    sure: bool = True
    plural: bool = False


class Names(Generic[E]):
    def __init__(self, catalogue: Catalogue[E], kind: Kind) -> None:
        self._kind = kind
        entries = sorted(catalogue.with_hidden.values(), key=lambda entry: not entry.hidden)
        # Later ones win, as in the catalogue. “Arrows (20)” is also found without its brackets.
        spellings = [(entry.name.partition("(")[0], entry) for entry in entries]
        spellings += [(name, catalogue.named(name) or entry) for entry in entries for name in _spellings(entry)]
        self._exact = {key: entry for name, entry in spellings if (key := fold(name))}
        self._stems = {_TRADE.sub("", key): entry for key, entry in self._exact.items()} if kind == "talents" else {}
        self._by_initial: dict[str, list[str]] = {}
        for key in self._exact:
            self._by_initial.setdefault(key[0], []).append(key)

    def exact(self, name: str) -> E | None:
        return self._exact.get(_key(name))

    def known(self, name: str) -> Found[E] | None:
        """As it stands, or in the other number."""
        if entry := self._exact.get(key := _key(name)):
            return Found(entry)
        for ending, form in _other_numbers(key):
            if entry := self._exact.get(form):
                return Found(entry, plural=bool(ending))
        return None

    def near(self, name: str) -> Found[E] | None:
        """A slip of the pen, but never another grade of the same thing, nor a real name from another pack."""
        key = _key(name)
        if len(key) < _SHORTEST_MISSPELT or self.is_from_another_pack(name):
            return None
        slips = 2 if len(key) >= _LONG_NAME else 1
        match = process.extractOne(key, self._by_initial.get(key[0], ()), scorer=OSA.distance, score_cutoff=slips)
        entry = self._exact[match[0]] if match else self._stems.get(_TRADE.sub("", key))
        if entry and any(_GRADE.findall(name) == _GRADE.findall(each) for each in _spellings(entry)):
            return Found(entry, sure=False, plural=key.endswith("s") and not entry.name.endswith("s"))
        return None

    def find(self, name: str) -> Found[E] | None:
        return self.known(name) or self.near(name)

    def is_from_another_pack(self, name: str) -> bool:
        return (key := _key(name)) not in self._exact and key in _built_in(self._kind)


class Lexicon:
    """All the names of one ruleset."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.talents = Names(ruleset.talents, "talents")
        self.spells = Names(ruleset.spells, "spells")
        self.languages = Names(ruleset.languages, "languages")
        self.items = Names(ruleset.items, "items")
        self.races = Names(ruleset.races, "races")
        self.types = Names(ruleset.types, "types")
        self.talents_with_choice = [talent for talent in ruleset.talents if talent.choice]

    def kinds_of(self, name: str) -> list[Kind]:
        """Those of the things that a figure can list which go by this name."""
        kinds: tuple[Kind, ...] = ("talents", "spells", "items", "languages")
        return [kind for kind in kinds if getattr(self, kind).known(name)]


@lru_cache(maxsize=16)
def lexicon_of(ruleset: Ruleset) -> Lexicon:
    return Lexicon(ruleset)


def _key(name: str) -> str:
    return _folded(name) if len(name) <= MAX_NAME else ""


@lru_cache(maxsize=1024)
def _folded(name: str) -> str:
    return fold(name.replace("&", "and"))


def _spellings(entry: Entry) -> tuple[str, ...]:
    return (*entry.aliases, entry.name)


def _other_numbers(key: str) -> Iterator[tuple[str, str]]:
    if len(key) > 2:
        yield from ((ending, key.removesuffix(ending) + other) for ending, other in _PLURALS if key.endswith(ending))


@cache
def _built_in(kind: Kind) -> frozenset[str]:
    layers = [layer for pack in built_in_packs().values() for layer in (pack, *pack.on.values())]
    return frozenset(fold(fields.get("name", "")) for layer in layers for fields in getattr(layer, kind).values())
