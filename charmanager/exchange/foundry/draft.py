"""A figure being pieced together from an actor, with all that had to be guessed or found no place."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from charmanager.exchange.reading import Guess
from rules.catalogue import Catalogue
from rules.ruleset import Ruleset
from rules.schema.entries import Entry
from rules.schema.values import MAX_ATTRIBUTE, MAX_NAME, MAX_WORDS
from rules.text import fold

E = TypeVar("E", bound=Entry)

_MOST_LETTERS_APART = 2


@dataclass
class Draft:
    ruleset: Ruleset
    public: dict[str, Any]
    """The figure in its public form."""
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)

    def add(self, key: str, entry: object) -> None:
        self.public.setdefault(key, []).append(entry)

    def set_aside(self, name: str, words: Iterable[str]) -> None:
        if said := "; ".join(filter(None, words)):
            self.unread.append(f"{name}: {said}")

    def within(self, what: str, value: int, least: int = 0, most: int = MAX_ATTRIBUTE) -> int:
        if not least <= value <= most:
            self.unread.append(f"{what} was {value:,}, which is out of range")
        return max(least, min(value, most))

    def name(self, text: str, otherwise: str = "Unnamed") -> str:
        if len(text) > MAX_NAME:
            self.unread.append(text)
        return text[:MAX_NAME].strip() or otherwise

    def words(self, text: str) -> str:
        if len(text) > MAX_WORDS:
            self.unread.append(text)
        return text[:MAX_WORDS]

    def match(self, name: str, catalogue: Catalogue[E]) -> E | None:
        """Users type these names. A near one must begin alike and be as long, or “Troll Sword” would be a Sword."""
        spellings = (name, re.sub(r"\s+armou?r$", "", name, flags=re.IGNORECASE), name.removesuffix("s"))
        if entry := next(filter(None, map(catalogue.named, spellings)), None):
            return entry
        near, folded = catalogue.nearest(name), fold(name)
        if not near or fold(near.name)[:2] != folded[:2] or len(folded) < 6:
            return None
        if abs(len(fold(near.name)) - len(folded)) > _MOST_LETTERS_APART:
            return None
        self.guesses.append(Guess(name, f"Taken for {near.name}."))
        return near
