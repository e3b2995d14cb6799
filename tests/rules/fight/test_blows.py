from fractions import Fraction

import pytest

from rules.errors import Refused
from rules.fight import harm, roster
from tests.rules.fight.ring import MISS, Ring, caster, hammerer, person, swordsman
from tests.rules.figures import LEGACY, carried, lines, mastery, ready, worn

BOTH_MASTERIES = ["Sword", "Shield", mastery("Broadsword"), "Shield Mastery"]


def test_a_pole_hammer_master_goes_through_a_gargoyles_hide():
    ring = Ring(hild=hammerer(), gargoyle="gargoyle")

    told = ring.strike("hild", "gargoyle", damage=4)

    assert told == (
        "Hild attacks Gargoyle with Pole Hammer, two-handed: hit. "
        "Gargoyle takes 5 hits, and has ST 15 left. Gargoyle is shaken."
    )
    assert [amount for _, amount in lines(ring.arena.workings[-1][1])] == [6, -3, 2]


@pytest.mark.parametrize(("facing", "adj_dx", "stopped"), [("front", 10, 3), ("side", 16, 0), ("rear", 18, 0)])
def test_both_masteries_guard_the_front_alone(facing, adj_dx, stopped):
    ring = Ring(brand=swordsman(ready("Small Shield"), dx=13, talents=BOTH_MASTERIES), wolf="wolf")

    blow = ring.aim("wolf", "brand", facing=facing)

    assert (blow.plan.target.total, blow.stopped.total) == (adj_dx, stopped)


def test_an_arrow_from_afar_meets_only_the_shields_ordinary_hits():
    master = swordsman(ready("Small Shield"), dx=13, talents=BOTH_MASTERIES)
    ring = Ring(brand=master, archer=person(ready("Longbow"), carried("Arrows"), talents=["Bow"]))

    near, far, very_far = (ring.aim("archer", "brand", distance=hexes) for hexes in (1, 3, 12))

    assert [(each.plan.target.total, each.stopped.total) for each in (near, far, very_far)] == [
        (8, 3),
        (12, 1),
        (11, 1),
    ]


@pytest.mark.parametrize(("guard", "melee", "missile"), [("defending", 4, 3), ("dodging", 3, 4)])
def test_a_guard_adds_a_die_to_its_own_kind_of_attack_for_one_turn(guard, melee, missile):
    ring = Ring(brand=swordsman(), archer=person(ready("Longbow"), talents=["Bow"]), wolf="wolf")

    ring.do(roster.set_guard, "brand", guard)

    assert [ring.aim(key, "brand").plan.trial.dice for key in ("wolf", "archer")] == [melee, missile]
    ring.next_turn()
    assert [ring.aim(key, "brand").plan.trial.dice for key in ("wolf", "archer")] == [3, 3]


@pytest.mark.parametrize(("total", "taken"), [(3, 13), (4, 8), (5, 3), (12, 3), (13, 0)])
def test_a_critical_multiplies_the_damage_before_protection(total, taken):
    ring = Ring(brand=swordsman(), bear="bear")

    ring.strike("brand", "bear", total=total, damage=5)

    assert ring["bear"].body.state.wounds == taken


@pytest.mark.parametrize(("total", "place", "broken"), [(17, "dropped", False), (18, "dropped", True)])
def test_a_fumble_drops_or_breaks_the_weapon(total, place, broken):
    ring = Ring(brand=swordsman(), bear="bear")

    ring.strike("brand", "bear", total=total)

    assert [(ref.place, ref.broken) for ref in ring["brand"].body.possessions] == [(place, broken)]


def test_the_exact_odds_of_a_blow_add_up_and_count_criticals():
    blow = Ring(brand=swordsman(), other=person()).aim("brand", "other")

    assert sum(blow.hits_taken().values()) == 1
    assert blow.expected() == Fraction(160 + 2 * 1 + 1 * 3, 216) * 7


def test_a_heavy_pole_arm_does_half_again_in_a_charge_and_stops_a_charger():
    ring = Ring(hild=hammerer(), bear="bear")

    told = ring.strike("hild", "bear", charge="braced", damage=5)

    assert ring["bear"].body.state.wounds == (5 + 2) * 3 // 2
    assert told.endswith("Bear is stopped in the next hex, and cannot start HTH this turn.")


@pytest.mark.parametrize(("save", "posture"), [(11, "standing"), (12, "prone")])
def test_a_flyer_that_is_impaled_lands_in_a_random_hex_and_may_fall(save, posture):
    ring = Ring(hild=person(ready("Spear"), talents=["Pole Weapons"]), gargoyle="gargoyle")
    ring.do(roster.set_posture, "gargoyle", "flying")
    assert ring.aim("hild", "gargoyle").plan.target.total == 8

    told = ring.strike("hild", "gargoyle", charge="braced", damage=4, die=3, save=save)

    assert "Gargoyle comes down in the south-east hex" in told
    assert (ring["gargoyle"].posture, ring["gargoyle"].impaled) == (posture, True)


@pytest.mark.parametrize(
    ("st", "facing", "save", "ending"),
    [
        (12, "front", 14, "Wolf stays up."),
        (12, "front", 15, "Wolf falls."),
        (9, "front", 2, "Wolf stays up."),
        (4, "front", 12, "Wolf is too strong to be moved."),
        (12, "rear", 8, "Wolf stays up."),
        (12, "rear", 9, "Wolf falls."),
    ],
)
def test_a_shield_rush_is_saved_by_dx_or_from_the_rear_by_a_contest_of_st(st, facing, save, ending):
    ring = Ring(brand=person(ready("Small Shield"), st=st, talents=["Shield"]), wolf="wolf")

    assert ring.strike("brand", "wolf", "attack:rush", facing=facing, save=save).endswith(ending)
    assert ring.st("wolf") == 10


