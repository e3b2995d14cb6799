"""For a GM: each of the party against each foe of a fight, as they stand."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from charmanager.accounts.guests import require_player
from charmanager.accounts.throttles import costly
from charmanager.campaigns.access import gm_seat
from charmanager.encounters.access import encounter_for
from charmanager.game.loading import load_fight
from charmanager.odds.views.common import blows_context, duel_context
from charmanager.web.contexts import campaign_context
from rules.odds.duel import LEFT_OUT
from rules.odds.grid import grid_of, line_up


@require_safe
@never_cache
@costly
def grid(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    seat = gm_seat(require_player(request), campaign_id)
    encounter = encounter_for(seat, encounter_id)
    arena = load_fight(encounter, seat.campaign, seat.user_id, is_gm=True).arena
    party, foes = line_up(arena, "party"), line_up(arena, "foes")
    context: dict[str, Any] = campaign_context(seat, "fights") | {"encounter": encounter, "left_out": LEFT_OUT}
    a = next((each for each in party if each.key == request.GET.get("a")), None)
    b = next((each for each in foes if each.key == request.GET.get("b")), None)
    if a and b and a.duellist and b.duellist:
        context |= duel_context(a.duellist, b.duellist) | {"first": a.key, "second": b.key}
        context |= blows_context(request.GET, a.duellist, b.duellist, (a.key, b.key))
    if "HX-Request" in request.headers:
        return render(request, "odds/grid.html#pair", context)
    return render(request, "odds/grid.html", context | {"foes": foes, "rows": grid_of(party, foes)})
