"""Stage 5: each attack's adjDX and damage, with the effects that depend on adjDX."""

from dataclasses import replace

from rules import describe
from rules.damage import Damage
from rules.engine.body import Body
from rules.engine.effects import strongest
from rules.engine.kit import Held
from rules.engine.stances import ROLL_DICE, Stance, on_attack
from rules.numbers import DamageLine, sum_damage
from rules.schema.entries import Item
from rules.schema.options import Options
from rules.schema.values import MELEE, Mode
from rules.sheet import Attack
from rules.text import listed

BARE_HANDS = "Bare hands"


def bare_hand_damage(st: int, options: Options) -> Damage:
    """By the ST table alone, with no talent or claw."""
    for band in options.bare_hands:
        if st <= band.up_to_st:
            return band.damage
    last = options.bare_hands[-1]
    return last.damage + Damage(dice=-((last.up_to_st - st) // options.bare_hands_st_per_die))


def attack_of(body: Body, stance: Stance) -> Attack:
    held = stance.held
    adj_dx = body.apply(stance.base.copy(), on_attack(body, body.effects["attack_dx"], stance))
    lines = _damage_lines(body, stance)
    damage = sum_damage(lines)
    dice = ROLL_DICE + (0 if stance.skilled else body.ruleset.options.no_talent_dice)
    return Attack(
        weapon=held.item.name if held else BARE_HANDS,
        label=held.label if held else BARE_HANDS,
        item=held.ref.key if held else "",
        mode=stance.mode,
        ready=stance.ready,
        usable=stance.usable,
        adj_dx=adj_dx,
        dice=dice,
        damage=damage if lines else "special",
        damage_lines=lines,
        charge_damage=_charge(body, held.item, stance.mode, damage) if held and lines else None,
        ignores_armour=held.item.ignores_armour if held else 0,
        notes=_notes(body, stance, held.item, adj_dx.total, dice) if held else [],
    )


def _damage_lines(body: Body, stance: Stance) -> list[DamageLine]:
    held = stance.held
    if held and held.item.damage is None:
        return []
    lines = _weapon_lines(body, held.item, stance.mode) if held else [_by_st(body)]
    bonuses = _weapon_bonuses(body, held) if held else []
    for acting in strongest(on_attack(body, body.effects["damage"], stance), body.st, body.iq):
        effect, times = acting.effect, acting.times(body.st, body.iq)
        dice = effect.set_dice or effect.add_dice or Damage(plus=effect.add or 0)
        line = DamageLine(acting.source, Damage(dice.dice * times, dice.plus * times))
        if effect.set_dice:
            lines = [line]
        else:
            bonuses.append(line)
    return lines + bonuses


def _by_st(body: Body) -> DamageLine:
    return DamageLine(f"{BARE_HANDS} at ST {body.st}", bare_hand_damage(body.st, body.ruleset.options))


def _listed_damage(item: Item, mode: Mode) -> Damage:
    return (item.two_handed_damage if mode == "two-handed" else None) or item.damage or Damage()


def _weapon_part(body: Body, item: Item, mode: Mode) -> Damage | None:
    """What a weapon adds to bare hands, where damage goes by ST."""
    options = body.ruleset.options
    if not options.damage_by_st or mode in ("missile", "rush") or not (item.st or item.weapon_part):
        return None
    if item.weapon_part:
        return item.weapon_part + _listed_damage(item, mode) - _listed_damage(item, "one-handed")
    return _listed_damage(item, mode) - bare_hand_damage(item.st, options)


def _weapon_lines(body: Body, item: Item, mode: Mode) -> list[DamageLine]:
    listed_damage = _listed_damage(item, mode)
    if listed_damage.on_bare_hands:
        return [_by_st(body), DamageLine(item.name, Damage(plus=listed_damage.plus))]
    if part := _weapon_part(body, item, mode):
        return [_by_st(body), DamageLine(item.name, part)]
    return [DamageLine(item.name, listed_damage)]


def _weapon_bonuses(body: Body, held: Held) -> list[DamageLine]:
    options, item = body.ruleset.options, held.item
    bonuses = [(quality.name, quality.damage) for quality in held.qualities]
    if item.kind == "weapon":
        bonuses.append(("Enchantment", held.ref.enchantment.damage))
    if (short := item.st - body.st) > 0 and not options.strict_weapon_st:
        bonuses.append((f"{short} short of ST {item.st}", -(short // options.weak_points_per_damage)))
    return [DamageLine(source, Damage(plus=amount)) for source, amount in bonuses if amount]


def _charge(body: Body, item: Item, mode: Mode, damage: Damage) -> Damage | None:
    charge = body.ruleset.options.charges.get(item.charge or "")
    if not charge or mode not in MELEE:
        return None
    if part := _weapon_part(body, item, mode):
        return damage + part
    return replace(damage + charge.add, times=charge.multiply)


def _notes(body: Body, stance: Stance, item: Item, adj_dx: int, dice: int) -> list[str]:
    notes = []
    if not stance.usable:
        notes.append(f"Too heavy to use: it needs ST {item.st}")
    if dice != ROLL_DICE:
        notes.append(f"{dice} dice to hit without {listed(describe.skills_for(item, body.ruleset), 'or')}")
    if item.ignores_armour:
        notes.append(f"Ignores up to {item.ignores_armour} hits of armour")
    if reached := [rate for rate in item.rates if rate.adj_dx <= max(adj_dx, 0)]:
        notes.append(describe.rate_of_fire(max(reached, key=lambda rate: rate.adj_dx)))
    if item.reminder:
        notes.append(item.reminder.rstrip("."))
    return notes
