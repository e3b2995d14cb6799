"""A GM's creatures, and reading the bestiary's pages."""

from charmanager.bestiary.operations import add_creature
from charmanager.operations.once import Intent
from rules.interchange import read_figure

GRUE = {
    "name": "Grue",
    "type": "creature",
    "st": 17,
    "dx": 11,
    "iq": 4,
    "nature": {"group": "horror", "ma": 14, "attacks": [{"name": "Maw", "damage": "2d+1"}]},
}
CREATURE_FORM = {"name": "Grue", "type": "creature", "size_hexes": "1", "st": "9", "dx": "9", "iq": "9"} | {
    f"{rows}-{count}_FORMS": "0"
    for rows in ("attacks", "talents", "spells", "items", "diseases")
    for count in ("TOTAL", "INITIAL")
}


def keep(table, figure=GRUE, /, *, revealed=False, notes="Fears lanterns", **changes):
    intent = Intent(table.gm.user, "add-creature")
    return add_creature(intent, table.id, read_figure(figure | changes), notes, revealed=revealed)


def listed(page):
    return [row.one("a").text for row in page.by_id("results").all("th", scope="row")]


def fields_of(page):
    """What the creature form would send. The patterns for new rows are not part of it."""
    return {name: each for name, each in page.root.one(css="creature-form").fields.items() if "__prefix__" not in name}


def rows(prefix, *given):
    fields = {f"{prefix}-{place}-{name}": each for place, row in enumerate(given) for name, each in row.items()}
    return fields | {f"{prefix}-TOTAL_FORMS": len(given)}
