from fractions import Fraction

import pytest

from rules.rolls.dice import Trial, contest
from rules.ruleset import get_ruleset

OPTIONS = {edition: get_ruleset([edition]).options for edition in ("classic", "legacy")}


@pytest.mark.parametrize("edition", OPTIONS)
@pytest.mark.parametrize(
    ("dice", "target", "total", "grade"),
    [
        (3, 0, 3, "triple"),
        (3, 0, 4, "double"),
        (3, 0, 5, "success"),
        (3, 0, 6, "failure"),
        (3, 30, 15, "success"),
        (3, 30, 16, "failure"),
        (3, 30, 17, "fumble"),
        (3, 30, 18, "disaster"),
        (4, 0, 8, "success"),
        (4, 30, 20, "failure"),
        (4, 30, 22, "fumble"),
        (4, 30, 23, "disaster"),
        (5, 0, 5, "success"),
        (5, 40, 30, "failure"),
    ],
)
def test_the_lowest_and_highest_totals_decide_by_themselves(edition, dice, target, total, grade):
    assert Trial(dice, target, graded=True).grade(total, OPTIONS[edition]) == grade


@pytest.mark.parametrize(
    ("dice", "total", "classic", "legacy"),
    [
        (4, 4, "success", "triple"),
        (4, 5, "success", "double"),
        (5, 22, "failure", "success"),
        (8, 35, "failure", "success"),
    ],
)
def test_the_editions_differ_on_four_dice_and_more(dice, total, classic, legacy):
    assert [Trial(dice, 40, graded=True).grade(total, options) for options in OPTIONS.values()] == [classic, legacy]


def test_a_plain_roll_only_succeeds_or_fails():
    assert [Trial(3, 10).grade(total, OPTIONS["legacy"]) for total in (3, 18)] == ["success", "failure"]


@pytest.mark.parametrize(
    ("trial", "chance"),
    [
        (Trial(3, 10), Fraction(1, 2)),
        (Trial(3, 2), Fraction(10, 216)),
        (Trial(3, 20), Fraction(206, 216)),
        (Trial(4, 14), Fraction(721, 1296)),
        (Trial(2, 12), Fraction(35, 36)),
        (contest(11, 14), Fraction(56, 216)),
        (contest(14, 4), Fraction(206, 216)),
        (contest(14, 20, dice=2), Fraction(26, 36)),
    ],
)
def test_chances_are_exact(trial, chance):
    assert trial.chance(OPTIONS["classic"]) == chance


def test_a_contests_automatic_results_go_by_the_bare_dice():
    assert contest(8, 20).grade(5, OPTIONS["classic"]) == "success"
    assert contest(15, 5).grade(16, OPTIONS["classic"]) == "failure"
