"""Short ways to build a figure, change it and read its sheet."""

from itertools import combinations

from rules.changes.base import checked
from rules.engine.derive import derive
from rules.figure import ruleset_of
from rules.interchange import read_figure
from rules.library import built_in_packs

CLASSIC = ["classic"]
LEGACY = ["legacy"]
HOUSE = ["classic", "7hexdragon"]
LEGACY_HOUSE = ["legacy", "7hexdragon"]
BY_ST = [*HOUSE, "7hexdragon-st-damage"]

EDITIONS = [pack.id for pack in built_in_packs().values() if pack.edition]
HOUSE_PACKS = [pack.id for pack in built_in_packs().values() if not pack.edition]
COMBINATIONS = [
    (edition, *chosen)
    for edition in EDITIONS
    for size in range(len(HOUSE_PACKS) + 1)
    for chosen in combinations(HOUSE_PACKS, size)
    if all(need in chosen for pack in chosen for need in built_in_packs()[pack].needs)
]
BARE_AND_FULL = [packs for edition in EDITIONS for packs in ((edition,), (edition, *HOUSE_PACKS))]


def figure(*equipment, packs=HOUSE, st=12, dx=12, iq=12, **fields):
    return read_figure({"packs": list(packs), "st": st, "dx": dx, "iq": iq, "equipment": list(equipment), **fields})


def sheet(*equipment, **fields):
    return derive(figure(*equipment, **fields))


def carried(name, **fields):
    """Its id is its name in lower case, so that a test can point at it."""
    return {"name": name, "id": "-".join(name.lower().split()), **fields}


def ready(name, **fields):
    return carried(name, place="ready", **fields)


def worn(name, **fields):
    return carried(name, place="worn", **fields)


def talent(name, choice, **fields):
    return {"name": name, "for": choice, **fields}


def mastery(weapon, **fields):
    return talent("Weapon Mastery", weapon, **fields)


def sick(name, lost):
    return [{"name": name, "strength": 10, "lost": lost}]


def do(someone, change, *arguments, **options):
    return change(someone, ruleset_of(someone), *arguments, **options)


def after(someone, change, *arguments, **options):
    return checked(do(someone, change, *arguments, **options).figure)


def attack(of_sheet, weapon=None, mode=None):
    return next(each for each in of_sheet.attacks if weapon in (None, each.weapon) and mode in (None, each.mode))


def strike(of_sheet, weapon=None, mode=None):
    """An attack's adjDX and damage."""
    found = attack(of_sheet, weapon, mode)
    return found.adj_dx.total, str(found.damage)


def lines(number):
    return [(line.source, line.amount) for line in number.lines]


def around(by_facing):
    return by_facing.front.total, by_facing.side.total, by_facing.rear.total


def reminders(of_sheet):
    return {each.source: each.text for each in of_sheet.reminders}


def places(someone):
    return [(ref.name, ref.place) for ref in someone.possessions]


def texts(differences):
    return [each.text for each in differences]
