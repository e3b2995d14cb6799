"""Duels fought through the tracker's own steps, with seeded dice or with every fall of them."""

from collections import defaultdict
from random import Random

import numpy as np

from rules.changes.gear import move_item
from rules.fight import roster, turns
from rules.fight.arena import Arena
from rules.fight.options import likely_action
from rules.fight.state import Combatant, Fight
from rules.fight.strike import Order, aim_order, strike
from rules.figure import ruleset_of
from rules.rolls.dice import SUCCESSES, ways
from rules.rolls.plan import attack_named
from rules.rolls.throwing import Dice

OTHER = {"a": "b", "b": "a"}


def spar(a, b, luck: Random):
    """The winner, and the turns that it took."""
    dice = Dice(lambda count: [luck.randint(1, 6) for _ in range(count)])
    arena = Arena(_begun(a, b), ruleset_of(a), dice)
    while True:
        turns.next_turn(arena, arena.fight.turn)
        while key := _next_to_act(arena):
            for order in _act(arena, key):
                strike(arena, order)
            if arena.fighter(OTHER[key]).is_out:
                return key, arena.fight.turn


def exhaust(a, b):
    """The chance that `a` wins and the mean turns, from every state that the tracker can reach."""
    ruleset, fights = ruleset_of(a), [_begun(a, b)]
    places, links, wins, new_turns = {_essence(fights[0]): 0}, defaultdict(float), defaultdict(float), []
    for place, fight in enumerate(fights):
        key = _next_to_act(_arena(fight, ruleset)) if fight.turn else None
        new_turns.append(not key)
        for chance, after in _actions(fight, ruleset, key) if key else _openings(fight, ruleset):
            if key and _arena(after, ruleset).fighter(OTHER[key]).is_out:
                wins[place] += chance * (key == "a")
                continue
            if (essence := _essence(after)) not in places:
                places[essence] = len(fights)
                fights.append(after)
            links[place, places[essence]] += chance
    matrix = np.eye(len(fights))
    for link, chance in links.items():
        matrix[link] -= chance
    return tuple(np.linalg.solve(matrix, [(wins[place], is_new) for place, is_new in enumerate(new_turns)])[0])


def _begun(a, b):
    sides = (("a", a, "party"), ("b", b, "foes"))
    return Fight(combatants=tuple(Combatant(id=key, name=key, side=side, figure=body) for key, body, side in sides))


def _arena(fight, ruleset, **typed):
    luck = Random(0)  # Only the initiative is left to it, and that decides nothing here.
    return Arena(fight, ruleset, Dice(lambda count: [luck.randint(1, 6) for _ in range(count)], typed))


def _next_to_act(arena):
    return next((each.id for each in turns.in_order(arena) if not each.acted), None)


def _act(arena, key):
    """Stands up or picks up a weapon if need be. Otherwise it gives the blows to be struck."""
    who, fighter = arena.who(key), arena.fighter(key)
    dropped = [ref.key for ref in who.body.possessions if ref.place == "dropped" and not ref.broken]
    if who.posture == "prone":
        roster.set_posture(arena, key, "standing")
    elif dropped:
        roster.change_sheet(arena, key, move_item(arena.who(key).body, arena.ruleset, dropped[0], "ready"))
        roster.pass_turn(arena, key)
    else:
        what = likely_action(fighter)
        return [Order(key, what, OTHER[key])] * attack_named(fighter.sheet, what).count
    return []


def _openings(fight, ruleset):
    for tie_die in (1, 6):
        turns.next_turn(arena := _arena(fight, ruleset), fight.turn)
        arena.change("a", tie_die=tie_die)
        arena.change("b", tie_die=3)
        yield 0.5, arena.fight


def _actions(fight, ruleset, key):
    orders = _act(arena := _arena(fight, ruleset), key)
    found = [(1.0, arena.fight)]
    for order in orders:
        found = [(chance * then, after) for chance, now in found for then, after in _blows(now, ruleset, order)]
    return found


def _blows(fight, ruleset, order):
    """One roll to hit stands for all of its grade."""
    plan, grades = aim_order(_arena(fight, ruleset), order).plan, defaultdict(dict)
    for total, count in ways(plan.trial.dice).items():
        grades[plan.trial.grade(total, ruleset.options)][total] = count / 6**plan.trial.dice
    for grade, totals in grades.items():
        dice = plan.damage.dice if grade in SUCCESSES else 0
        for damage, count in ways(dice).items():
            strike(arena := _arena(fight, ruleset, total=min(totals), damage=damage), order)
            yield sum(totals.values()) * count / 6**dice, arena.fight


def _essence(fight):
    """All that the tracker will read again."""
    is_between_turns = all(each.acted for each in fight.combatants)
    return tuple(
        (
            each.body.state.wounds,
            tuple((ref.place, ref.broken) for ref in each.body.possessions),
            (each.posture, each.acted, each.body.state.recent_hits),
            is_between_turns or (each.acted_on_hits, each.body.state.turn_hits),
            any(other.acted for other in fight.combatants) or each.tie_die,
        )
        for each in fight.combatants
    )
