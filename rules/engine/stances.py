"""Stage 4: adjDX for each way of holding each weapon, and the conditions that read it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules import describe
from rules.engine.body import Body
from rules.engine.effects import Acting
from rules.engine.kit import Held, fits_one_hand, hands_taken
from rules.engine.mind import Learned
from rules.numbers import Number
from rules.schema.effects import Effect
from rules.schema.values import MELEE, Mode
from rules.text import listed

ROLL_DICE = 3


@dataclass(slots=True)
class Stance:
    """One way to attack, as it would be once readied."""

    held: Held | None
    """None for bare hands."""
    mode: Mode
    ready: bool
    usable: bool
    skilled: bool
    base: Number
    """adjDX before any effect on attacks."""
    gate: Number
    """adjDX as conditions read it: with the effects that do not themselves depend on adjDX."""


def read_stances(body: Body, general: Number) -> list[Stance]:
    """Bare hands come last."""
    stances = [_stance(body, general, held, mode) for held in body.at_hand for mode in _modes(body, held)]
    stances.append(Stance(None, "one-handed", not body.ready, True, True, general, general))
    for stance in stances:
        if steady := [acting for acting in body.effects["attack_dx"] if acting.effect.min_dx is None]:
            stance.gate = body.apply(stance.base.copy(), on_attack(body, steady, stance))
    return stances


def on_attack(body: Body, effects: list[Acting], stance: Stance) -> list[Acting]:
    """Those of the effects that hold for this attack."""
    return [
        acting
        for acting in effects
        if is_for(body, acting, stance) and not hindrance(body, acting.effect, stance.gate.total)
    ]


def on_figure(body: Body, effects: list[Acting], stances: list[Stance], general: Number) -> list[Acting]:
    """Those of the effects that hold with what is in hand now."""

    def holds(acting: Acting) -> bool:
        effect = acting.effect
        if effect.using == "shield":
            gates = [general] if any(held.item.kind == "shield" for held in body.ready) else []
        elif effect.names_a_weapon:
            gates = [each.gate for each in stances if each.ready and each.usable and is_for(body, acting, each)]
        else:
            gates = [general]
        return any(not hindrance(body, effect, gate.total) for gate in gates)

    return [acting for acting in effects if holds(acting)]


def hindrance(body: Body, effect: Effect, adj_dx: int) -> Held | bool:
    """The armour that keeps an effect dormant; else whether too low a DX does."""
    for suit in body.armour:
        too_heavy = effect.max_armour is not None and suit.item.stops > effect.max_armour
        if too_heavy or (effect.not_in_metal and suit.item.metal):
            return suit
    return effect.min_dx is not None and min(body.dx, adj_dx) < effect.min_dx


def is_for(body: Body, acting: Acting, stance: Stance) -> bool:
    """Whether an effect names this way of attacking, whatever its other conditions."""
    effect, held = acting.effect, stance.held
    if held is None:
        return effect.using == "bare hands" or not effect.names_a_weapon
    if effect.using == "bare hands" or (effect.using == "shield" and held.item.kind != "shield"):
        return False
    if effect.using == "chosen weapon" and not (acting.talent and _is_chosen(body, acting.talent, held, stance.mode)):
        return False
    return (
        (not effect.modes or stance.mode in effect.modes)
        and (not effect.weapons or held.ref.item_id in effect.weapons)
        and (
            not effect.weapon_talents or not set(effect.weapon_talents).isdisjoint(body.ruleset.talents_for(held.item))
        )
    )


def _is_chosen(body: Body, talent: Learned, held: Held, mode: Mode) -> bool:
    choice = talent.ref.choice
    if not choice or mode not in MELEE:
        return False
    if talent.entry.choice == "weapon talent":
        talents = body.ruleset.talents
        lesser = chosen.includes if (chosen := talents.get(choice.id)) else ()
        return any(each == choice.id or each in lesser for each in body.ruleset.talents_for(held.item))
    if not (weapon := body.mind.weapon(choice.id)):
        return False
    mastered = talent.ref.hands if weapon.has_two_grips else weapon.hands
    # A giant who swings a halberd in one hand is still using the halberd's own technique.
    grip = (2 if mode == "two-handed" else 1) if held.item.has_two_grips else held.item.hands
    return grip == mastered and (
        held.ref.item_id == choice.id
        or any(
            group.hands == grip and choice.id in group.weapons and held.ref.item_id in group.weapons
            for group in body.ruleset.options.mastery_groups.values()
        )
    )


def _modes(body: Body, held: Held) -> Iterator[Mode]:
    if held.item.hands == 2 and fits_one_hand(held.item, body.st, body.ruleset):
        yield "one-handed"
    yield from held.item.modes


def _stance(body: Body, general: Number, held: Held, mode: Mode) -> Stance:
    item, options = held.item, body.ruleset.options
    hands = 2 if mode == "two-handed" or (mode not in MELEE and item.hands == 2) else 1
    is_ready = held.place == "ready"
    in_hand = _in_hand_with(body, held, hands)
    unchanged = [each for each in in_hand if each.item.dx] == [each for each in body.ready if each.item.dx]
    number = general.copy() if unchanged else body.adj_dx(in_hand)

    skilled = body.is_skilled_with(item)
    if not skilled:
        number.add(f"Without {listed(describe.skills_for(item, body.ruleset), 'or') or 'skill'}", options.no_talent_dx)
    short = max(item.st - body.st, 0)
    if not options.strict_weapon_st:
        number.add(f"{short} short of ST {item.st}", short * options.weak_dx_per_point)
    for quality in held.qualities:
        number.add(quality.name, quality.dx)
    if item.kind == "weapon":
        number.add("Enchantment", held.ref.enchantment.dx)

    as_held = is_ready and (mode not in MELEE or hands == hands_taken(held, body.st, body.ruleset))
    return Stance(held, mode, as_held, not (short and options.strict_weapon_st), skilled, number, number)


def _in_hand_with(body: Body, held: Held, hands: int) -> list[Held]:
    if hands == 2:
        return [held]
    if held.place == "ready":
        return body.ready
    # It takes the place of its like: a weapon leaves the shield in the other hand, and a shield the weapon.
    return [held, *(other for other in body.ready if other.guards != held.guards)]
