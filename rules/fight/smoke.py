"""Clouds of smoke: what they do to attacks and to lungs, and how they spread and clear."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Literal

from rules.changes.base import replaced, without
from rules.changes.supplies import at_hand, step_supply
from rules.engine.kit import Held
from rules.errors import Refused
from rules.fight.arena import Arena
from rules.fight.harm import tire
from rules.fight.state import MAX_CLOUDS, Cloud
from rules.figure import Figure, new_key
from rules.map.board import board_of
from rules.map.fog import tell_of_hexes
from rules.map.hexes import COMPASS
from rules.map.values import Spot
from rules.rolls.plan import Choices, plan_roll
from rules.rule_parameters import required_parameters
from rules.ruleset import Ruleset
from rules.schema.values import MAX_ATTRIBUTE

RULE = "smoke"
SOURCE = 0
"""A cloud's hexes are numbered: this, then 1 to 6 clockwise from the north."""
HEXES = ("source", *COMPASS)
Hex = Literal["source", "edge"]


def penalty(hexes: Iterable[Hex], ruleset: Ruleset) -> int:
    figures = required_parameters(ruleset, RULE)
    return sum(figures.whole(f"{each}-dx", -MAX_ATTRIBUTE, 0) for each in hexes)


def has_edge(cloud: Cloud, ruleset: Ruleset) -> bool:
    return cloud.turns_still >= required_parameters(ruleset, RULE).whole("spread-turns")


def penalty_between(arena: Arena, keys: Sequence[str], crossed: Mapping[str, Sequence[int]]) -> int:
    """`crossed` has the hexes marked in each cloud. The source counts by itself if either figure stands in it."""
    hexes: list[Hex] = []
    for cloud in (each for each in clouds_in(arena) if not (arena.terrain and each.at)):
        marked = set(crossed.get(cloud.id, ()))
        if SOURCE in marked or not {cloud.drinker, *cloud.inside}.isdisjoint(keys):
            hexes.append("source")
        if has_edge(cloud, arena.ruleset):
            hexes.extend("edge" for _ in marked - {SOURCE})
    return penalty(hexes, arena.ruleset) if hexes else 0


def penalties_by_hex(arena: Arena) -> dict[Spot, int]:
    """Return the DX that each smoky hex of the map costs an attack through it."""
    found: dict[Spot, int] = {}
    for cloud in clouds_in(arena):
        if cloud.at:
            found[cloud.at] = found.get(cloud.at, 0) + penalty(["source"], arena.ruleset)
            for spot in board_of(arena).partitions.beside(cloud.at) if has_edge(cloud, arena.ruleset) else ():
                found[spot] = found.get(spot, 0) + penalty(["edge"], arena.ruleset)
    return found


def clouds_in(arena: Arena) -> tuple[Cloud, ...]:
    """None, once the campaign has dropped the rule."""
    return arena.fight.clouds if RULE in arena.ruleset.rules else ()


def potions(figure: Figure, ruleset: Ruleset) -> list[Held]:
    return [held for held in at_hand(figure, ruleset) if held.item.rule == RULE and held.item.potion and held.left]


def make_cloud(arena: Arena, drinker: str = "", inside: Sequence[str] = (), at: Spot | None = None) -> None:
    if len(clouds := arena.fight.clouds) >= MAX_CLOUDS:
        raise Refused(f"A fight can have {MAX_CLOUDS} clouds at once.")
    names = {cloud.name for cloud in clouds}
    name = next(name for number in range(1, MAX_CLOUDS + 1) if (name := f"Cloud {number}") not in names)
    turns = required_parameters(arena.ruleset, RULE).whole("turns", 1, MAX_ATTRIBUTE)
    cloud = Cloud(id=new_key(), name=name, turns_left=turns, drinker=drinker, inside=tuple(inside), at=at)
    arena.fight = arena.fight.but(clouds=(*clouds, cloud))
    tell_of_hexes(arena, [at], f"Smoke rises for {turns} turns ({name})")


def use_potion(arena: Arena, key: str, item_key: str, way: Literal["drink", "pour"]) -> None:
    user = arena.who(key)
    held = next((held for held in potions(user.body, arena.ruleset) if held.ref.key == item_key), None)
    if not held:
        raise Refused("That potion is no longer at hand.")
    arena.apply(key, partial(step_supply, key=item_key, step=-1))
    arena.mark_acted(key)
    arena.say(user, f" {'drinks' if way == 'drink' else 'pours out'} {held.label}")
    make_cloud(arena, drinker=key if way == "drink" else "", at=user.at)


def toggle_inside(arena: Arena, cloud_id: str, key: str) -> None:
    cloud, combatant = cloud_named(arena, cloud_id), arena.who(key)
    leaves = key in cloud.inside
    others = tuple(each for each in cloud.inside if each != key)
    _change(arena, cloud, inside=others if leaves else (*others, key))
    arena.say(combatant, f" {'leaves' if leaves else 'stays in'} {cloud.name}")


def pass_through(arena: Arena, cloud_id: str, key: str) -> None:
    cloud, fighter, figures = cloud_named(arena, cloud_id), arena.fighter(key), required_parameters(arena.ruleset, RULE)
    plan = plan_roll(
        fighter.figure, arena.ruleset, fighter.sheet, "dx", Choices(dice=figures.dice_count("crossing-dice"))
    )
    arena.say(arena.who(key), f" passes through {cloud.name}")
    if arena.saves(key, "to hold a breath", plan.target, plan.trial):
        arena.say(arena.who(key), " breathes none of it")
    elif fatigue := figures.whole("fatigue", 0, MAX_ATTRIBUTE):
        tire(arena, key, fatigue, " from smoke")


def move_with_drinker(arena: Arena, cloud_id: str) -> None:
    cloud = cloud_named(arena, cloud_id)
    _change(arena, cloud, moved=True, turns_still=0, inside=())
    arena.say(arena.who(cloud.drinker), " moves, and the smoke goes along")


def clear(arena: Arena, cloud_id: str) -> None:
    cloud = cloud_named(arena, cloud_id)
    arena.fight = arena.fight.but(clouds=without(arena.fight.clouds, cloud))
    tell_of_hexes(arena, [cloud.at], f"{cloud.name} clears")


def end_turn(arena: Arena) -> None:
    for cloud in clouds_in(arena):
        fatigue = required_parameters(arena.ruleset, RULE).whole("fatigue", 0, MAX_ATTRIBUTE)
        breathing = {*cloud.inside, "" if cloud.moved else cloud.drinker}
        for each in arena.present:
            if each.id in breathing and fatigue and arena.fighter(each.id).sheet.condition != "dead":
                tire(arena, each.id, fatigue, " from smoke")
        if cloud.turns_left <= 1:
            clear(arena, cloud.id)
            continue
        later = cloud.but(turns_left=cloud.turns_left - 1, turns_still=cloud.turns_still + (not cloud.moved))
        _change(arena, later, moved=False)
        if has_edge(later, arena.ruleset) and not has_edge(cloud, arena.ruleset):
            tell_of_hexes(arena, [cloud.at], f"{cloud.name} spreads to the six hexes around it")


def cloud_named(arena: Arena, cloud_id: str) -> Cloud:
    if cloud := next((each for each in arena.fight.clouds if each.id == cloud_id), None):
        return cloud
    raise Refused("That cloud has cleared.")


def _change(arena: Arena, cloud: Cloud, **changes: Any) -> None:
    arena.fight = arena.fight.but(clouds=replaced(arena.fight.clouds, cloud.but(**changes)))
