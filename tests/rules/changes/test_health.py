import pytest

from rules.changes import health
from rules.changes.blows import take_blow
from rules.engine.derive import derive
from rules.errors import Refused
from tests.rules.figures import (
    LEGACY,
    after,
    do,
    figure,
    ready,
    worn,
)


def test_healing_stops_at_whole():
    assert do(figure(wounds=2), health.take_wounds, -5) == (figure(), "Healed 2 hits")


def test_a_change_past_a_limit_is_refused_when_it_is_checked():
    with pytest.raises(Refused, match=r"state\.wounds"):
        after(figure(wounds=100_000), health.take_wounds, 1)


@pytest.mark.parametrize(("facing", "wounds"), [("front", 2), ("rear", 4), (None, 6)])
def test_a_blow_is_lessened_by_what_guards_that_side(facing, wounds):
    assert (
        after(figure(worn("Leather"), ready("Large Shield"), talents=["Shield"]), take_blow, 6, facing).state.wounds
        == wounds
    )


def test_first_aid_helps_each_wound_once():
    treated = after(figure(wounds=6), health.receive_first_aid, "physicker")
    with pytest.raises(Refused, match="only fresh wounds"):
        do(treated, health.receive_first_aid, "master-physicker")
    assert after(after(treated, health.take_wounds, 1), health.receive_first_aid, "master-physicker").state.wounds == 4


def test_a_point_of_mana_is_refilled_for_five_fatigue():
    wizard = after(figure(packs=LEGACY, type="wizard", spells=["Staff", "Staff II"], mana=4), health.spend_mana, 9)
    refilled = after(wizard, health.refill_mana)
    assert (derive(refilled).mana.left.total, refilled.state.fatigue) == (1, 5)


def test_a_disease_leaves_with_the_last_point_won_back():
    ill = after(figure(), health.catch_disease, "the-shakes", 9)
    assert derive(ill).dx.total == 11
    assert do(ill, health.step_disease, "the-shakes", -1) == (figure(), "Recovered from The Shakes")
