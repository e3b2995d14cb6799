"""A line of the reference, in words and ready to draw."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rules.schema.entries import Entry
from rules.text import fold, listed

# Fields whose names in a pack would mean little to a player.
_FIELD_WORDS = {
    "all": "all figures",
    "summary": "description",
    "reminder": "effect",
    "effects": "effect",
    "known_effects": "effect",
    "points": "some details",
    "requires": "prerequisites",
    "includes": "what it includes",
    "maximum": "attribute limits",
    "modes": "ways to use it",
    "rates": "rate of fire",
    "damage_per_st": "damage",
    "price_multiplier": "price",
    "effortless_st": "great strength",
    "stores_st": "ST stored",
    "st": "ST",
    "dx": "DX",
    "iq": "IQ",
    "ma": "MA",
}


@dataclass(frozen=True)
class Marks:
    """Which of an entry's figures are in doubt, in words."""

    assumed: str = ""
    unverified: str = ""

    def __bool__(self) -> bool:
        return bool(self.assumed or self.unverified)

    @classmethod
    def of(cls, entry: Entry) -> "Marks":
        return cls(_in_words(entry.assumed), _in_words(entry.unverified))


def _in_words(fields: Iterable[str]) -> str:
    return listed(dict.fromkeys(_FIELD_WORDS.get(field, field.replace("_", " ")) for field in fields))


@dataclass(frozen=True)
class Cell:
    heading: str
    text: str
    wordy: bool = False
    """A phrase, which may wrap, rather than a figure."""


@dataclass(frozen=True)
class Row:
    id: str
    name: str
    summary: str = ""
    notes: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()
    aliases: tuple[str, ...] = ()
    group: str = ""
    house_pack: str = ""
    rule_id: str = ""
    rule_name: str = ""
    marks: Marks = Marks()
    icon: str = ""

    @cached_property
    def folded_names(self) -> str:
        return " ".join(map(fold, (self.name, *self.aliases)))

    @cached_property
    def folded_text(self) -> str:
        text = " ".join((self.summary, self.group, self.house_pack, *self.notes, *(cell.text for cell in self.cells)))
        return " ".join((self.folded_names, *map(fold, text.split())))
