"""A fight as one person may see it. This is the one place where its secrets are left out."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.caching import memoised
from rules.emblems import emblem_at_a_glance, emblem_of
from rules.fight import smoke, turns
from rules.fight.arena import Arena
from rules.fight.blow import OF_THE_FOE, Blow, Guard, Posture
from rules.fight.harm import how_it_looks
from rules.fight.legality import check_in_sight, is_run_by, sides_of
from rules.fight.state import ITSELF, Cloud, Combatant, Phase, Shown, Side
from rules.fight.strike import Order, aim_order
from rules.map import phases
from rules.map.allowances import is_engaged
from rules.map.board import board_of, board_seen_by, is_on_map
from rules.numbers import Number
from rules.sheet import Sheet
from rules.viewer import Viewer

_POSTURES: dict[Posture, str] = {
    "standing": "",
    "kneeling": "kneeling",
    "prone": "on the ground",
    "flying": "flying",
    "hth": "in HTH",
}


@dataclass(frozen=True)
class Numbers:
    """What is shown only of a combatant whose numbers the viewer knows."""

    sheet: Sheet
    dx: Number
    """What places it in the order of action."""
    dx_for: str
    """What that adjDX is for, since it may not be the general one."""
    under: str
    keeps_up: str
    summoned_by: str


@dataclass(frozen=True)
class CombatantView:
    id: str
    name: str
    side: Side
    character: str
    """The key of the character whose sheet it is on, or empty."""
    is_companion: bool
    shown: Shown
    posture: Posture
    guard: Guard
    acted: bool
    is_out: bool
    is_next: bool
    is_mine: bool
    """Whether the viewer plays it. A GM may act for anyone, but plays only their own characters."""
    unreal: str
    """`image` or `illusion`, for those who may know."""
    badges: list[str]
    looks: str
    """How hurt it looks. Empty if it cannot be seen."""
    health: float
    """From 0 to 1. Without the numbers, it is only as fine as `looks`."""
    emblem: str
    numbers: Numbers | None


@dataclass(frozen=True)
class CloudView:
    cloud: Cloud
    """With nobody in it whom the viewer cannot see."""
    is_on_map: bool
    has_edge: bool
    source_dx: int
    edge_dx: int
    drinker: str
    inside: str


@dataclass(frozen=True)
class FightView:
    stage: Literal["prepared", "running", "ended"]
    turn: int
    moves_first: Side | None
    phase: Phase
    moving_side: Side | None
    combatants: list[CombatantView]
    """In order of action."""
    clouds: list[CloudView]

    @property
    def next(self) -> CombatantView | None:
        """Whose turn it is, of those whom the viewer can see."""
        return next((each for each in self.combatants if each.is_next), None)


def view_fight(arena: Arena, viewer: Viewer) -> FightView:
    fight, first = arena.fight, turns.next_to_act(arena, as_seen=not viewer.is_gm)
    up_next = {first.id} if first else {each.id for each in phases.awaited(arena)}
    order = turns.in_order(arena, as_seen=not viewer.is_gm)
    in_sight = [each for each in order if viewer.is_gm or each.shown != "hidden"]
    unseen = board_seen_by(arena, sides_of(arena, viewer)).unseen if arena.terrain and not viewer.is_gm else frozenset()
    rows = (_combatant(arena, each, viewer, each.id in up_next) for each in in_sight)
    return FightView(
        fight.stage,
        fight.turn,
        fight.moves_first,
        fight.phase if arena.terrain and fight.stage == "running" else "",
        fight.moving_side,
        [_out_of_sight(each) if each.id in unseen and not each.numbers else each for each in rows],
        [
            _cloud(arena, cloud, [each for each in in_sight if each.id not in unseen])
            for cloud in smoke.clouds_in(arena)
            if viewer.is_gm or not _is_fogged(arena, cloud)
        ],
    )


def visible_next(arena: Arena) -> str:
    """Return the id of whoever is to act, of those whom the players can see."""
    up_next = turns.next_to_act(arena, as_seen=True)
    return up_next.id if up_next else ""


def view_blow(arena: Arena, order: Order, viewer: Viewer) -> Blow:
    """Aim an attack for a preview. A player is shown no secret item, and no numbers of a foe they do not know."""
    if viewer.is_gm:
        return aim_order(arena, order)
    if order.target:
        check_in_sight(arena, order.attacker, order.target)
    blow = aim_order(arena.without_secrets(), order)
    if not order.target or arena.who(order.target).shown == "known":
        return blow
    target = Number.zero()
    for line in blow.plan.target.lines:
        target.explain("Something about the foe" if line.source.startswith(OF_THE_FOE) else line.source, line.amount)
    warnings = [each for each in blow.plan.warnings if arena.who(order.target).name not in each]
    return blow._replace(plan=replace(blow.plan, target=target, warnings=warnings), stopped=Number.zero())


def _combatant(arena: Arena, combatant: Combatant, viewer: Viewer, is_next: bool) -> CombatantView:
    is_in_disguise = combatant.is_doubled and not (viewer.is_gm or combatant.side in sides_of(arena, viewer))
    return _row(arena, combatant.id, viewer.is_gm, is_run_by(arena, combatant, viewer), is_in_disguise, is_next)


@memoised
def _row(arena: Arena, key: str, is_gm: bool, is_mine: bool, is_in_disguise: bool, is_next: bool) -> CombatantView:
    """Describe a combatant. Most of a table's players see it alike, and share the work."""
    combatant, sheet = arena.who(key), (arena.fighter if is_gm else arena.fighter_as_seen)(key).sheet
    knows_numbers = is_gm or is_mine or combatant.shown == "known"
    unreal = (combatant.unreal or "") if is_gm or is_mine else ""
    looks = how_it_looks(combatant, sheet)
    return CombatantView(
        id=combatant.id,
        name=combatant.name,
        side=combatant.side,
        character="" if is_in_disguise else combatant.character,
        is_companion=bool(combatant.companion) and not is_in_disguise,
        shown=combatant.shown,
        posture=combatant.posture,
        guard=combatant.guard,
        acted=combatant.acted,
        is_out=not turns.can_act(arena, combatant),
        is_next=is_next,
        is_mine=is_mine,
        unreal=unreal,
        badges=_badges(arena, combatant) + ([unreal] if unreal else []),
        looks=looks,
        health=max(sheet.current_st.total, 0) / max(sheet.st.total, 1)
        if knows_numbers
        else _health_by_eye(sheet, looks),
        emblem=emblem_of(combatant.body, arena.ruleset)
        if knows_numbers
        else emblem_at_a_glance(combatant.name, combatant.body, arena.ruleset),
        numbers=_numbers(arena, combatant, sheet, is_gm) if knows_numbers else None,
    )


