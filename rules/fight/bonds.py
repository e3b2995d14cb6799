"""Spells that one combatant keeps on another, and summoned beings, which go when their upkeep does."""

from functools import partial

from rules.changes.base import appended, without
from rules.changes.health import cure_diseases
from rules.changes.passing import can_be_on_oneself, cures_disease, switch_off, switch_on
from rules.creatures import figure_of
from rules.fight.arena import Arena, Private
from rules.fight.harm import knock_down
from rules.fight.roster import join, numbered_copy, tell_change
from rules.fight.state import MAX_LINKS, Bond, Combatant
from rules.figure import ActiveSpell, new_key
from rules.schema.entries import Spell
from rules.schema.values import Attribute


def kept_up(combatant: Combatant | None, spell_id: str) -> int:
    """How many castings of a spell it pays for on others."""
    active = combatant.body.state.active_spells if combatant else ()
    return sum(each.level for each in active if each.id == spell_id and each.elsewhere)


def take_effect(
    arena: Arena, caster_key: str, spell: Spell, target_key: str, level: int, attribute: Attribute, paid: bool
) -> None:
    """Let a spell that has worked act on somebody other than its caster, or bring its creature."""
    caster = arena.who(caster_key)
    if creature := arena.ruleset.creatures.get(spell.summons):
        figure = figure_of(creature, arena.ruleset)
        shown = "known" if caster.side == "party" and caster.shown == "known" else caster.shown
        being = join(arena, numbered_copy(arena, figure, caster.side, shown).but(acted=True, summoned=True))
        arena.say(being, " appears")
        _bind(arena, spell, caster_key, being.id, summoned=True, paid=paid)
    elif target_key and arena.fighter(target_key).shrugs_off(spell):
        arena.say(arena.who(target_key), " is too strong for it")
    elif target_key and cures_disease(spell, arena.ruleset):
        tell_change(arena, arena.who(target_key), arena.apply(target_key, cure_diseases))
    elif target_key:
        _put_on(arena, caster_key, spell, target_key, level, attribute, paid)


def _put_on(
    arena: Arena, caster_key: str, spell: Spell, target_key: str, level: int, attribute: Attribute, paid: bool
) -> None:
    if can_be_on_oneself(spell):
        arena.apply(target_key, partial(switch_on, spell_id=spell.id, level=level, attribute=attribute))
        target = arena.who(target_key)
        arena.say(target, " is under ", Private(spell.name, target, "a spell"))
        if paid:
            _bind(arena, spell, caster_key, target_key, summoned=False, paid=True)
    if spell.fells and arena.who(target_key).posture != "prone":
        knock_down(arena, target_key)


def end_broken(arena: Arena) -> None:
    """Ends each bond that has lost its caster, its upkeep or its target, and so on down a chain of summonings."""
    while bond := next((each for each in reversed(arena.fight.bonds) if _is_broken(arena, each)), None):
        end(arena, bond)


def end(arena: Arena, bond: Bond) -> None:
    arena.fight = arena.fight.but(bonds=without(arena.fight.bonds, bond))
    caster, target = arena.find(bond.caster), arena.find(bond.target)
    spell = ActiveSpell(id=bond.spell, name=bond.name)
    if caster and bond.paid and kept_up(caster, bond.spell) > _paid_for(arena, bond):
        arena.change(caster.id, figure=switch_off(caster.body, arena.ruleset, spell.but(elsewhere=True).handle).figure)
        if caster.shown == "known":
            arena.say(caster, f" no longer keeps up {bond.name}")
    if not target or (target.gone and bond.summoned):
        return
    if bond.summoned:
        arena.change(target.id, gone=True)
        arena.say(target, " vanishes")
    elif _is_under(target, bond):
        arena.change(target.id, figure=switch_off(target.body, arena.ruleset, spell.handle).figure)
        arena.say(target, " is no longer under ", Private(bond.name, target, "that spell"))


def _bind(arena: Arena, spell: Spell, caster: str, target: str, summoned: bool, paid: bool) -> None:
    bond = Bond(
        id=new_key(), name=spell.name, spell=spell.id, caster=caster, target=target, summoned=summoned, paid=paid
    )
    arena.fight = arena.fight.but(bonds=appended(arena.fight.bonds, bond, MAX_LINKS, "spells kept up"))


def _is_broken(arena: Arena, bond: Bond) -> bool:
    caster, target = arena.find(bond.caster), arena.find(bond.target)
    if not caster or not target or caster.gone or target.gone or arena.fighter(caster.id).is_out:
        return True
    if arena.fighter(target.id).sheet.condition == "dead" or not (bond.summoned or _is_under(target, bond)):
        return True
    return bond.paid and kept_up(caster, bond.spell) < _paid_for(arena, bond)


def _paid_for(arena: Arena, like: Bond) -> int:
    return sum(each.paid and (each.caster, each.spell) == (like.caster, like.spell) for each in arena.fight.bonds)


def _is_under(target: Combatant, bond: Bond) -> bool:
    return any(each.id == bond.spell and not each.elsewhere for each in target.body.state.active_spells)
