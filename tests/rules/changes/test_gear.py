from decimal import Decimal

import pytest

from rules.changes import gear
from rules.errors import Refused
from rules.figure import ruleset_of
from tests.rules.figures import (
    after,
    carried,
    do,
    figure,
    places,
    ready,
    worn,
)


def test_buying_pays_stacks_and_selling_pays_back():
    shopper = after(after(figure(money=10), gear.buy_item, "torch"), gear.buy_item, "torch")
    (torches,) = shopper.possessions
    assert (torches.quantity, shopper.state.money, gear.resale_price(torches, ruleset_of(shopper))) == (
        2,
        8,
        Decimal("0.5"),
    )
    sold = after(shopper, gear.sell_item, torches.key, 2, Decimal("0.5"))
    assert (sold.possessions, sold.state.money) == ((), 9)


def test_what_cannot_be_afforded_in_play_is_refused():
    with pytest.raises(Refused, match=r"Plate costs \$500, and there is \$10"):
        do(figure(money=10), gear.buy_item, "plate")


def test_new_armour_goes_on_unless_it_is_told_where_to_go():
    assert do(figure(worn("Cloth")), gear.add_item, "leather").words == "Gained Leather, put it on and put away Cloth"
    assert places(after(figure(worn("Cloth")), gear.add_item, "leather", place="stored")) == [
        ("Cloth", "worn"),
        ("Leather", "stored"),
    ]


def test_readying_a_two_handed_weapon_slings_the_shield():
    soldier = figure(ready("Rapier"), ready("Small Shield"), carried("Longbow"))
    assert places(after(soldier, gear.move_item, "longbow", "ready")) == [
        ("Rapier", "carried"),
        ("Small Shield", "worn"),
        ("Longbow", "ready"),
    ]


def test_a_change_of_sword_keeps_the_shield():
    soldier = figure(ready("Rapier"), ready("Small Shield"), carried("Mace"))
    assert do(soldier, gear.move_item, "mace", "ready").words == "Readied Mace and put away Rapier"


def test_a_second_hand_on_the_spear_slings_the_shield():
    assert (
        do(figure(ready("Spear"), ready("Small Shield")), gear.change_grip, "spear", 2).words
        == "Took Spear in both hands and slung Small Shield"
    )


def test_one_dagger_of_a_stack_goes_to_the_hand():
    drawn = after(figure(carried("Dagger", quantity=3)), gear.move_item, "dagger", "ready")
    assert [(ref.place, ref.quantity) for ref in drawn.possessions] == [("ready", 1), ("carried", 2)]