def _out_of_sight(row: CombatantView) -> CombatantView:
    """Leave out what only eyes could tell of a foe that is invisible or in shadow."""
    return replace(row, posture="standing", guard="", badges=["unseen"], looks="", health=1)


def _health_by_eye(sheet: Sheet, looks: str) -> float:
    if sheet.condition in ("unconscious", "dead"):
        return 0
    return {"unhurt": 1, "hurt": 0.7}.get(looks, 0.3)


def _numbers(arena: Arena, combatant: Combatant, sheet: Sheet, is_gm: bool) -> Numbers:
    state, summoner = combatant.body.state, arena.summoner_of(combatant.id)
    on_it = (*(each for each in state.active_spells if not each.elsewhere), *state.adjustments)
    kept_up = (each for each in state.active_spells if each.elsewhere)
    return Numbers(
        sheet,
        turns.dx_for_order(sheet),
        dx_for="to cast" if turns.would_cast(sheet) else f"with {sheet.main_attack.label}",
        under=", ".join(each.name for each in on_it),
        keeps_up=", ".join(f"{each.name} ×{each.level}" if each.level > 1 else each.name for each in kept_up),
        summoned_by=summoner.name if summoner and (is_gm or summoner.shown != "hidden") else "",
    )


def _badges(arena: Arena, combatant: Combatant) -> list[str]:
    fighter = arena.fighter(combatant.id)
    if fighter.is_out:
        unconfirmed = combatant.character and not combatant.companion and combatant.body.state.status != "dead"
        return ["dying" if fighter.sheet.condition == "dead" and unconfirmed else fighter.sheet.condition]
    badges = [
        _POSTURES["flying" if fighter.is_aloft else combatant.posture],
        "cannot act" if fighter.held_by else "",
        "shaken" if fighter.sheet.condition != "well" else "",
        combatant.guard,
        "getting up" if combatant.is_rising else "",
        "reloading" if combatant.reloading and arena.terrain else "",
        "engaged" if is_on_map(arena, combatant.id) and is_engaged(arena, combatant.id) else "",
        "unseen" if arena.terrain and combatant.id in board_of(arena, combatant.shown != "hidden").concealed else "",
        "no HTH this turn" if combatant.impaled else "",
        "out of range" if ITSELF in combatant.out_of_range else "",
    ]
    return list(filter(None, badges))


def _is_fogged(arena: Arena, cloud: Cloud) -> bool:
    return bool(arena.terrain and cloud.at and board_of(arena, as_seen=True).scenery.is_fogged(cloud.at))


def _cloud(arena: Arena, cloud: Cloud, in_sight: list[Combatant]) -> CloudView:
    names = {each.id: each.name for each in in_sight}
    inside = tuple(key for key in names if key in cloud.inside)
    return CloudView(
        cloud.but(drinker=cloud.drinker if cloud.drinker in names else "", inside=inside),
        is_on_map=bool(arena.terrain and cloud.at),
        has_edge=smoke.has_edge(cloud, arena.ruleset),
        source_dx=smoke.penalty(["source"], arena.ruleset),
        edge_dx=smoke.penalty(["edge"], arena.ruleset),
        drinker=names.get(cloud.drinker, ""),
        inside=", ".join(names[key] for key in inside),
    )
