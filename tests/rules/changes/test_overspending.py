"""What is wrong with a new character stays wrong after Finish, until it is mended or waived."""

import pytest

from rules.changes import build, career, gm
from rules.engine.derive import derive
from tests.rules.figures import LEGACY, after, carried, figure, mastery, ready

CRAMMED = ["Sword", "Shield", "Bow", "Running", "Pole Weapons"]


def over(someone):
    return {each.code: each.excess for each in derive(someone).problems}


def finished(*equipment, iq=8, **fields):
    return after(figure(*equipment, starting=True, iq=iq, **fields), career.finish)


def test_points_and_money_stay_until_each_is_mended():
    hero = finished(carried("Fine Plate"), st=15)
    assert over(hero) == {"attribute_points": 3, "money": 4000}

    hero = after(after(hero, career.earn_money, 4000), career.edit_freely)
    assert over(after(hero, build.step_attribute, "dx", -1)) == {"attribute_points": 2}
    assert over(after(after(hero, build.set_attributes, {"st": 12}), career.finish)) == {}


def test_a_point_bought_with_xp_neither_mends_nor_adds_and_nor_does_undoing_it():
    hero = finished(st=15, xp=1000)
    once = after(hero, build.step_attribute, "dx", 1)
    twice = after(once, build.step_attribute, "iq", 1)

    assert over(twice) == {"attribute_points": 3}


def test_the_points_that_a_revival_takes_mend_nothing():
    hero = after(after(finished(st=15), career.set_status, "dead"), career.revive, {"st": 5})
    assert over(hero) == {"attribute_points": 3}


def test_a_mended_character_is_edited_freely_like_any_other():
    hero = after(after(finished(st=13), career.edit_freely), build.step_attribute, "st", -1)
    hero = after(after(hero, career.finish), career.edit_freely)

    assert over(after(hero, build.set_attributes, {"st": 20})) == {}


def test_legacy_memory_stays_overfull_until_something_is_forgotten():
    hero = finished(packs=LEGACY, talents=CRAMMED, xp=500)
    assert over(hero) == {"memory": 1}

    hero = after(hero, build.learn_talent, "swimming")
    assert over(hero) == {"memory": 1}
    assert over(after(hero, build.forget_talent, "shield||1")) == {}


def test_a_draft_build_that_is_restored_in_play_brings_its_problem_back():
    greedy = figure(starting=True, iq=8, st=21)
    assert over(after(finished(), career.restore_build, greedy, 1)) == {"attribute_points": 9}


@pytest.mark.parametrize("st", [12, 14])
def test_reopening_and_finishing_again_forgives_nothing_and_blames_nothing(st):
    hero = finished(packs=LEGACY, st=st, talents=CRAMMED[:-1], xp=5000)
    grown = after(after(hero, build.step_attribute, "dx", 1), build.learn_talent, "pole-weapons")

    reopened = after(grown, gm.reopen)

    assert over(reopened) == over(after(reopened, career.finish)) == over(hero)


def test_a_waived_requirement_covers_no_lower_attribute_and_the_talent_stops_working():
    excused = after(figure(st=13, talents=["Warrior"], free_edit=True), gm.waive, "prerequisite", "Warrior", "Old", "")
    weaker = after(excused, build.step_attribute, "st", -1)

    assert (over(excused), derive(excused).hits_stopped.front.total) == ({}, 1)
    assert (over(weaker), derive(weaker).hits_stopped.front.total) == ({"prerequisite": 2}, 0)


def test_a_talent_waived_for_one_weapon_is_not_waived_for_another():
    hero = figure(dx=8, iq=16, talents=["Sword", mastery("Broadsword")], free_edit=True)
    excused = after(hero, gm.waive, "prerequisite", "Weapon Mastery", "A natural", "")
    assert over(excused) == {}

    (problem,) = derive(after(excused, build.learn_talent, "house-weapon-mastery", "Rapier")).problems
    assert "Rapier" in problem.message


def test_a_weapon_waived_at_one_st_is_barred_again_at_a_lower():
    excused = after(figure(ready("Broadsword"), st=11, free_edit=True), gm.waive, "too_weak", "Broadsword", "Hers", "")
    weaker = after(excused, build.step_attribute, "st", -1)

    assert [derive(each).attacks[0].usable for each in (excused, weaker)] == [True, False]
