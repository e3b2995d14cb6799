import pytest

from rules.fight import smoke
from rules.ruleset import get_ruleset
from tests.rules.fight.ring import MISS, PACKS, Ring, caster, person, swordsman
from tests.rules.figures import carried


def with_a_cloud(**everyone):
    ring = Ring(**everyone)
    ring.do(smoke.make_cloud)
    return ring, ring.arena.fight.clouds[0].id


def test_a_cloud_spreads_on_its_third_turn_and_is_gone_after_its_sixth():
    ring, cloud = with_a_cloud(mage=caster("Fireball"), wolf="wolf")
    penalties = []

    for _ in range(7):
        blow = ring.aim("mage", "wolf", "spell:fireball", crossed={cloud: (1, smoke.SOURCE, 4)})
        penalties.append(blow.plan.target.total - 13)
        ring.next_turn()

    assert penalties == [-2, -2, -4, -4, -4, -4, 0]


def test_staying_in_the_source_tires_and_spoils_attacks_both_ways():
    ring, cloud = with_a_cloud(brand=swordsman(), wolf="wolf")
    ring.do(smoke.toggle_inside, cloud, "wolf")

    assert [ring.aim(*pair).plan.target.total for pair in (("brand", "wolf"), ("wolf", "brand"))] == [10, 12]
    ring.next_turn(8)
    assert (ring.st("brand"), ring["wolf"].body.state.fatigue) == (12, 6)


@pytest.mark.parametrize(("save", "st"), [(12, 12), (13, 11)])
def test_passing_through_tires_whoever_fails_a_roll_against_dx(save, st):
    ring, cloud = with_a_cloud(brand=swordsman())

    ring.do(smoke.pass_through, cloud, "brand", save=save)

    assert ring.st("brand") == st


def test_smoke_that_a_house_rule_makes_harmless_tells_of_no_fatigue():
    ring, cloud = with_a_cloud(brand=swordsman())
    ring.arena.ruleset = get_ruleset(PACKS, {"rules": {"smoke": {"figures": {"fatigue": {"value": 0}}}}})

    told = ring.do(smoke.pass_through, cloud, "brand", save=13)

    assert told == "Brand passes through Cloud 1."
    assert ring.st("brand") == 12


def test_a_drinker_who_moves_is_not_tired_and_starts_the_count_again():
    ring = Ring(brand=swordsman(carried("Smoke Potion")))
    ring.do(smoke.use_potion, "brand", "smoke-potion", "drink")
    cloud, seen = ring.arena.fight.clouds[0].id, []

    for moves in (False, False, True, False, False):
        if moves:
            ring.do(smoke.move_with_drinker, cloud)
        ring.next_turn()
        seen.append((ring.st("brand"), smoke.has_edge(ring.arena.fight.clouds[0], ring.arena.ruleset)))

    assert seen == [(11, False), (10, True), (10, False), (9, False), (8, True)]
    assert smoke.potions(ring["brand"].body, ring.arena.ruleset) == []


@pytest.mark.parametrize(("total", "inside"), [(6, ("wolf",)), (MISS, ())])
def test_a_bomb_is_used_up_and_makes_its_cloud_hit_or_miss(total, inside):
    ring = Ring(brand=person(carried("Smoke Bomb")), wolf="wolf")

    ring.strike("brand", "wolf", "Smoke Bomb", total=total)

    assert [(each.turns_left, each.inside) for each in ring.arena.fight.clouds] == [(6, inside)]
    assert [ref.quantity for ref in ring["brand"].body.possessions] == [0]
