import pytest

from rules.changes import build
from rules.errors import Refused
from tests.rules.figures import (
    LEGACY,
    after,
    do,
    figure,
    mastery,
)


def test_a_new_character_keeps_its_spent_points_and_changes_tongue_with_its_race():
    elf = after(figure(st=10, dx=11, iq=8, starting=True), build.choose_race, "elf").build
    assert (elf.attributes, elf.languages[0].name) == ({"st": 8, "dx": 13, "iq": 8}, "Elvish")


def test_learning_says_what_was_learned():
    assert (
        do(figure(), build.learn_talent, "house-weapon-mastery", "bastard sword", 2).words
        == "Learned Weapon Mastery (Bastard Sword, two hands)"
    )


def test_levels_are_learned_and_forgotten_one_at_a_time():
    archer = figure(packs=LEGACY, starting=True, talents=["Missile Weapons"])
    better = after(archer, build.learn_talent, "missile-weapons")
    assert better.build.talents[0].level == 2
    assert after(better, build.forget_talent, better.build.talents[0].handle) == archer


@pytest.mark.parametrize(
    ("fields", "change", "message"),
    [
        ({"talents": ["Sword"]}, (build.learn_talent, "sword"), "Sword is already known"),
        (
            {"talents": [mastery("Halberd")]},
            (build.learn_talent, "house-weapon-mastery", "Halberd", 2),
            "is already known",
        ),
        ({"packs": LEGACY, "race": "Halfling"}, (build.learn_talent, "thrown-weapons"), "Every Halfling knows"),
        ({}, (build.learn_talent, "house-weapon-mastery"), "Say what Weapon Mastery is for"),
        ({}, (build.learn_talent, "fencing"), "no such talent"),
        ({}, (build.forget_spell, "blur"), "no longer on the sheet"),
        ({}, (build.step_attribute, "st", -1), "cannot be lowered once"),
        ({}, (build.choose_race, "elf"), "Race cannot change"),
        ({"st": 999, "starting": True}, (build.step_attribute, "st", 1), "ST goes from 1 to 999"),
        ({"xp": 124, "iq": 8}, (build.step_attribute, "st", 1), "That costs 125 XP, and there is 124"),
        ({"xp": 999}, (build.step_mana, 1), "from 0 to 0 mana"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(fields, change, message):
    with pytest.raises(Refused, match=message):
        do(figure(**fields), *change)
