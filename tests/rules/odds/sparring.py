"""A duel fought out with seeded dice, through the tracker's own steps. It knows nothing of the chain."""

from functools import partial
from random import Random

from rules.changes.gear import move_item
from rules.fight import roster, turns
from rules.fight.arena import Arena, Dice
from rules.fight.options import actions, likely_action
from rules.fight.state import Combatant, Fight
from rules.fight.strike import Order, strike
from rules.rolls.plan import attack_named

OTHER = {"a": "b", "b": "a"}


def spar(a, b, ruleset, luck: Random):
    """The winner, and the turns that it took."""
    arena = Arena(Fight(), ruleset, Dice(lambda count: sum(luck.randint(1, 6) for _ in range(count))))
    for key, body, side in (("a", a, "party"), ("b", b, "foes")):
        roster.join(arena, Combatant(id=key, name=key, side=side, figure=body))
    while True:
        turns.next_turn(arena, arena.fight.turn)
        for key in [each.id for each in turns.in_order(arena)]:
            if not arena.who(key).acted:
                _act(arena, key)
            if arena.fighter(OTHER[key]).is_out:
                return key, arena.fight.turn


def _act(arena, key):
    who, fighter = arena.who(key), arena.fighter(key)
    dropped = [ref.key for ref in who.body.possessions if ref.place == "dropped" and not ref.broken]
    if who.posture == "prone":
        roster.set_posture(arena, key, "standing")
    elif dropped:
        roster.change_sheet(arena, key, partial(move_item, key=dropped[0], place="ready"))
        roster.pass_turn(arena, key)
    else:
        what = likely_action(fighter, actions(fighter))
        for _ in range(attack_named(fighter.sheet, what).count):
            strike(arena, Order(key, what, OTHER[key]))
