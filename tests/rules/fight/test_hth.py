import pytest

from rules.errors import Refused
from rules.fight import harm, hth
from tests.rules.fight.ring import Ring, hammerer, swordsman
from tests.rules.figures import places


@pytest.mark.parametrize(
    ("dx", "facing", "die", "posture", "wolf_st"),
    [
        (12, "front", 4, "hth", 10),
        (13, "front", 4, "standing", 10),
        (13, "side", 4, "hth", 10),
        (13, "front", 5, "standing", 6),
        (16, "front", 3, "standing", 10),
        (16, "front", 6, "standing", 5),
    ],
)
def test_a_master_adds_to_the_die_from_the_front(dx, facing, die, posture, wolf_st):
    ring = Ring(hild=hammerer(dx=dx), wolf="wolf")

    ring.do(hth.start, "wolf", "hild", facing, die=die, damage=2)

    assert (ring["hild"].posture, ring.st("wolf")) == (posture, wolf_st)


def test_there_is_no_free_hit_to_the_rear():
    ring = Ring(hild=hammerer(), wolf="wolf")

    ring.do(hth.start, "wolf", "hild", "rear", die=6)

    assert (ring["hild"].posture, ring.st("wolf")) == ("hth", 10)


def test_weapons_drop_and_a_carrier_exposes_without_a_wound():
    ring = Ring(brand=swordsman(), demon="winged-shadow-demon")

    ring.do(hth.start, "demon", "brand", "front", die=1)

    assert places(ring["brand"].body) == [("Broadsword", "dropped")]
    assert [each.how for each in ring.arena.fight.exposures] == ["HTH with Demon"]
    assert ring.aim("brand", "demon").plan.target.total == 12 + 4 - 1


def test_an_impaled_charger_waits_a_turn():
    ring = Ring(hild=hammerer(), bear="bear")
    ring.strike("hild", "bear", charge="braced", damage=2)

    with pytest.raises(Refused, match="cannot start HTH until the next turn"):
        ring.do(hth.start, "bear", "hild", "front")
    ring.next_turn()
    assert "on the ground in HTH" in ring.do(hth.start, "bear", "hild", "front", die=1)


@pytest.mark.parametrize(("key", "die", "free"), [("wolf", 3, True), ("wolf", 4, False), ("brand", 2, False)])
def test_breaking_free_is_easier_for_the_nimbler(key, die, free):
    ring = Ring(brand=swordsman(), wolf="wolf")
    ring.do(hth.start, "wolf", "brand", "front", die=1)

    ring.do(hth.break_free, key, die=die)

    assert {each.posture for each in ring.arena.present} == ({"standing", "prone"} if free else {"hth"})


def test_it_ends_when_the_foe_goes_limp():
    ring = Ring(brand=swordsman(), wolf="wolf")
    ring.do(hth.start, "wolf", "brand", "front", die=1)

    ring.do(harm.wound, "wolf", 10)

    assert ring["brand"].posture == "prone"
