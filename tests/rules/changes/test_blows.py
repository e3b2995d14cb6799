import pytest

from rules.changes.blows import take_blow
from tests.rules.figures import after, do, figure, ready, worn

MASTER = figure(ready("Small Shield"), worn("Cloth"), dx=14, talents=["Shield", "Shield Mastery"])


def hits(someone, *blow, **more):
    return after(someone, take_blow, 10, *blow, **more).state.wounds


@pytest.mark.parametrize(("facing", "taken"), [("front", 6), ("side", 9), (None, 10)])
def test_a_blow_meets_what_guards_its_facing(facing, taken):
    assert hits(MASTER, facing) == taken


def test_an_arrow_meets_the_shield_but_not_its_mastery():
    assert hits(MASTER, "front", from_afar=True) == 8


def test_a_main_gauche_stops_a_sword_and_no_arrow():
    fencer = figure(ready("Main-Gauche"), talents=["Knife"])
    assert (hits(fencer, "front"), hits(fencer, "front", from_afar=True)) == (9, 10)


@pytest.mark.parametrize(
    ("someone", "taken"),
    [
        (MASTER, 7),
        (figure(worn("Leather", enchantment={"hits": 2})), 9),
        (figure(race="Gargoyle", st=16, iq=8), 10),
        (figure(active_spells=["Stone Flesh"]), 9),
        (figure(st=14, talents=["Warrior"]), 9),
    ],
)
def test_a_heavy_pole_hammer_ignores_armour_hide_and_flesh_spells_but_not_shields_or_talents(someone, taken):
    assert hits(someone, "front", ignores_armour=3) == taken


def test_a_parry_counts_only_against_a_foe_in_front_and_close():
    paired = figure(ready("Rapier"), ready("Cutlass"), dx=13, talents=["Sword", "Two Weapons"])
    assert [hits(paired, "front", parrying=count) for count in (0, 1, 2)] == [10, 8, 6]
    assert (hits(paired, "side", parrying=2), hits(paired, "front", from_afar=True, parrying=2)) == (10, 10)


def test_a_blow_that_is_all_stopped_says_so():
    assert do(MASTER, take_blow, 4, "front") == (MASTER, "All 4 stopped")
