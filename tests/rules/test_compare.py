from rules.compare import compare
from tests.rules.figures import (
    LEGACY,
    carried,
    ready,
    sheet,
    sick,
    texts,
    worn,
)


def test_like_sheets_have_no_differences():
    assert compare(sheet(ready("Mace")), sheet(ready("Mace"))) == []


def test_an_attack_that_does_not_follow_the_general_adj_dx_is_named():
    arms = carried("Longbow"), carried("Rapier")
    assert texts(compare(sheet(*arms), sheet(*arms, ready("Large Shield")))) == [
        "adjDX 12 → 11",
        "adjDX with Longbow stays 8",
    ]


def test_attacks_that_change_alike_are_told_together():
    arms = carried("Mace"), carried("Hatchet")
    assert texts(
        compare(sheet(*arms, packs=LEGACY), sheet(*arms, packs=LEGACY, talents=["Ax/Mace", "Thrown Weapons"]))
    ) == ["adjDX with Mace (thrown) and Hatchet (thrown) 12 → 14", "Dice to hit with Mace and Hatchet 4 → 3"]


def test_attributes_and_the_spells_that_hang_on_them_are_told():
    assert texts(compare(sheet(spells=["Fireball"]), sheet(spells=["Fireball"], diseases=sick("Brain Fever", 1)))) == [
        "IQ 12 → 11",
        "You could no longer cast Fireball",
    ]


def test_a_slower_rate_of_fire_is_told():
    archer = {"dx": 15, "talents": ["Bow"]}
    assert (
        texts(compare(sheet(ready("Small Bow"), **archer), sheet(ready("Small Bow"), worn("Cloth"), **archer)))[-1]
        == "Small Bow 2 shots a turn → 1 shot a turn"
    )
