"""Tables for spreadsheets, in which text never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from charmanager.exchange.phrases import Subject, armed_attacks, use_of
from rules.engine.kit import Held, list_price
from rules.magic.describing import powers
from rules.ruleset import Ruleset
from rules.schema.values import json_number
from rules.sheet import ItemRow

Cell = str | int | Decimal | None

# Also after a semicolon, where a spreadsheet that is set for much of Europe would begin a new cell.
_FORMULA_START = re.compile(r"""(^|;)(?=[ "]{0,9}[=+\-@＝＋－＠]|[ "]{10})""")

_FIGURES = (
    *("Name", "Player", "Race", "Type", "ST", "DX", "IQ", "adjDX", "MA", "Hits stopped", "Attacks"),
    *("Talents", "Spells", "Languages", "Equipment", "Money", "XP", "Description"),
)
_ITEMS = ("Name", "Kind", "Damage", "ST", "Hits stopped", "DX", "Weight", "Price", "Description")


def write_table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """With a byte-order mark, without which Excel takes UTF-8 for something else."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in (header, *rows))
    return text.getvalue().encode("utf-8-sig")


def write_figures(subjects: Iterable[Subject]) -> bytes:
    return write_table(_FIGURES, map(_figure_row, subjects))


def write_items(items: Iterable[tuple[Held, Ruleset]]) -> bytes:
    return write_table(_ITEMS, (_item_row(held, ruleset) for held, ruleset in items))


def _cell(value: Cell) -> str | int | float | None:
    if isinstance(value, str):
        return _FORMULA_START.sub(r"\1'", " ".join(value.split()))
    return value if value is None else json_number(value)


def _figure_row(subject: Subject) -> list[Cell]:
    sheet, build = subject.sheet, subject.figure.build
    attacks = (f"{' '.join(filter(None, (each.label, use_of(each))))} ({each.damage})" for each in armed_attacks(sheet))
    return [
        *(subject.name, subject.player, sheet.race, sheet.type.lower(), build.st, build.dx, build.iq),
        *(sheet.adj_dx.total, sheet.ma.total, sheet.hits_stopped.front.total),
        ", ".join(attacks),
        ", ".join(row.label for row in sheet.talents if row.handle),
        ", ".join(row.name for row in sheet.spells if row.handle),
        ", ".join(row.name for row in sheet.languages),
        ", ".join(map(_stack, sheet.equipment)),
        *(sheet.money, sheet.xp, subject.description),
    ]


def _stack(row: ItemRow) -> str:
    return row.label if row.quantity == 1 else f"{row.label} x{row.quantity}"


def _item_row(held: Held, ruleset: Ruleset) -> list[Cell]:
    item = held.item
    about = " ".join(filter(None, (item.summary, "; ".join(powers(held, ruleset)))))
    return [
        *(held.label, item.kind, str(item.damage or ""), item.st or None, item.stops or None, item.dx or None),
        *(item.weight, list_price(held, ruleset), about),
    ]
