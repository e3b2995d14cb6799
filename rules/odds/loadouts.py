"""A weapon, a shield and a suit, tried on a figure without changing it."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from rules.figure import Figure
from rules.odds.duellist import Duellist
from rules.odds.outfit import Piece, for_nothing, put_aside, take_up
from rules.ruleset import Ruleset
from rules.schema.values import ItemKind

SLOTS: tuple[ItemKind, ...] = ("armour", "shield", "weapon")
"""In the order in which they are put on: a weapon for two hands then slings the shield."""

Loadout = Mapping[ItemKind, Piece | None]


@dataclass(frozen=True, slots=True)
class Fitting:
    duellist: Duellist
    price: Decimal
    notes: list[str]


def fit(figure: Figure, ruleset: Ruleset, loadout: Loadout) -> Fitting:
    tried = for_nothing(figure)
    for kind in SLOTS:
        piece = loadout[kind]
        tried = (take_up(tried, ruleset, piece) if piece else put_aside(tried, ruleset, kind)).figure
    duellist = Duellist(tried, ruleset, draws=False)
    sheet = duellist.fresh.sheet
    notes = [each.message for each in sheet.problems if each.code == "too_weak"]
    if loadout["shield"] and not any(row.kind == "shield" and row.place == "ready" for row in sheet.equipment):
        notes.append("The weapon takes both hands, so the shield is slung.")
    lines = [*(duellist.way.attack.adj_dx.lines if duellist.way else ()), *sheet.hits_stopped.front.lines]
    notes += [f"{line.source}." for line in lines if "without " in line.source.lower()]
    notes += [f"{row.label} is dormant." for row in sheet.talents if row.dormant]
    return Fitting(duellist, sum((piece.price for piece in loadout.values() if piece), Decimal(0)), notes)
