from decimal import Decimal

import pytest

from rules.changes import build, career, gear, health
from rules.changes.undo import undone
from rules.errors import Refused
from tests.rules.figures import (
    after,
    carried,
    figure,
)


def undo_first(start, first, second):
    middle = after(start, *first)
    return undone(after(middle, *second), start, middle)


def test_what_was_done_since_still_counts():
    assert undo_first(figure(), (health.take_wounds, 5), (health.take_wounds, 2)).state.wounds == 2


def test_undoing_a_purchase_with_xp_refunds_it():
    mended = undo_first(figure(xp=300), (build.step_attribute, "dx", 1), (career.earn_xp, 10))
    assert (mended.build.dx, mended.state.xp, mended.build.xp_spent) == (12, 310, 0)


def test_undoing_a_wound_that_is_partly_healed_stops_at_whole():
    assert undo_first(figure(), (health.take_wounds, 5), (health.receive_first_aid, "physicker")) == figure()


def test_a_forgotten_talent_returns_to_its_place():
    mended = undo_first(
        figure(talents=["Sword", "Bow"]), (build.forget_talent, "sword||1"), (build.learn_talent, "shield")
    )
    assert [ref.name for ref in mended.build.talents] == ["Sword", "Bow", "Shield"]


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ((career.earn_xp, 250), (build.step_attribute, "st", 1), "the XP has been spent"),
        ((career.earn_money, Decimal(80)), (gear.buy_item, "broadsword"), "the money has been spent"),
        ((build.rename, "Ada"), (build.rename, "Bea"), "changed again since"),
        ((gear.step_quantity, "torch", 4), (gear.step_quantity, "torch", -5), "changed again since"),
    ],
)
def test_an_undo_that_would_spoil_a_later_change_says_why_not(first, second, message):
    with pytest.raises(Refused, match=message):
        undo_first(figure(carried("Torch")), first, second)
