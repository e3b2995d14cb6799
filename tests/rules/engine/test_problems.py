from typing import get_args

import pytest

from rules.engine.derive import derive
from rules.sheet import ProblemCode
from tests.rules.figures import (
    CLASSIC,
    LEGACY,
    carried,
    figure,
    mastery,
    ready,
    sheet,
    strike,
    talent,
)

KEPT = "It is kept, at no cost and with no effect."
CASES = [
    (
        figure(starting=True, iq=10),
        "attribute_points",
        "ST, DX and IQ come to 34, and a new Human has 32. Lower them by 2.",
    ),
    (figure(race="Dwarf", st=8), "racial_minimum", "Every Dwarf has at least ST 10. Raise ST by 2."),
    (figure(race="Hobgoblin", iq=9), "racial_minimum", "No Hobgoblin has more than IQ 8. Lower IQ by 1."),
    (
        figure(iq=8, spells=["Blur", "Image", "Light"]),
        "memory",
        "Talents, spells and languages take 9 IQ points, and you have 8. Raise IQ by 1, or forget 1 point.",
    ),
    (figure(spells=["Lightning"]), "iq_too_low", "Lightning needs IQ 14, and IQ is 12. Raise IQ by 2."),
    (
        figure(race="Hobgoblin", iq=8, talents=["Climbing"]),
        "iq_too_low",
        "Climbing needs IQ 9, and IQ is 8. No Hobgoblin can have more than IQ 8.",
    ),
    (
        figure(talents=["Warrior"]),
        "prerequisite",
        "Warrior needs ST 14 before any adjustment, and ST is 12. Raise ST by 2.",
    ),
    (figure(talents=["Captain"]), "prerequisite", "Captain needs Seamanship. Learn Seamanship first."),
    (
        figure(talents=["Spear Thrower"]),
        "prerequisite",
        "Spear Thrower needs Pole Weapons or Thrown Weapons. Learn one of them first.",
    ),
    (
        figure(dx=13, talents=["Bow", "Two Weapons"]),
        "prerequisite",
        "Two Weapons needs a talent for a one-handed weapon. Learn one first.",
    ),
    (
        figure(dx=13, talents=["Weapon Mastery"]),
        "prerequisite",
        "Weapon Mastery is bought for one weapon. Choose the weapon.",
    ),
    (
        figure(dx=13, talents=[mastery("Bola")]),
        "prerequisite",
        "Weapon Mastery (Bola) needs a weapon that is swung or thrust, which Bola is not. Learn it for another weapon.",
    ),
    (
        figure(dx=13, talents=[mastery("Club")]),
        "prerequisite",
        "Weapon Mastery (Club) needs a talent that covers Club, and there is none. Learn it for another weapon.",
    ),
    (
        figure(packs=LEGACY, spells=["Staff"]),
        "prerequisite",
        "Staff is only for a Wizard. Change the character's type.",
    ),
    (
        figure(packs=LEGACY, talents=[{"name": "Missile Weapons", "level": 4}]),
        "prerequisite",
        "Missile Weapons 4 goes no higher than level 3. Forget a level.",
    ),
    (
        figure(
            packs=LEGACY,
            dx=14,
            iq=13,
            talents=["Sword", "Ax/Mace", talent("Weapon Expertise", "Sword"), mastery("Ax/Mace")],
        ),
        "prerequisite",
        "Weapon Mastery (Ax/Mace) needs Weapon Expertise (Ax/Mace). Learn Weapon Expertise (Ax/Mace) first.",
    ),
    (
        figure(ready("Battle Axe")),
        "too_weak",
        "Battle Axe needs ST 15, and ST is 12, so it cannot be used. Gain 3 ST, or ready a lighter weapon.",
    ),
    (
        figure(ready("Halberd"), packs=LEGACY),
        "too_weak",
        "Halberd needs ST 13, and ST is 12, so it is used at a penalty. Gain 1 ST, or ready a lighter weapon.",
    ),
    (figure(ready("Spear", hands=2), ready("Torch")), "hands", "Spear and Torch take 3 hands. Put something away."),
    (
        figure(carried("Broadsword", quality=["fine", "balanced"]), starting=True, iq=8),
        "money",
        "This is $600 more than the $1,000 that a new character has. Return something.",
    ),
    (
        figure(carried("Cloth", enchantment={"hits": 6})),
        "enchantment_limit",
        "Cloth is enchanted to +6 in all, and the limit is +5. Weaken it.",
    ),
    (
        figure(carried("Golem"), carried("Golem", place="stored")),
        "field_limit",
        "One figure can keep up only 1 Golem. Give up 1.",
    ),
    (
        figure(carried("Cloth", place="worn"), carried("Leather", place="ready")),
        "armour",
        "Cloth and Leather are worn at once, and only one suit can be. Take off 1.",
    ),
    (figure(money=-40), "money", "The purse is $40 in debt. Sell something, or earn it back."),
    (figure(carried("Halbard")), "unknown", f"These rules have no item called Halbard. {KEPT} Did you mean Halberd?"),
    (
        figure(packs=CLASSIC, type="necromancer"),
        "unknown",
        f"These rules have no character type called Necromancer. {KEPT}",
    ),
]


@pytest.mark.parametrize(("someone", "code", "message"), CASES, ids=[message[:40] for *_, message in CASES])
def test_a_problem_says_what_is_wrong_and_how_to_mend_it(someone, code, message):
    assert [(each.code, each.message) for each in derive(someone).problems] == [(code, message)]


def test_every_code_has_a_case():
    assert {code for _, code, _ in CASES} == set(get_args(ProblemCode))


def test_a_creature_has_no_build_to_check_and_uses_what_it_holds():
    ogre = sheet(ready("Mace"), type="creature", iq=2, talents=["Captain"], starting=True, st=40)
    assert (ogre.problems, strike(ogre)) == ([], (12, "2d-1"))


def test_legacy_checks_memory_only_at_the_start():
    learned = {"packs": LEGACY, "iq": 8, "spells": ["Blur", "Image", "Light"]}
    assert [[each.code for each in sheet(**learned, starting=new).problems] for new in (True, False)] == [
        ["memory"],
        [],
    ]


def test_enchantment_doubles_in_price_with_each_step():
    assert sheet(carried("Dagger", enchantment={"dx": 2, "damage": 3})).equipment[0].price == 16_010
