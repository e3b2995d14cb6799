import pytest

from rules.changes import supplies
from rules.engine.derive import derive
from rules.errors import Refused
from tests.rules.figures import (
    after,
    carried,
    do,
    figure,
    places,
)


def test_arrows_are_counted_singly_across_sheaves():
    archer = after(figure(carried("Arrows", quantity=2)), supplies.step_supply, "arrows", -21)
    assert (archer.possessions[0].quantity, derive(archer).equipment[0].left) == (1, 19)


def test_a_potion_is_used_up_and_does_its_work():
    patient = figure(carried("Healing Potion"), carried("Speed Potion"), wounds=3)
    patient = after(after(patient, supplies.drink, "healing-potion"), supplies.drink, "speed-potion")
    assert (patient.state.wounds, derive(patient).ma.total) == (2, 20)
    with pytest.raises(Refused, match="none left"):
        do(patient, supplies.drink, "healing-potion")


def test_dropping_the_pack_keeps_arms_and_arrows_and_picking_up_restores_it():
    traveller = figure(carried("Backpack"), carried("Longbow"), carried("Arrows"))
    light = after(traveller, supplies.drop_pack)
    assert [place for _, place in places(light)] == ["dropped", "carried", "carried"]
    assert after(light, supplies.pick_up) == traveller


def test_thrown_weapons_can_be_gathered_into_their_stack_again():
    skirmisher = figure(carried("Javelin", quantity=3))
    thrown = after(after(skirmisher, supplies.drop_one, "javelin"), supplies.drop_one, "javelin")
    assert [(ref.place, ref.quantity) for ref in thrown.possessions] == [("carried", 1), ("dropped", 2)]
    assert after(thrown, supplies.pick_up) == skirmisher
