"""A figure while it is being read: what has been found so far, and what had to be guessed."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from charmanager.exchange.names import Lexicon
from charmanager.exchange.reading import Guess
from charmanager.exchange.statblock.words import CUT, EDGES, HAS_WORDS
from rules.figure import KnownTalent, Ref
from rules.schema.entries import CharacterType, Item, Race
from rules.schema.values import Attribute


@dataclass
class Thing:
    """A possession or an attack, as one phrase gives it."""

    words: str
    name: str
    entry: Item | None
    topic: str = ""
    section: int = 0


@dataclass
class Sketch:
    lexicon: Lexicon
    name: str = ""
    race: Race | None = None
    kind: str = ""
    """A race that these rules lack, or a kind of creature."""
    type: CharacterType | None = None
    group: str = ""
    scores: dict[Attribute, int] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    """By the names in `facts`."""
    money: Decimal = Decimal(0)
    talents: list[KnownTalent] = field(default_factory=list)
    spells: list[Ref] = field(default_factory=list)
    languages: list[Ref] = field(default_factory=list)
    lists_languages: bool = False
    things: list[Thing] = field(default_factory=list)
    hides: list[Thing] = field(default_factory=list)
    attacks: list[Thing] = field(default_factory=list)
    state: dict[str, list[Any]] = field(default_factory=dict)
    """Active spells, adjustments and diseases."""
    traits: list[str] = field(default_factory=list)
    description: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)
    section: int = 0
    """Counts up as they are read, to tell a thing that is listed twice from one that is mentioned twice."""

    def guess(self, words: str, meaning: str) -> None:
        self.guesses.append(Guess(words, meaning))

    def leave(self, text: str) -> None:
        if HAS_WORDS.search(text):
            self.unread.append(as_written(text))


def as_written(text: str) -> str:
    text = text.replace(CUT, " ").replace("\t", " ").strip(EDGES.replace(".", "").replace("-", ""))
    return text.lstrip(". \n").removeprefix("- ")
