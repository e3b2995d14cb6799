from decimal import Decimal

import pytest

from rules.changes import build, career, health
from rules.engine.derive import derive
from rules.errors import Refused
from tests.rules.figures import (
    CLASSIC,
    HOUSE,
    LEGACY,
    after,
    around,
    do,
    figure,
    mastery,
    ready,
    worn,
)


def test_finishing_puts_what_was_not_spent_in_the_purse():
    finished, words = do(figure(ready("Broadsword"), worn("Leather"), iq=8, money=50, starting=True), career.finish)
    assert (finished.in_play, finished.state.money, words) == (True, 820, "Finished, with $820 in the purse")


def test_restoring_a_build_settles_its_xp_and_leaves_the_rest():
    young = figure(xp=300)
    old = after(after(young, build.step_attribute, "st", 1), health.take_wounds, 2)
    restored, words = do(old, career.restore_build, young, 4)
    assert (restored.build, restored.state.xp, restored.state.wounds) == (young.build, 300, 2)
    assert words == "Restored the build of revision 4: ST 13 → 12; XP 50 → 300"


def test_a_dearer_build_cannot_be_restored_without_the_xp():
    with pytest.raises(Refused, match="costs 250 XP more"):
        do(figure(), career.restore_build, figure(st=13, xp_spent=250), 2)


@pytest.mark.parametrize(("packs", "st_left"), [(CLASSIC, 1), (LEGACY, 0)])
def test_the_revived_wake_unconscious_and_five_points_poorer(packs, st_left):
    revived = after(figure(packs=packs, status="dead", wounds=20), career.revive, {"st": 2, "iq": 3})
    assert (revived.build.total, revived.state.status) == (31, "active")
    assert (derive(revived).current_st.total, derive(revived).condition) == (st_left, "unconscious")


@pytest.mark.parametrize(
    ("status", "losses", "message"),
    [
        ("active", {"st": 5}, "Only the dead"),
        ("dead", {"st": 4}, "takes 5 attribute points"),
        ("dead", {"dx": 5}, "at least 1 point"),
    ],
)
def test_revival_has_its_terms(status, losses, message):
    with pytest.raises(Refused, match=message):
        do(figure(status=status, dx=5), career.revive, losses)


def test_a_switch_of_packs_drops_nothing_and_switching_back_restores_it():
    master = figure(ready("Cutlass"), dx=14, st=14, talents=["Sword", "Warrior", mastery("Cutlass")])
    switched = after(master, career.switch_packs, LEGACY)
    assert [each.message.partition(" It is kept")[0] for each in derive(switched).problems] == [
        "These rules have no talent called Warrior.",
        "These rules have a different talent called Weapon Mastery, and not this one.",
    ]
    assert after(switched, career.switch_packs, HOUSE) == master


def test_a_name_that_meant_nothing_starts_to_work_under_packs_that_know_it():
    assert around(derive(after(figure(talents=["Toughness"]), career.switch_packs, LEGACY)).hits_stopped) == (1, 1, 1)


def test_no_more_can_be_spent_than_there_is():
    with pytest.raises(Refused, match=r"only \$5 in the purse"):
        do(figure(money=5), career.earn_money, Decimal(-6))
