import pytest

from rules.changes.magic import switch_item
from rules.changes.passing import next_turn
from rules.changes.supplies import drink
from rules.engine.derive import derive
from rules.errors import Refused
from rules.interchange import read_figure, write_figure
from rules.magic.library import built_in_magic
from rules.rolls.outcome import resolve
from rules.rolls.plan import Choices, plan_roll
from tests.rules.figures import LEGACY, after, attack, lines, mastery, strike
from tests.rules.magic.things import RULES, bearer, designed, listed


def cast(someone, total=10, **choices):
    """Its first granted spell."""
    sheet, chosen = derive(someone), Choices(**choices)
    plan = plan_roll(someone, RULES, sheet, sheet.spells[0].what, chosen)
    return resolve(someone, RULES, sheet, plan, chosen, total, lambda dice: 3 * dice)


def test_a_ring_works_while_it_is_worn_and_has_its_line():
    ring = listed("increase-st", level=2)
    assert lines(derive(bearer(ring)).st)[1:] == [("Ring of ST +2", 2)]
    assert derive(bearer(ring, place="carried")).st.total == 12


def test_like_effects_do_not_add_but_a_curse_offsets_them():
    rings = listed("increase-dx", level=2), listed("increase-dx"), listed("clumsiness")
    assert derive(bearer(*rings)).adj_dx.total == 13


def test_on_legacy_magic_lifts_adjdx_no_higher_than_14():
    assert derive(bearer(listed("increase-dx", level=5), packs=LEGACY)).adj_dx.total == 14


def test_a_sixth_item_on_one_figure_breaks_the_rule_of_five():
    six = [listed(each) for each in ("increase-st", "increase-dx", "increase-iq", "charm-1", "blur", "light")]
    assert derive(bearer(*six[:5])).problems == []
    assert [each.code for each in derive(bearer(*six)).problems] == ["enchantment_limit"]


@pytest.mark.parametrize(("entry", "target"), [("charm-2", 14), ("curse", 11)])
def test_luck_moves_what_a_roll_is_made_against(entry, target):
    someone = bearer(listed(entry))
    assert plan_roll(someone, RULES, derive(someone), "iq", Choices()).trial.target == target


def test_an_enchanted_weapon_is_still_the_one_that_was_mastered():
    sword = designed("flaming-weapon", base="broadsword", enchantment={"dx": 1, "damage": 1})
    someone = bearer(sword, place="ready", dx=13, talents=["Sword", mastery("Broadsword")])
    assert strike(derive(someone)) == (14, "2d+3")
    assert strike(derive(after(someone, switch_item, "it", True))) == (14, "2d+6")


def test_a_running_cost_is_paid_from_the_store_then_by_the_wearer_until_nothing_is_left():
    someone = after(bearer(designed("stone-flesh", stores_st=1), place="carried", st=2), switch_item, "it", True)
    seen = []
    for _ in range(3):
        someone = after(someone, next_turn)
        seen.append((someone.possessions[0].st_spent, someone.state.fatigue, derive(someone).hits_stopped.rear.total))
    assert seen == [(1, 0, 4), (1, 1, 4), (1, 1, 0)]


def test_a_rod_casts_for_a_charge_and_no_st():
    outcome = cast(bearer(listed("lightning-rod", level=3), place="carried"))
    spent = outcome.change.figure
    assert (outcome.real.damage, spent.state.fatigue, spent.possessions[0].charges_spent) == (9, 0, 1)
    with pytest.raises(Refused, match="no charges"):
        cast(spent)


def test_a_granted_spell_takes_the_bearers_st_and_no_memory():
    someone = bearer(listed("fireball"))
    assert (cast(someone, st=2).change.figure.state.fatigue, derive(someone).memory.used.total) == (2, 0)


def test_a_gem_is_used_up():
    assert cast(bearer(listed("dazzle-gem"), place="carried")).change.figure.possessions[0].quantity == 0


def test_a_spirit_casts_from_its_own_st():
    crown = designed(spirit_st=4, spirit_iq=12, spirit_spells=["fireball"])
    spent = cast(bearer(crown), st=3).change.figure
    assert (spent.state.fatigue, spent.possessions[0].spirit_spent) == (0, 3)
    with pytest.raises(Refused):
        cast(spent, st=2)


def test_a_flask_is_drunk_dose_by_dose():
    someone = bearer(designed(potion=True, heals=2, doses=2), place="carried", wounds=5)
    someone = after(after(someone, drink, "it"), drink, "it")
    assert someone.state.wounds == 1
    with pytest.raises(Refused, match="none left"):
        after(someone, drink, "it")


def test_a_potion_wears_off():
    potion = designed(potion=True, effects=[{"stat": "dx", "add": 2}], lasts=1)
    drunk = after(someone := bearer(potion), drink, "it")
    assert [derive(each).adj_dx.total for each in (someone, drunk, after(drunk, next_turn))] == [12, 14, 12]


def test_a_bomb_is_a_thrown_attack():
    grenade = attack(derive(bearer(listed("grenade"), place="carried")))
    assert (grenade.mode, str(grenade.damage)) == ("thrown", "2d")


def test_faded_magic_leaves_the_ordinary_thing():
    someone = bearer(designed("increase-st", base="broadsword", enchantment={"damage": 2}, days=3), talents=["Sword"])
    faded = derive(someone.but(possessions=(someone.possessions[0].but(days_left=0, place="ready"),)))
    assert (faded.st.total, strike(faded)) == (12, (12, "2d"))


def test_a_second_spirit_jar_from_the_library_breaks_the_field_limit():
    someone = bearer(listed("spirit-jar"), listed("spirit-jar"), place="carried", type="necromancer")
    assert [each.code for each in derive(someone).problems] == ["field_limit"]


def test_every_entry_comes_back_from_a_document_as_it_was():
    things = [listed(magic.id) for magic in built_in_magic().values() if magic.is_in(RULES)]
    someone = bearer().but(possessions=tuple(each.ref for each in things))
    assert read_figure(write_figure(someone)).possessions == someone.possessions
