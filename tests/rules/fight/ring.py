"""A fight with no database, whose dice are given by the test."""

from rules.creatures import figure_of
from rules.fight import roster, turns
from rules.fight.arena import Arena
from rules.fight.blow import Setting
from rules.fight.options import attack_with, likely_action
from rules.fight.state import Combatant, Fight
from rules.fight.strike import Order, aim_order, strike
from rules.rolls.plan import Choices
from rules.rolls.throwing import Dice
from rules.ruleset import get_ruleset
from tests.rules.figures import HOUSE, figure, mastery, ready

PACKS = [*HOUSE, "smoke"]
HIT, MISS = 6, 16


def person(*equipment, packs=PACKS, **fields):
    return figure(*equipment, packs=packs, **fields)


def swordsman(*equipment, **fields):
    return person(ready("Broadsword"), *equipment, **{"talents": ["Sword", "Shield"]} | fields)


def hammerer(**fields):
    talents = ["Pick/Hammer", mastery("Pole Hammer")]
    return person(ready("Pole Hammer"), **{"st": 14, "dx": 13, "talents": talents} | fields)


def caster(*spells, equipment=(), **fields):
    return person(*equipment, **{"type": "necromancer", "st": 12, "dx": 13, "iq": 15, "spells": spells} | fields)


class Ring:
    """In its first turn. A figure joins the party as a character, and a creature's id joins the foes."""

    def __init__(self, packs=PACKS, **everyone):
        self.arena, self._throws = Arena(Fight(), get_ruleset(packs), Dice(self._throw)), 0
        for key, each in everyone.items():
            if isinstance(each, str):
                body = figure_of(self.arena.ruleset.creatures[each], self.arena.ruleset)
                roster.join(self.arena, Combatant(id=key, name=key.title(), side="foes", figure=body, shown="seen"))
            else:
                roster.join(self.arena, Combatant(id=key, name=key.title(), side="party", figure=each, character=key))
        self.next_turn()

    def _throw(self, count):
        """Ones and twos by turns, so that initiative is never tied for good."""
        self._throws += 1
        return [1 + self._throws % 2] * count

    def __getitem__(self, key):
        return self.arena.find(key)

    def named(self, name):
        return next(each.id for each in self.arena.fight.combatants if each.name == name)

    @property
    def present(self):
        return [each.name for each in self.arena.present]

    def st(self, key):
        return self.arena.fighter(key).sheet.current_st.total

    def do(self, step, *arguments, **dice):
        """What the GM is told."""
        self.arena.sentences.clear()
        self.arena.dice.typed = dice
        step(self.arena, *arguments)
        turns.tidy_up(self.arena)
        return " ".join(each.for_gm for each in self.arena.sentences)

    @property
    def players_hear(self):
        return " ".join(each.for_players for each in self.arena.sentences if each.for_players)

    def next_turn(self, times=1):
        return " ".join(self.do(turns.next_turn, self.arena.fight.turn) for _ in range(times))

    def order(self, attacker, target="", weapon="", facing="front", charge="", crossed=None, hits=None, **choices):
        fighter = self.arena.fighter(attacker)
        if weapon.startswith(("spell:", "attack:")):
            what = weapon
        else:
            what = attack_with(fighter, weapon) if weapon else likely_action(fighter)
        return Order(attacker, what, target, Setting(facing, charge, choices=Choices(**choices)), crossed or {}, hits)

    def aim(self, *arguments, **options):
        return aim_order(self.arena, self.order(*arguments, **options))

    def strike(self, *arguments, total=HIT, **options):
        dice = {name: options.pop(name) for name in ("damage", "save", "die") if name in options}
        return self.do(strike, self.order(*arguments, **options), total=total, **dice)

    def cast(self, key, spell_id, target="", **options):
        return self.strike(key, target, f"spell:{spell_id}", **options)
