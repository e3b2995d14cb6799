"""Any two figures against each other: for anyone, or under a campaign's rules."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from charmanager.accounts.guests import current_player, require_player
from charmanager.accounts.throttles import costly
from charmanager.bestiary.loading import widest_books
from charmanager.campaigns.access import seat_of
from charmanager.odds.roster import Roster
from charmanager.odds.views.common import blows_context, duel_context, switched_off
from charmanager.web.contexts import campaign_context
from rules.errors import Refused
from rules.odds.stock import chosen


@login_not_required
@require_safe
@never_cache
@costly
def public_match(request: HttpRequest) -> HttpResponse:
    books = widest_books()
    book = next((each for each in books if each.packs[0] == request.GET.get("edition")), books[0])
    context = {"editions": [each.ruleset.edition for each in books], "edition": book.ruleset.edition}
    return _draw(request, Roster.of_player(current_player(request), book.ruleset), context)


@require_safe
@never_cache
@costly
def campaign_match(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(require_player(request), campaign_id)
    roster = Roster.of_table(seat.campaign, seat.is_gm)
    if not (seat.is_gm or roster.ruleset.options.odds_for_players):
        raise switched_off()
    return _draw(request, roster, campaign_context(seat, "fights"))


def _draw(request: HttpRequest, roster: Roster, context: dict[str, Any]) -> HttpResponse:
    shelves, query = roster.shelves(), request.GET
    first = chosen(shelves, query.get("a"))
    others = (handle for names in shelves.values() for handle in names if handle != first)
    second = chosen(shelves, query.get("b"), next(others, None))
    stands_in = any(query.get(name) not in (None, "", handle) for name, handle in (("a", first), ("b", second)))
    context |= {"shelves": shelves, "first": first, "second": second, "stands_in": stands_in}
    try:
        if first:
            a, b = roster.duellist(first), roster.duellist(second)
            context |= duel_context(a, b) | blows_context(query, a, b, (first, second))
    except Refused as refusal:
        context["obstacle"] = str(refusal)
    if "HX-Request" not in request.headers:
        return render(request, "odds/match.html", context)
    response = render(request, "odds/match.html#match", context)
    response["HX-Replace-Url"] = request.get_full_path()
    return response
