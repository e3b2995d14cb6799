import pytest

from tests.rules.figures import (
    LEGACY,
    ready,
    sheet,
)


def pair(first, second, *talents, **fields):
    return sheet(ready(first), ready(second), dx=13, talents=list(talents), **fields).two_weapons


@pytest.mark.parametrize(
    ("first", "second", "talents", "adj_dx"),
    [
        ("Dagger", "Rapier", ["Sword"], (13, 9)),
        ("Rapier", "Shortsword", ["Sword"], (7, 7)),
        ("Rapier", "Shortsword", ["Sword", "Two Weapons"], (13, 9)),
        ("Mace", "Rapier", ["Sword", "Two Weapons"], (3, 7)),
        ("Cestus", "Cestus", ["Cestus"], (10, 10)),
    ],
)
def test_two_attacks_cost_dx_by_weapon_and_training(first, second, talents, adj_dx):
    both = pair(first, second, *talents)
    assert (both.first.adj_dx.total, both.second.adj_dx.total) == adj_dx


def test_only_the_trained_parry():
    trained = pair("Rapier", "Shortsword", "Sword", "Two Weapons")
    assert (trained.parry_one.total, trained.parry_both.total) == (2, 4)
    assert pair("Rapier", "Shortsword", "Sword").parry_one is None


def test_a_fencer_is_trained_with_rapiers_alone():
    assert pair("Rapier", "Rapier", "Sword", "Fencer", packs=LEGACY).parry_one.total == 2
    assert pair("Rapier", "Saber", "Sword", "Fencer", packs=LEGACY).parry_one is None


def test_a_sword_and_shield_are_not_two_weapons():
    assert pair("Rapier", "Spike Shield", "Sword", "Shield") is None
