"""What the tracker shows. For a player, what a GM has not revealed never reaches the template."""

from itertools import count
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator

from charmanager.campaigns.models import Seat
from charmanager.characters.views.common import rules_links
from charmanager.encounters.cast import Cast
from charmanager.encounters.models import Encounter
from charmanager.party.awards import is_paid
from rules.fight import smoke, turns
from rules.fight.arena import Arena
from rules.fight.harm import how_it_looks
from rules.fight.state import ITSELF, Cloud, Combatant, public_name

STEPS_ON_A_PAGE = 25


def board(encounter: Encounter, cast: Cast, seat: Seat, page: str | None) -> dict[str, Any]:
    arena, fight = cast.arena, cast.arena.fight
    order = [each for each in turns.in_order(arena) if seat.is_gm or each.shown != "hidden"]
    up_next = (
        next((each for each in order if not each.acted and turns.can_act(arena, each)), None)
        if fight.stage == "running"
        else None
    )
    steps = encounter.steps.defer("before").order_by("-id")
    if not seat.is_gm:
        steps = steps.exclude(public_words="").only("encounter_id", "turn", "public_words", "undone")
    context = {
        "stage": fight.stage,
        "turn": fight.turn,
        "moves_first": fight.moves_first,
        "rows": [_row(cast, each, seat) | {"is_next": each is up_next} for each in order],
        "clouds": [_cloud(arena, cloud, order) for cloud in smoke.clouds_in(arena)],
        "steps": Paginator(steps, STEPS_ON_A_PAGE).get_page(page),
        "serials": count(1),
        **rules_links(str(cast.campaign.rules_id)),
    }
    return context | _for_gm(encounter, cast) if seat.is_gm else context


def _row(cast: Cast, combatant: Combatant, seat: Seat) -> dict[str, Any]:
    arena, character = cast.arena, cast.party.get(combatant.character)
    fighter = arena.fighter(combatant.id)
    row = {
        "id": combatant.id,
        "name": combatant.name,
        "side": combatant.side,
        "acted": combatant.acted,
        "is_out": not turns.can_act(arena, combatant),
        "posture": combatant.posture,
        "badges": _badges(arena, combatant),
        "looks": how_it_looks(fighter.sheet),
    }
    if not seat.is_gm and combatant.shown != "known":
        return row
    state = combatant.body.state
    kept_by = next(
        (arena.find(bond.caster) for bond in arena.fight.bonds if bond.summoned and bond.target == combatant.id), None
    )
    return row | {
        "sheet": fighter.sheet,
        "dx": turns.acting_dx(arena, combatant.id),
        "shown": combatant.shown if seat.is_gm and not character else "",
        "url": character.get_absolute_url() if character and (seat.is_gm or character.owner_id == seat.user_id) else "",
        "under": ", ".join(
            each.name for each in (*(s for s in state.active_spells if not s.elsewhere), *state.adjustments)
        ),
        "keeps_up": ", ".join(
            each.name + f" ×{each.level}" * (each.level > 1) for each in state.active_spells if each.elsewhere
        ),
        "summoned_by": kept_by.name if kept_by and (seat.is_gm or kept_by.shown != "hidden") else "",
    }


def _badges(arena: Arena, combatant: Combatant) -> list[str]:
    fighter = arena.fighter(combatant.id)
    if fighter.is_out:
        unconfirmed = combatant.character and not combatant.companion and combatant.body.state.status != "dead"
        return ["dying" if fighter.sheet.condition == "dead" and unconfirmed else fighter.sheet.condition]
    badges = [
        {"standing": "", "prone": "on the ground", "flying": "flying", "hth": "in HTH"}[combatant.posture],
        "cannot act" if fighter.held_by else "",
        "shaken" if fighter.sheet.condition != "well" else "",
        combatant.guard,
        "no HTH this turn" if combatant.impaled else "",
        "out of range" if ITSELF in combatant.out_of_range else "",
    ]
    return list(filter(None, badges))


def _cloud(arena: Arena, cloud: Cloud, visible: list[Combatant]) -> dict[str, Any]:
    return {
        "cloud": cloud,
        "has_edge": smoke.has_edge(cloud, arena.ruleset),
        "source_dx": smoke.penalty(["source"], arena.ruleset),
        "edge_dx": smoke.penalty(["edge"], arena.ruleset),
        "drinker": next((each.name for each in visible if each.id == cloud.drinker), ""),
        "inside": ", ".join(each.name for each in visible if each.id in cloud.inside),
    }


def _for_gm(encounter: Encounter, cast: Cast) -> dict[str, Any]:
    arena = cast.arena
    known = [each for each in arena.fight.combatants if each.figure]
    earned = [(cast.party[each.character], each.earned_xp) for each in known if each.earned_xp]
    grid = {"reason": public_name(arena.fight), "source": encounter.pk} | {
        f"xp-{character.pk}": xp for character, xp in earned
    }
    return {
        "encounter": encounter,
        "any_hidden": any(each.shown == "hidden" for each in arena.present),
        "lacks_foes": arena.fight.stage == "prepared" and all(each.side != "foes" for each in arena.present),
        "has_smoke": smoke.RULE in arena.ruleset.rules,
        "gone": [each for each in known if each.gone],
        "earned": earned,
        "is_paid": bool(earned) and is_paid(cast.campaign, encounter.pk),
        "award_query": urlencode(grid),
        "exposures": [(each, victim) for each in arena.fight.exposures if (victim := arena.find(each.victim))],
    }
