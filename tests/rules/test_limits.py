"""The largest figures that are accepted are still quick to derive and to write out."""

import time

import pytest

from rules.engine.derive import derive
from rules.figure import ruleset_of
from rules.ruleset import get_ruleset
from tests.rules.figures import (
    HOUSE,
    carried,
    figure,
    mastery,
    ready,
    reminders,
    sheet,
    sick,
    talent,
    worn,
)

LONG = "x" * 190
BOUNDED = [
    {
        "stat": stat,
        "add": 1,
        "using": "chosen weapon",
        "min_dx": 1,
        "max_armour": 900,
        "weapon_talents": [f"t{n}" for n in range(10)],
    }
    for stat in ("attack_dx", "damage", "foe_dx", "hits_stopped")
] + [{"stat": "adj_dx", "multiply": 999}]
WEAPON = {
    "kind": "weapon",
    "modes": ["one-handed", "two-handed", "thrown", "missile", "rush"],
    "damage": "999d",
    "dx": -1,
    "stops": 1,
    "talents": [f"t{n}" for n in range(10)],
}


def hostile_pack(effects):
    def chain(prefix, n):
        return [f"{prefix}{(n + step) % 1000}" for step in range(1, 11)]

    talents = {
        f"t{n}": {
            "name": f"T{n}{LONG}",
            "iq": 1,
            "cost": 1,
            "choice": "weapon",
            "includes": chain("t", n),
            "cheaper_with": chain("t", n),
            "effects": effects if n < 100 else [],
        }
        for n in range(1000)
    }
    spells = {
        f"s{n}": {
            "name": f"S{n}{LONG}",
            "iq": 1,
            "st": 1,
            "kind": "missile",
            "includes": chain("s", n),
            "requires": {"talents": chain("t", n), "spells": chain("s", n)},
        }
        for n in range(1000)
    }
    return {"talents": talents, "spells": spells}


def largest(equipment, **fields):
    adjustments = [
        {"name": f"Reason {n}", "stat": ("attack_dx", "dx", "damage")[n % 3], "amount": 1} for n in range(100)
    ]
    return figure(
        *equipment, st=999, dx=999, iq=999, adjustments=adjustments, diseases=sick("The Shakes", 1) * 100, **fields
    )


def hostile(equipment, effects):
    return largest(
        equipment,
        house_rules=hostile_pack(effects),
        talents=[talent(f"T{n}{LONG}", "W0") for n in range(500)],
        spells=[f"S{n}{LONG}" for n in range(500)],
    )


def own_weapons(place):
    return [carried(f"W{n}", place=place, own=WEAPON) for n in range(500)]


FIGURES = {
    "spears": lambda: largest([carried("Spear")] * 500, talents=[each.name for each in get_ruleset(HOUSE).talents]),
    "suits and shields": lambda: largest(
        [worn("Plate"), ready("Spike Shield")] * 250, spells=[each.name for each in get_ruleset(HOUSE).spells]
    ),
    "unknown names": lambda: largest(
        [f"Thing {n}" for n in range(500)], house_rules=hostile_pack([]), talents=[f"U{n}{LONG}" for n in range(500)]
    ),
    "hostile, in hand": lambda: hostile(own_weapons("ready"), BOUNDED * 10),
    "hostile, carried": lambda: hostile(own_weapons("carried"), BOUNDED * 10),
    "hostile, with no effects": lambda: hostile(own_weapons("carried"), []),
}


@pytest.mark.parametrize("name", FIGURES)
def test_the_largest_figures_take_under_a_second(name):
    someone = FIGURES[name]()
    ruleset = ruleset_of(someone)
    started = time.process_time()
    derive(someone, ruleset).to_json()
    assert time.process_time() - started < 1


def test_five_hundred_weapons_are_all_listed_on_an_ordinary_figure():
    assert len(sheet(*[carried("Spear")] * 500, dx=14, talents=["Pole Weapons", mastery("Spear")]).attacks) == 1500


def test_the_sheet_says_what_it_left_out_and_keeps_the_ready_weapon():
    found = derive(hostile([*own_weapons("carried")[:499], ready("Mace")], BOUNDED * 10))
    assert {"Too many effects", "Too many weapons"} <= reminders(found).keys()
    assert found.main_attack.weapon == "Mace"
