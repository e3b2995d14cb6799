"""From a name as somebody wrote it to the entry that it means. Only whole names match, never a part of a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Generic, Literal, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.caching import cached_per_ruleset
from rules.catalogue import Catalogue
from rules.library import built_in_packs
from rules.ruleset import Ruleset
from rules.schema.entries import Entry
from rules.schema.values import MAX_NAME
from rules.text import fold

E = TypeVar("E", bound=Entry, covariant=True)
Kind = Literal["talents", "spells", "languages", "items", "races", "types"]
LISTED: tuple[Kind, ...] = ("talents", "spells", "items", "languages")

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("", "s"))
_TRADE = re.compile("(?<=....)(?:ing|er|ry|y|ics|ician)$")
_GRADE = re.compile(r"\d+|\b[IV]{1,3}$")
_SHORTEST_MISSPELT = 5
_LONG_NAME = 10
_SHORT_WORD = 6
_VOWELS_AND_DOUBLES = re.compile(r"(?<=.)[aeiouy]|(.)(?=\1)")


@dataclass(frozen=True, slots=True)
class Found(Generic[E]):
    entry: E
    sure: bool = True


class Names(Generic[E]):
    def __init__(self, catalogue: Catalogue[E], kind: Kind) -> None:
        self._kind = kind
        entries = sorted(catalogue.with_hidden.values(), key=lambda entry: not entry.hidden)
        # Later ones win, as in the catalogue. “Arrows (20)” is also found without its brackets.
        spellings = [(entry.name.partition("(")[0], entry) for entry in entries]
        spellings += [(name.replace("/", " and "), entry) for entry in entries for name in _spellings(entry)]
        spellings += [(" ".join(reversed(entry.name.split(", "))), entry) for entry in entries]
        spellings += [(name, catalogue.named(name) or entry) for entry in entries for name in _spellings(entry)]
        self._exact = {key: entry for name, entry in spellings if (key := fold(name))}
        self.by_key = {other: Found(entry) for key, entry in self._exact.items() for other in _other_numbers(key)} | {
            key: Found(entry) for key, entry in self._exact.items()
        }
        self._stems = {_TRADE.sub("", key): entry for key, entry in self._exact.items()} if kind == "talents" else {}
        self._by_sound = {_consonants(key): entry for key, entry in self._exact.items() if len(key) >= _LONG_NAME - 1}
        self._by_initial: dict[str, list[str]] = {}
        for key in self._exact:
            self._by_initial.setdefault(key[0], []).append(key)

    def exact(self, name: str) -> E | None:
        return self._exact.get(_key(name))

    def known(self, name: str) -> Found[E] | None:
        """As it stands, or in the other number."""
        return self.by_key.get(_key(name))

    def near(self, name: str) -> Found[E] | None:
        """A slip of the pen, but never another grade of the same thing, nor a real name from another pack."""
        key = _key(name)
        if len(key) < _SHORTEST_MISSPELT or self.is_from_another_pack(name):
            return None
        slips = 2 if len(key) >= _LONG_NAME else 1
        match = process.extractOne(key, self._by_initial.get(key[0], ()), scorer=OSA.distance, score_cutoff=slips)
        slipped = self._exact[match[0]] if match else self._by_sound.get(_consonants(key))
        is_a_slip = slipped and any(_is_a_slip(name, spelling) for spelling in _spellings(slipped))
        entry = self._stems.get(_TRADE.sub("", key)) or (slipped if is_a_slip else None)
        if entry and any(_GRADE.findall(name) == _GRADE.findall(each) for each in _spellings(entry)):
            return Found(entry, sure=False)
        return None

    def find(self, name: str) -> Found[E] | None:
        return self.known(name) or self.near(name)

    def is_from_another_pack(self, name: str) -> bool:
        return bool(key := _key(name)) and key not in self._exact and key in _built_in(self._kind)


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
        self._kinds: dict[str, list[Kind]] = {}
        for kind in LISTED:
            for key in getattr(self, kind).by_key:
                self._kinds.setdefault(key, []).append(kind)
        self.talents_with_choice = [talent for talent in ruleset.talents if talent.choice]

    def kinds_of(self, name: str) -> list[Kind]:
        """Those of the things that a figure can list which go by this name."""
        return self._kinds.get(_key(name), [])


@cached_per_ruleset(8)
def lexicon_of(ruleset: Ruleset) -> Lexicon:
    return Lexicon(ruleset)


def _key(name: str) -> str:
    return _folded(name) if len(name) <= MAX_NAME else ""


@lru_cache(maxsize=1024)
def _folded(name: str) -> str:
    return fold(name.replace("&", "and"))


def _consonants(key: str) -> str:
    return _VOWELS_AND_DOUBLES.sub("", key)


def _is_a_slip(written: str, spelling: str) -> bool:
    """One letter turns a short word into another: a sting is no sling, nor is Summon Boar a slip for Summon Bear."""
    if OSA.distance(_key(written), _key(spelling)) > 2:
        return False
    words, meant = ([_key(word) for word in re.split("[ /-]", name)] for name in (written, spelling))
    for word, right in zip(words, meant, strict=True) if len(words) == len(meant) else ():
        sounds_alike = _consonants(word) == _consonants(right) and max(len(word), len(right)) >= _SHORTEST_MISSPELT
        is_close = sounds_alike or sorted(word) == sorted(right) or word.removesuffix("s") == right.removesuffix("s")
        if len(right) <= _SHORT_WORD and not is_close:
            return False
    return True


def _spellings(entry: Entry) -> tuple[str, ...]:
    return (*entry.aliases, entry.name)


def _other_numbers(key: str) -> Iterator[str]:
    for ending, usual in _PLURALS:
        if key.endswith(usual) and len(other := key.removesuffix(usual) + ending) > 2:
            yield other


@cache
def _built_in(kind: Kind) -> frozenset[str]:
    layers = [layer for pack in built_in_packs().values() for layer in (pack, *pack.on.values())]
    return frozenset(fold(fields.get("name", "")) for layer in layers for fields in getattr(layer, kind).values())
