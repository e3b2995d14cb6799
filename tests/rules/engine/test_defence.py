import pytest

from tests.rules.figures import (
    around,
    lines,
    ready,
    sheet,
    worn,
)


def test_armour_shield_hide_talent_and_the_best_flesh_spell_add_up():
    tank = sheet(
        worn("Leather", enchantment={"hits": 1}),
        ready("Large Shield"),
        st=16,
        natural_armour=1,
        talents=["Shield", "Warrior", "Veteran"],
        active_spells=["Stone Flesh", "Iron Flesh"],
    )
    assert around(tank.hits_stopped) == (14, 12, 12)


def test_a_shield_without_its_talent_hampers_and_stops_nothing():
    novice = sheet(ready("Tower Shield"))
    assert (novice.adj_dx.total, lines(novice.hits_stopped.front)) == (10, [("Tower Shield, without Shield", 0)])


def test_of_two_suits_only_the_better_stops_hits_and_both_hamper():
    layered = sheet(worn("Cloth"), worn("Chainmail"))
    assert (around(layered.hits_stopped), layered.adj_dx.total) == ((3, 3, 3), 8)


@pytest.mark.parametrize(
    ("armour", "stops", "adj_dx"), [("Fine Plate", 5, 6), ("Fine Chainmail", 3, 9), ("Fine Brigandine", 4, 8)]
)
def test_armour_fitted_to_someone_else_is_the_ordinary_kind(armour, stops, adj_dx):
    thief = sheet(worn(armour, fitted_for="The baron"), st=14)
    assert (thief.hits_stopped.side.total, thief.adj_dx.total) == (stops, adj_dx)


def test_invisibility_takes_the_place_of_blur_and_flight_adds():
    assert around(sheet(active_spells=["Blur", "Invisibility", "Flight"]).foe_dx) == (-10, -10, -10)


@pytest.mark.parametrize(
    ("race", "armour", "walking", "running"),
    [
        ("Human", "Cloth", 10, 12),
        ("Human", "Leather", 8, 10),
        ("Human", "Chainmail", 6, 6),
        ("Elf", "Cloth", 12, 14),
        ("Elf", "Leather", 10, 12),
        ("Elf", "Chainmail", 6, 6),
    ],
)
def test_ma_goes_by_race_and_armour_and_running_is_no_help_in_metal(race, armour, walking, running):
    assert [sheet(worn(armour), race=race, talents=talents).ma.total for talents in ([], ["Running"])] == [
        walking,
        running,
    ]


@pytest.mark.parametrize(
    ("spells", "ma"),
    [
        (["Speed Movement"], 12),
        (["Slow Movement"], 3),
        (["Flight"], 12),
        (["Flight", "Stop"], 0),
        (["Rope", "Slow Movement", "Speed Movement"], 3),
        (["Sticky Floor"], 1),
    ],
)
def test_spells_act_on_the_ma_that_armour_leaves(spells, ma):
    assert sheet(worn("Chainmail"), active_spells=spells).ma.total == ma
