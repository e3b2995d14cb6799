"""What follows from hits: knockdown, unconsciousness and death, XP for whoever dealt them, and exposure to disease."""

from functools import partial

from rules.changes.base import appended
from rules.changes.health import take_fatigue, take_hits
from rules.fight.arena import Arena, Private
from rules.fight.blow import Blow
from rules.fight.state import MAX_LINKS, Combatant, Exposure
from rules.figure import new_key
from rules.rolls.plan import Choices
from rules.rule_parameters import rule_parameters
from rules.sheet import Condition, Sheet
from rules.text import counted


def wound(arena: Arena, key: str, hits: int, by: str = "", told: bool = True) -> None:
    """Give hits, with nothing stopped, and all that follows from them.

    `by` is the attacker, if there is one. Without `told`, the number would give a secret weapon away.
    """
    victim, before = arena.who(key), arena.fighter(key).sheet
    was_held = arena.fighter(key).held_by
    arena.apply(key, partial(take_hits, amount=hits))
    left = arena.fighter(key).sheet.current_st.total
    takes = f" takes {counted(hits, 'hit')}"
    seen = takes if victim.shown == "known" and told else " is hurt"
    arena.say(victim, Private(f"{takes}, and has ST {left} left", None, seen))
    if was_held and not (arena.fighter(key).held_by or arena.fighter(key).is_out):
        arena.say(victim, " comes to")
    give_way(arena, key, before.condition)
    if by and arena.who(by).side != victim.side and before.condition != "dead":
        earn(arena, by, "hit", hits)
        if arena.fighter(key).sheet.condition == "dead":
            earn(arena, by, "kill", before.dx.total)
    if by:
        expose(arena, key, by, "a wound")


def take_damage(arena: Arena, key: str, blow: Blow, damage: int, by: str) -> None:
    """Give whatever gets through of so much damage."""
    hits = blow.hits_from(damage)
    arena.workings.append((f"Hits on {arena.who(key).name}", hits))
    if hits.total:
        wound(arena, key, hits.total, by=by)
    else:
        arena.say(arena.who(key), " is unhurt")


def follow_wound(arena: Arena, by: str, key: str, blow: Blow, hits: int) -> None:
    """Let a natural attack that has got through do the rest: poison, fell or feed."""
    if not (natural := blow.attack and blow.attack.natural):
        return
    if (venom := blow.venom) and arena.fighter(key).sheet.condition != "dead":
        if saves(arena, key, "st", Choices(dice=venom.save.dice), "against venom"):
            arena.say(arena.who(key), " shrugs off the venom")
        elif more := venom.hits(arena.dice.roll("venom", venom.dice) if venom.dice else 0):
            arena.say(arena.who(key), " is poisoned")
            wound(arena, key, more, by=by)
    if natural.knocks_down and arena.who(key).posture != "prone":
        knock_down(arena, key, " is knocked down")
    if natural.feeds and arena.who(by).body.state.wounds:
        heal(arena, by, hits)


def saves(arena: Arena, key: str, what: str, choices: Choices, title: str) -> bool:
    """Roll a save for a combatant, and tell whether it was made."""
    plan = arena.fighter(key).plan(what, choices)
    return arena.saves(key, title, plan.target, plan.trial)


def tire(arena: Arena, key: str, amount: int, why: str = "") -> None:
    """Give fatigue, or take it away with a negative amount."""
    who, before = arena.who(key), arena.fighter(key).sheet.condition
    arena.apply(key, partial(take_fatigue, amount=amount))
    if amount > 0:
        arena.say(who, Private(f" takes {amount} fatigue{why}", who, " tires"))
    else:
        recovered = who.body.state.fatigue - arena.who(key).body.state.fatigue
        arena.say(who, Private(f" recovers {recovered or 'no'} fatigue", who, " rests"))
    note_collapse(arena, key, before)


def heal(arena: Arena, key: str, hits: int) -> None:
    patient = arena.who(key)
    arena.apply(key, partial(take_hits, amount=-hits))
    healed = patient.body.state.wounds - arena.who(key).body.state.wounds
    words = f" heals {counted(healed, 'hit')}" if healed else " has no wounds to heal"
    arena.say(patient, Private(words, patient, " looks better"))


def knock_down(arena: Arena, key: str, words: str = " falls") -> None:
    """One who falls before acting loses the action."""
    if (victim := arena.who(key)).posture != "hth":
        arena.change(key, posture="prone", acted=True, guard="")
        arena.say(victim, words)


def note_collapse(arena: Arena, key: str, before: Condition) -> bool:
    """Whether it is out of the fight now."""
    victim, fighter = arena.who(key), arena.fighter(key)
    if fighter.is_out and fighter.sheet.condition != before:
        arena.change(key, posture="prone", guard="", hth_with="")
        dead = " is dying" if victim.character and not victim.companion else " is dead"  # A player confirms a death.
        arena.say(victim, dead if fighter.sheet.condition == "dead" else " falls unconscious")
    return fighter.is_out


def earn(arena: Arena, key: str, deed: str, times: int) -> None:
    earner = arena.who(key)
    if earner.character and not earner.companion and (figures := rule_parameters(arena.ruleset, "fight-experience")):
        arena.change(key, earned_xp=earner.earned_xp + figures.whole(deed, 0, 1000) * times)


def expose(arena: Arena, key: str, carrier_key: str, how: str) -> None:
    """Once for each disease in a fight, and only the GM hears of it."""
    victim, carrier = arena.who(key), arena.who(carrier_key)
    nature, own = carrier.body.build.nature, victim.body.build.nature
    immune = {each.handle for each in own.carries} if own else set()
    for disease in nature.carries if nature else ():
        noted = ((each.victim, each.disease, each.strength) for each in arena.fight.exposures)
        if disease.handle in immune or (key, disease.handle, disease.strength) in noted:
            continue
        exposure = Exposure(
            id=new_key(),
            name=disease.name,
            disease=disease.handle,
            strength=disease.strength,
            victim=key,
            how=f"{how} from {carrier.name}" if how != "HTH" else f"HTH with {carrier.name}",
        )
        arena.fight = arena.fight.but(exposures=appended(arena.fight.exposures, exposure, MAX_LINKS, "exposures"))
        arena.whisper(f"{victim.name} is exposed to {disease.name} {disease.strength}")


def how_it_looks(who: Combatant, sheet: Sheet) -> str:
    """As much as can be told of its ST by looking."""
    left, whole = sheet.current_st.total - who.feigned_fatigue, sheet.st.total
    return "unhurt" if left >= whole else "hurt" if 2 * left > whole else "badly hurt"


def give_way(arena: Arena, key: str, before: Condition) -> None:
    """Let a combatant that was just hurt collapse, fall or be shaken."""
    if note_collapse(arena, key, before):
        return
    victim, fighter = arena.who(key), arena.fighter(key)
    this_turn = fighter.but(victim.body.state.turn_hits, fighter.posture, fighter.guard).sheet.condition
    if this_turn == "knocked down" and arena.terrain:  # Even one who is down already loses the action.
        arena.change(key, felled_on=arena.fight.turn, acted=True, is_rising=False)
    if this_turn == "knocked down" and victim.posture in ("standing", "kneeling", "flying"):
        knock_down(arena, key, " is knocked down")
    elif fighter.sheet.condition != "well" and before == "well":
        arena.say(victim, " is shaken")
