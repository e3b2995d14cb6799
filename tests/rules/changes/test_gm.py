from decimal import Decimal

import pytest

from rules.changes import career, gm
from rules.engine.derive import derive
from rules.errors import Refused
from tests.rules.figures import after, attack, do, figure, lines, ready, sick, strike


def test_a_waived_requirement_is_no_problem_and_the_talent_works():
    hopeful = figure(st=13, talents=["Warrior"])
    assert derive(hopeful).hits_stopped.side.total == 0

    sheet = derive(after(hopeful, gm.waive, "prerequisite", "Warrior", "Old soldier", "alice"))

    assert (sheet.problems, sheet.hits_stopped.side.total) == ([], 1)
    assert [(each.problem.subject, each.reason, each.by) for each in sheet.waived] == [
        ("Warrior", "Old soldier", "alice")
    ]


def test_a_waived_talent_still_sleeps_when_disease_takes_what_it_had():
    excused = after(figure(st=13, talents=["Warrior"]), gm.waive, "prerequisite", "Warrior", "Old soldier", "")
    chilled, shaky = (figure(diseases=sick(name, 1)).state.diseases for name in ("Creeping Chills", "The Shakes"))

    assert derive(excused.with_state(diseases=chilled)).talents[0].note == "ST is down to 12; it returns at ST 13."
    assert not derive(excused.with_state(diseases=shaky)).talents[0].dormant


def test_a_waived_weapon_is_used_at_the_editions_penalty():
    weakling = figure(ready("Broadsword"), st=10, talents=["Sword"])
    assert not attack(derive(weakling)).usable

    sheet = derive(after(weakling, gm.waive, "too_weak", "Broadsword", "An heirloom", ""))

    assert (attack(sheet).usable, strike(sheet)) == (True, (10, "2d-1"))


def test_only_a_problem_that_is_there_can_be_waived_and_ending_the_waiver_brings_it_back():
    with pytest.raises(Refused, match="no longer on the sheet"):
        do(figure(), gm.waive, "memory", "Memory", "Why not", "")
    excused = after(figure(starting=True), gm.waive, "attribute_points", "Attributes", "A prodigy", "")
    ended = after(excused, gm.end_waiver, "attribute_points", "Attributes")
    assert [each.code for each in derive(ended).problems] == ["attribute_points"]


def test_a_head_start_and_the_tables_own_points_are_lines_of_the_budget():
    rules = {"options": {"extra_starting_points": 2, "starting_money": 300}}
    started = after(figure(starting=True, house_rules=rules), gm.give_head_start, 3, Decimal(50), 100)

    sheet = derive(started)

    assert lines(sheet.budget.points)[:3] == [("A new Human", 32), ("House rules", 2), ("Head start", 3)]
    assert (sheet.budget.points.total, sheet.budget.money.amount, sheet.xp) == (1, 350, 100)


@pytest.mark.parametrize("purse", [0, 40, 5000])
def test_reopening_and_finishing_again_changes_nothing(purse):
    veteran = figure(ready("Broadsword"), st=14, money=purse)
    opened = after(veteran, gm.reopen)

    assert (derive(opened).problems, derive(opened).budget.money.amount) == ([], purse)
    assert after(opened, career.finish).state.money == purse


def test_an_award_says_what_it_gave():
    changed = do(figure(money=5), gm.award, 120, Decimal("20.5"), 2, "The barrow")
    state = changed.figure.state
    assert (state.xp, state.money, state.wounds) == (120, Decimal("25.5"), 2)
    assert changed.words == "Earned 120 XP, gained $20.50 and took 2 hits: The barrow"


def test_money_awarded_before_a_character_is_finished_is_still_there_afterwards():
    paid = after(figure(iq=8, starting=True), gm.award, 0, Decimal(200), 0)
    assert after(paid, career.finish).state.money == 1200


@pytest.mark.parametrize(("xp", "money", "message"), [(-1, 0, "has only 0 XP"), (0, -6, r"has only \$5")])
def test_an_award_cannot_take_more_than_there_is(xp, money, message):
    with pytest.raises(Refused, match=message):
        do(figure(money=5), gm.award, xp, Decimal(money), 0)
