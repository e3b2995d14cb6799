"""The tracker: one page that is redrawn at each tap, with at most one dialog open, and kept live."""

import re
from itertools import count
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from charmanager.accounts.guests import require_player
from charmanager.campaigns.access import seat_of
from charmanager.encounters.access import encounter_for
from charmanager.encounters.models import Step
from charmanager.encounters.views.mapping import ground_url
from charmanager.game.fights import xp_earned
from charmanager.game.loading import LoadedFight
from charmanager.game.watching import fight_to_show
from charmanager.site.queries import compiled
from charmanager.web.board.context import board_context
from charmanager.web.contexts import campaign_context, rules_links
from charmanager.web.dispatch import FightSubject, handle
from charmanager.web.following import campaign_stamp, follow_campaign
from charmanager.web.forms import UNPROCESSABLE
from charmanager.web.turns import event_to_undo, turn_card
from rules.fight import smoke
from rules.fight.state import public_name
from rules.fight.view import view_fight
from rules.map.parameters import why_no_map

STEPS_ON_A_PAGE, STEPS_BESIDE_A_MAP = 25, 10


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def tracker(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    player = require_player(request)
    scene = handle(request, FightSubject(player, campaign_id, encounter_id))
    played = scene.played
    seat = (played and played.seat) or seat_of(player, campaign_id)
    encounter = (played and played.encounter) or encounter_for(seat, encounter_id)
    if answer := follow_campaign(request, seat):
        return answer
    fight = fight_to_show(encounter, seat.campaign, seat.user_id, seat.is_gm)
    asked = request.GET.get("page", "")
    page = max(int(asked), 1) if re.fullmatch("[0-9]{1,6}", asked) else 1
    context = (
        campaign_context(seat, "fights")
        | _order_and_log(fight, page)
        | (_for_gm(fight) if seat.is_gm else _for_player(fight, seat.user_id))
    )
    context |= {
        "scene": scene,
        "result": played and played.result(seat.is_gm),
        "stamp": campaign_stamp(seat.campaign, seat.is_gm),
        "here": f"{request.path}?page={page}" if page > 1 else request.path,
    }
    if fight.arena.terrain:
        context |= board_context(request, fight.arena, fight.viewer, context["view"], ground_url(fight.encounter))
    template = "encounters/tracker.html#workspace" if "HX-Request" in request.headers else "encounters/tracker.html"
    return render(request, template, context, status=UNPROCESSABLE if scene.failed else 200)


def _order_and_log(fight: LoadedFight, page: int) -> dict[str, Any]:
    view, viewer = view_fight(fight.arena, fight.viewer), fight.viewer
    runs = {key: each.pk for key, each in fight.party.items() if viewer.is_gm or key in viewer.characters}
    size = STEPS_BESIDE_A_MAP if fight.arena.terrain else STEPS_ON_A_PAGE
    # One more, so that a long fight need not be counted.
    found = _steps(fight.encounter.pk, viewer.is_gm, range((page - 1) * size, page * size + 1))
    return {
        "view": view,
        "is_gm": viewer.is_gm,
        "rows": [(each, runs.get(each.character)) for each in view.combatants],
        "steps": found[:size],
        "page": page,
        "has_earlier": len(found) > size,
        "serials": count(1),
        **rules_links(str(fight.campaign.rules_id)),
    }


@compiled
def _steps(encounter_id: UUID, is_gm: bool, rows: range) -> QuerySet[Step, Any]:
    log = Step.objects.filter(encounter=encounter_id).order_by("-id")
    if is_gm:
        log, fields = log.annotate(can_undo=Q(after__isnull=False)), ["words", "workings", "event_id", "can_undo"]
    else:
        log, fields = log.exclude(public_words=""), ["public_words"]
    return log.values_list("pk", "undone", *fields)[rows.start : rows.stop]


def _for_player(fight: LoadedFight, user_id: UUID) -> dict[str, Any]:
    if fight.arena.terrain:
        return {"to_undo": event_to_undo(fight, user_id)}
    card = turn_card(fight, fight.viewer, user_id) if fight.encounter.stage == "running" else None
    return {"card": card if card and card.turns else None}


def _for_gm(fight: LoadedFight) -> dict[str, Any]:
    arena, (earned, is_paid) = fight.arena, xp_earned(fight)
    grid = {"reason": public_name(arena.fight), "source": fight.encounter.pk}
    return {
        "encounter": fight.encounter,
        "map_fault": why_no_map(arena.ruleset) if arena.fight.map else "",
        "any_hidden": any(each.shown == "hidden" and not each.shown_out_of_fog for each in arena.present),
        "lacks_foes": arena.fight.stage == "prepared" and all(each.side != "foes" for each in arena.present),
        "latecomers": [each.name for each in fight.latecomers()] if arena.fight.stage == "prepared" else [],
        "has_smoke": smoke.RULE in arena.ruleset.rules,
        "gone": [each for each in arena.fight.combatants if each.figure and each.gone and not each.summoned],
        "earned": earned,
        "is_paid": is_paid,
        "award_query": urlencode(grid | {f"xp-{character.pk}": xp for character, xp in earned}),
        "exposures": [(each, victim) for each in arena.fight.exposures if (victim := arena.find(each.victim))],
    }
