"""What a roll leaves behind: a broken weapon, and spells to keep up."""

import pytest

from rules.changes import career, gear, passing
from rules.engine.derive import derive
from rules.errors import Refused
from rules.figure import ruleset_of
from rules.rolls.outcome import resolve
from rules.rolls.plan import Choices, plan_roll
from tests.rules.figures import LEGACY, after, attack, carried, do, figure, ready, reminders

STAFF = carried("Wizard's Staff") | {"id": "staff"}


def rolled(someone, what, total, **choices):
    ruleset, sheet, chosen = ruleset_of(someone), derive(someone), Choices(**choices)
    plan = plan_roll(someone, ruleset, sheet, what, chosen)
    return resolve(someone, ruleset, sheet, plan, chosen, total, lambda dice: dice).change.figure


def wizard(*equipment):
    spells = ["Staff", "Staff II", "Blur", "Summon Wolf"]
    return figure(*equipment, packs=LEGACY, type="wizard", spells=spells, mana=2)


def test_a_broken_weapon_is_useless_and_worthless_until_it_is_mended():
    broken = rolled(figure(ready("Rapier"), talents=["Sword"]), "attack:rapier:one-handed", 18)
    in_hand = after(broken, gear.move_item, "rapier", "ready")

    assert (attack(derive(in_hand)).usable, attack(derive(in_hand)).label) == (False, "Rapier (broken)")
    assert gear.resale_price(in_hand.possessions[0], ruleset_of(in_hand)) == 0
    assert attack(derive(after(in_hand, gear.edit_item, "rapier", broken=False))).usable


def test_a_spell_cast_from_mana_is_kept_up_from_mana_and_then_from_st():
    blurred = rolled(wizard(STAFF), "spell:blur", 10, source="mana", on_self=True)
    once = do(blurred, passing.next_turn)
    twice = do(once.figure, passing.next_turn)
    assert (once.words, twice.words) == ("A turn passed; paid 1 mana of upkeep", "A turn passed; paid 1 ST of upkeep")


def test_mana_cannot_be_drawn_from_a_staff_that_is_elsewhere():
    staffless = wizard(STAFF | {"place": "stored"})
    state = rolled(staffless, "spell:blur", 10, source="mana").state
    assert (state.mana_spent, state.fatigue) == (0, 1)
    assert reminders(derive(staffless))["Staff"].startswith("No Wizard's Staff or Wand is at hand.")


def test_spells_on_others_are_each_paid_for_and_do_nothing_for_the_caster():
    caster = wizard(STAFF)
    for what in ("spell:blur", "spell:summon-wolf", "spell:summon-wolf"):
        caster = rolled(caster, what, 10)

    assert derive(caster).foe_dx.front.total == 0
    assert do(caster, passing.next_turn).words == "A turn passed; paid 3 ST of upkeep"
    one_wolf_fewer = after(caster, passing.switch_off, "summon-wolf|elsewhere")
    assert do(one_wolf_fewer, passing.next_turn).words == "A turn passed; paid 2 ST of upkeep"


def test_fine_armour_that_is_found_was_made_for_someone_else():
    assert derive(after(figure(st=16), gear.find_item, "fine-plate")).hits_stopped.side.total == 5


def test_an_earlier_build_cannot_be_restored_to_dodge_the_cost_of_revival():
    alive = figure()
    revived = after(after(alive, career.set_status, "dead"), career.revive, {"st": 2, "dx": 3})
    with pytest.raises(Refused, match="before a revival"):
        do(revived, career.restore_build, alive, 1)
