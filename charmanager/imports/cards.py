"""What the preview shows of a figure. The sheet is let go, so that a thousand are never in memory together."""

from dataclasses import dataclass

from charmanager.exchange.phrases import counted_item
from charmanager.exchange.previews import Compared, Preview
from charmanager.imports.marking import Piece, marked
from charmanager.imports.plan import Candidate
from rules.figure import Figure
from rules.schema.values import PLACES
from rules.sheet import Sheet
from rules.text import dollars

Lists = list[tuple[str, list[tuple[str, bool]]]]
"""Under each label, names and whether the rules have them."""


@dataclass(frozen=True, slots=True)
class Card:
    candidate: Candidate
    name: str
    race: str
    type: str
    glance: dict[str, object]
    lists: Lists
    differences: list[Compared]
    problems: list[str]
    """Without unknown names, which are marked where they stand."""

    @classmethod
    def of(cls, candidate: Candidate) -> "Card":
        preview = Preview.of(candidate.reading, candidate.ruleset)
        sheet = preview.sheet
        return cls(
            *(candidate, sheet.name, sheet.race, sheet.type),
            *(_glance(sheet), _lists(sheet, candidate.reading.figure), preview.differences),
            [each.message for each in sheet.problems if each.code != "unknown"],
        )

    @property
    def pieces(self) -> list[Piece]:
        reading = self.candidate.reading
        return marked(reading.source, reading.guesses, reading.unread)


def _glance(sheet: Sheet) -> dict[str, object]:
    numbers = {"ST": sheet.st, "DX": sheet.dx, "IQ": sheet.iq, "adjDX": sheet.adj_dx, "MA": sheet.ma}
    totals = {label: number.total for label, number in numbers.items()}
    return {**totals, "damage": sheet.main_attack.damage, "stops": sheet.hits_stopped.front.total}


def _lists(sheet: Sheet, figure: Figure) -> Lists:
    purse = ([dollars(sheet.money)] if sheet.money else []) + ([f"{sheet.xp:,} XP"] if sheet.xp else [])
    lists = {
        "Attacks": [(f"{each.label} {each.damage}", True) for each in sheet.natural_attacks],
        "Talents": [(row.label, row.known) for row in sheet.talents],
        "Spells": [(row.name, row.known) for row in sheet.spells if row.handle],
        "Languages": [(row.name, row.known) for row in sheet.languages],
        **{
            place.capitalize(): [(counted_item(row), row.known) for row in sheet.equipment if row.place == place]
            for place in PLACES
        },
        "Has": [(words, True) for words in purse],
        "Companions": [(each.name, True) for each in figure.companions],
        "Traits": [(nature.traits, True)] if (nature := figure.build.nature) and nature.traits else [],
    }
    return [(label, names) for label, names in lists.items() if names]
