import pytest

from rules.changes.passing import switch_off
from rules.errors import Refused
from rules.fight import harm, roster, turns
from rules.fight.state import ITSELF
from tests.rules.fight.ring import MISS, Ring, caster, person, swordsman
from tests.rules.figures import carried, worn


def chain(**fields):
    """A necromancer keeps up a Lich, which keeps up a Skeleton Lord, which keeps up a Skeleton Warrior."""
    ring = Ring(mage=caster("Summon Lich", **fields), wolf="wolf")
    ring.cast("mage", "summon-lich")
    ring.cast(ring.named("Lich"), "summon-skeleton-lord")
    ring.cast(ring.named("Skeleton Lord"), "summon-skeleton-warrior")
    return ring


def test_the_order_of_action_follows_adjdx_as_it_changes():
    ring = Ring(brand=swordsman(worn("Leather"), dx=15), wolf="wolf", bear="bear", mage=caster("Blur", dx=9))

    assert [each.id for each in turns.in_order(ring.arena)] == ["wolf", "brand", "bear", "mage"]
    ring.do(harm.wound, "wolf", 5)
    ring.do(harm.wound, "bear", 30)
    assert [each.id for each in turns.in_order(ring.arena)] == ["brand", "wolf", "mage", "bear"]


def test_a_tactician_adds_to_the_initiative():
    ring = Ring(brand=person(talents=["Tactics"]), wolf="wolf")

    assert ring.do(turns.roll_initiative, party=3, foes=3) == "The party wins the initiative, 4 to 3."
    assert ring.do(turns.roll_initiative, party=3, foes=5) == "The foes win the initiative, 5 to 4."


def test_two_taps_on_one_turn_pass_only_one():
    ring = Ring(wolf="wolf")
    ring.do(turns.next_turn, 1)

    with pytest.raises(Refused, match="already turn 2"):
        ring.do(turns.next_turn, 1)


def test_a_timed_spell_runs_out():
    ring, seen = Ring(mage=caster("Clumsiness"), wolf="wolf"), []
    ring.cast("mage", "clumsiness", "wolf", st=2)

    for _ in range(4):
        seen.append(turns.dx_for_order(ring.arena.fighter("wolf").sheet).total)
        ring.next_turn()

    assert seen == [10, 10, 10, 14]


def test_a_spell_on_a_friend_is_paid_for_by_its_caster_and_ends_with_them():
    ring = Ring(mage=caster("Blur"), brand=swordsman(), wolf="wolf")
    ring.cast("mage", "blur", "brand")
    ring.next_turn(2)

    assert (ring.st("mage"), ring.st("brand"), ring.aim("wolf", "brand").plan.target.total) == (9, 12, 10)
    assert "Brand is no longer under Blur" in ring.do(harm.wound, "mage", 8)
    assert ring.aim("wolf", "brand").plan.target.total == 14


def test_each_in_a_chain_of_summonings_pays_its_own_upkeep():
    ring = chain()

    ring.next_turn()

    left = {each.name: ring.st(each.id) for each in ring.arena.present if each.side == "party"}
    assert left == {"Mage": 12 - 4 - 2, "Lich": 24 - 3 - 1, "Skeleton Lord": 20 - 1 - 1, "Skeleton Warrior": 11}


def test_a_failed_summoning_brings_nobody():
    ring = Ring(mage=caster("Summon Lich"))

    ring.cast("mage", "summon-lich", total=MISS)

    assert (ring.present, ring.st("mage")) == (["Mage"], 11)


def test_when_one_goes_all_that_it_keeps_up_goes_and_nobody_pays_for_it():
    ring = chain()

    ring.do(harm.wound, ring.named("Lich"), 24)
    ring.next_turn()

    assert (ring.present, ring.st("mage")) == (["Mage", "Wolf"], 8)


def test_so_it_does_when_the_upkeep_cannot_be_paid():
    ring = chain(st=6)

    ring.next_turn()

    assert (ring.present, ring.st("mage")) == (["Mage", "Wolf"], 2)


def test_or_when_the_caster_lets_the_spell_go():
    ring = chain()
    (spell,) = ring["mage"].body.state.active_spells

    ring.do(roster.change_sheet, "mage", switch_off(ring["mage"].body, ring.arena.ruleset, spell.handle))

    assert ring.present == ["Mage", "Wolf"]


def test_or_when_the_fight_ends():
    ring = chain()

    ring.do(turns.end_fight)

    assert (ring.present, ring["mage"].body.state.active_spells) == (["Mage", "Wolf"], ())


def test_a_spirit_jar_pays_only_while_it_is_in_range():
    ring = Ring(mage=caster("Blur", equipment=[carried("Spirit Jar")]))
    assert list(ring.aim("mage", "mage", "spell:blur").plan.sources) == ["spirit-jar"]

    ring.do(roster.toggle_range, "mage", "spirit-jar")

    assert ring.aim("mage", "mage", "spell:blur").plan.sources == {}
    assert ring["mage"].body.possessions[0].place == "carried"


def test_a_golem_out_of_range_does_nothing():
    ring = Ring(golem="golem", brand=swordsman())

    ring.do(roster.toggle_range, "golem", ITSELF)

    with pytest.raises(Refused, match="out of range of its maker"):
        ring.strike("golem", "brand")
    ring.do(roster.toggle_range, "golem", ITSELF)
    assert "Brand takes 2 hits" in ring.strike("golem", "brand", damage=2)


def test_a_troll_heals_each_turn():
    ring = Ring(troll="troll")
    ring.do(harm.wound, "troll", 2)

    ring.next_turn(3)

    assert ring.st("troll") == 30


@pytest.mark.parametrize(
    ("spell", "posture", "acts"), [("Sleep", "prone", False), ("Freeze", "standing", False), ("Trip", "prone", True)]
)
def test_a_spell_can_stop_a_foe(spell, posture, acts):
    ring = Ring(mage=caster(spell), wolf="wolf")

    ring.cast("mage", spell.lower(), "wolf")
    ring.next_turn()

    assert (ring["wolf"].posture, turns.can_act(ring.arena, ring["wolf"])) == (posture, acts)
    assert (f"Wolf is under {spell}, and cannot act." in ring.aim("wolf", "mage").plan.warnings) != acts


def test_sleep_is_wasted_on_st_20():
    ring = Ring(mage=caster("Sleep"), gargoyle="gargoyle")

    assert (
        "Sleep works only under ST 20, so not on Gargoyle." in ring.aim("mage", "gargoyle", "spell:sleep").plan.warnings
    )
    assert "Gargoyle is too strong for it." in ring.cast("mage", "sleep", "gargoyle")
    assert turns.can_act(ring.arena, ring["gargoyle"])


def test_the_log_tells_of_fatigue_and_healing_as_it_does_of_hits_and_counts_only_what_changed():
    ring = Ring(brand=swordsman())
    steps = [(harm.wound, 2), (harm.tire, 3), (harm.tire, -5), (harm.tire, -1), (harm.heal, 5), (harm.heal, 1)]

    assert [ring.do(step, "brand", amount) for step, amount in steps] == [
        "Brand takes 2 hits, and has ST 10 left.",
        "Brand takes 3 fatigue.",
        "Brand recovers 3 fatigue.",
        "Brand recovers no fatigue.",
        "Brand heals 2 hits.",
        "Brand has no wounds to heal.",
    ]
