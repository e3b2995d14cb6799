import pytest

from tests.rules.figures import (
    LEGACY,
    carried,
    ready,
    sheet,
    sick,
    strike,
    worn,
)

STAFFS = ["Staff", "Staff II", "Staff III", "Staff IV", "Staff V"]


@pytest.mark.parametrize(
    ("item", "casting_dx"),
    [
        (ready("Dagger"), 8),
        (carried("Dagger"), 12),
        (ready("Dagger", quality=["silver"]), 12),
        (worn("Leather"), 10),
        (worn("Chainmail", quality=["silver"]), 9),
    ],
)
@pytest.mark.parametrize("kind", ["wizard", "necromancer"])
def test_iron_hinders_only_when_worn_or_ready(kind, item, casting_dx):
    assert sheet(item, type=kind).casting_dx.total == casting_dx


def test_missile_weapons_helps_missile_spells_alone():
    wizard = sheet(type="wizard", talents=["Missile Weapons"], spells=["Fireball", "Sleep"])
    assert [row.adj_dx.total for row in wizard.spells] == [15, 12]


def test_a_lesser_spell_stays_castable_when_the_larger_is_out_of_reach():
    feverish = sheet(type="wizard", spells=["3-Hex Fire"], diseases=sick("Brain Fever", 1))
    assert [(row.name, row.castable, row.included_in) for row in feverish.spells] == [
        ("3-Hex Fire", False, ""),
        ("Fire", True, "3-Hex Fire"),
    ]


def test_a_spell_that_acts_on_others_carries_its_figures_in_words():
    assert "1d for each 5 ST" in sheet(iq=14, spells=["Explosive Gem"]).spells[0].summary


@pytest.mark.parametrize(
    ("known", "result", "mana"),
    [(1, (12, "1d"), None), (2, (12, "1d"), 17), (3, (15, "1d"), 17), (5, (15, "1d+2"), 34)],
)
def test_a_legacy_staff_grows_with_each_spell(known, result, mana):
    wizard = sheet(ready("Wizard's Staff", id="staff"), iq=17, packs=LEGACY, type="wizard", spells=STAFFS[:known])
    assert (strike(wizard), wizard.mana and wizard.mana.most.total) == (result, mana)


def test_a_staff_of_power_does_two_dice():
    assert strike(sheet(ready("Wizard's Staff", id="staff"), iq=16, type="wizard", spells=["Staff of Power"])) == (
        12,
        "2d",
    )