def test_hits_in_one_turn_add_up_to_a_knockdown_which_costs_the_action():
    ring = Ring(brand=swordsman(st=20), wolf="wolf")

    assert ring.do(harm.wound, "brand", 5).endswith("Brand is shaken.")
    assert ring.do(harm.wound, "brand", 3).endswith("Brand is knocked down.")
    assert (ring["brand"].posture, ring["brand"].acted) == ("prone", True)
    assert ring.aim("wolf", "brand").facing == "rear"


def test_hits_in_different_turns_do_not():
    ring = Ring(brand=swordsman(st=20), wolf="wolf")
    ring.do(harm.wound, "brand", 4)
    ring.strike("brand", "wolf", total=MISS)
    ring.next_turn()

    ring.do(harm.wound, "brand", 4)

    assert (ring["brand"].posture, ring.aim("brand", "wolf").plan.target.total) == ("standing", 12)


def test_being_shaken_spoils_the_next_action_and_no_more():
    ring = Ring(brand=swordsman(st=20), wolf="wolf")
    ring.strike("brand", "wolf", total=MISS)
    ring.do(harm.wound, "brand", 5)
    seen = []

    for _ in range(2):
        ring.next_turn()
        seen.append(ring.aim("brand", "wolf").plan.target.total)
        ring.strike("brand", "wolf", total=MISS)

    assert seen == [10, 12]


@pytest.mark.parametrize(
    ("packs", "hits", "ending"),
    [
        (["classic"], 9, "falls unconscious."),
        (["classic"], 10, "is dead."),
        (LEGACY, 10, "falls unconscious."),
        (LEGACY, 11, "is dead."),
    ],
)
def test_unconsciousness_and_death_go_by_the_edition(packs, hits, ending):
    assert Ring(packs, wolf="wolf").do(harm.wound, "wolf", hits).endswith(ending)


def test_a_character_is_only_dying_until_somebody_confirms_it():
    ring = Ring(brand=swordsman())

    assert ring.do(harm.wound, "brand", 30).endswith("Brand is dying.")
    assert ring["brand"].body.state.status == "active"


def test_the_gm_can_overrule_the_dice():
    ring = Ring(brand=swordsman(), bear="bear")

    ring.strike("brand", "bear", total=MISS, hits=4)

    assert (ring.st("bear"), lines(ring.arena.workings[-1][1])) == (26, [("As the GM rules", 4)])


def test_classic_xp_is_for_hits_dealt_killing_blows_and_st_spent():
    ring = Ring(brand=swordsman(), mage=caster("Fireball"), wolf="wolf")

    ring.cast("mage", "fireball", "wolf", st=2, damage=7)
    ring.strike("brand", "wolf", damage=7)
    ring.strike("brand", "wolf", damage=7)
    ring.strike("brand", "mage", damage=3)

    assert (ring["mage"].earned_xp, ring["brand"].earned_xp) == (4 + 2, 6 + 14)


def test_legacy_gives_none():
    ring = Ring(LEGACY, brand=swordsman(packs=LEGACY), wolf="wolf")

    ring.strike("brand", "wolf", damage=12)

    assert (ring.st("wolf"), ring["brand"].earned_xp) == (-1, 0)


def test_a_wound_from_a_carrier_is_one_exposure_of_which_only_the_gm_hears():
    ring = Ring(brand=swordsman(worn("Leather"), st=20), demon="winged-shadow-demon")

    ring.strike("demon", "brand", damage=3)
    assert ring.arena.fight.exposures == ()
    assert ring.strike("demon", "brand", damage=5).endswith("Brand is exposed to Creeping Chills 15.")
    assert "Chills" not in ring.players_hear
    ring.strike("demon", "brand", damage=5)
    assert [(each.victim, each.how) for each in ring.arena.fight.exposures] == [("brand", "a wound from Demon")]


def test_players_hear_no_more_of_a_foe_than_is_shown():
    ring, heard = Ring(brand=swordsman(), bear="bear"), []

    for shown in ("hidden", "seen", "known"):
        ring.do(roster.show, "bear", shown)
        ring.strike("brand", "bear", damage=3)
        heard.append(ring.players_hear)

    assert heard == [
        "Brand attacks something with Broadsword: hit.",
        "Brand attacks Bear with Broadsword: hit. Bear is hurt.",
        "Brand attacks Bear with Broadsword: hit. Bear takes 1 hit.",
    ]


def test_a_roll_that_the_dice_cannot_give_is_refused():
    with pytest.raises(Refused, match="3 to 18"):
        Ring(brand=swordsman(), wolf="wolf").strike("brand", "wolf", total=19)


def test_a_secret_counts_in_the_roll_but_is_neither_told_nor_kept():
    ring = Ring(brand=swordsman(), bear="bear")
    real = person(ready("Broadsword", enchantment={"dx": 1, "damage": 3}))
    ring.arena.truths = {"brand": lambda seen: seen.but(possessions=real.possessions)}
    ring.next_turn()

    ring.strike("brand", "bear", total=13, damage=3)

    assert (ring.st("bear"), ring.players_hear) == (26, "Brand attacks Bear with Broadsword: hit. Bear is hurt.")
    assert ring["brand"].body.possessions == swordsman().possessions
