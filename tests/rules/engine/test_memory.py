import pytest

from tests.rules.figures import (
    CLASSIC,
    LEGACY,
    sheet,
    talent,
)


@pytest.mark.parametrize(
    ("fields", "used"),
    [
        ({"talents": ["Knife", "Sword"]}, 2),
        ({"type": "wizard", "talents": ["Knife", "Sword"]}, 4),
        ({"talents": ["Detect Traps", "Alertness"]}, 3),
        ({"type": "wizard", "talents": ["Alertness", "Detect Traps"]}, 6),
        ({"talents": ["Animal Handler", "Vet", "Physicker"]}, 5),
        ({"type": "necromancer", "talents": ["Literacy", "Mathematician", "Alchemy", "Shield"]}, 8),
        ({"spells": ["Fire", "7-Hex Fire", "3-Hex Fire"]}, 3),
        ({"type": "wizard", "spells": ["Golem", "Rope", "Zombie"]}, 5),
        ({"type": "necromancer", "spells": ["Golem", "Rope", "Zombie", "Summon Demon"]}, 6),
        ({"languages": ["Elvish", "Common", "Goblin", "Common"]}, 2),
        ({"talents": ["Basket Weaving"], "spells": ["Wibble"]}, 0),
        ({"packs": LEGACY, "talents": ["Butcher", "Tanner", "Baker"]}, 3),
        ({"packs": CLASSIC, "talents": ["Butcher", "Tanner"]}, 2),
        ({"packs": LEGACY, "race": "Halfling", "talents": ["Thrown Weapons", "Bola"]}, 1),
        ({"packs": LEGACY, "talents": ["Streetwise"], "languages": ["Common", "Thieves' Argot"]}, 1),
        ({"packs": LEGACY, "type": "wizard", "talents": [{"name": "Missile Weapons", "level": 3}]}, 6),
        (
            {
                "packs": LEGACY,
                "talents": [talent("Area Knowledge", "The docks"), talent("Area Knowledge", "The hills")],
            },
            2,
        ),
    ],
)
def test_memory_is_what_this_figure_pays(fields, used):
    assert sheet(iq=20, **fields).memory.used.total == used


def test_a_talent_listed_twice_costs_and_acts_once():
    runner = sheet(talents=["Running", talent("Running", "hills"), {"name": "Running", "hands": 2}])
    assert (runner.memory.used.total, runner.ma.total) == (2, 12)


def test_two_talents_that_include_each_other_are_not_both_free():
    assert (
        sheet(talents=["Sword", "Knife"], house_rules={"talents": {"knife": {"includes": ["sword"]}}}).memory.used.total
        == 2
    )
