"""The built-in library, which needs no account."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from charmanager.accounts.guests import current_player
from charmanager.campaigns.models import Seat
from charmanager.magic_items.library import built_in
from charmanager.magic_items.views.common import made_context, search_context
from rules.magic.library import BEARERS, ruleset_with
from rules.magic.making import make
from rules.text import listed

_IN_DOUBT = {"all": "all figures", "summary": "effect"}


@login_not_required
@require_safe
@vary_on_headers("HX-Request")
def library(request: HttpRequest) -> HttpResponse:
    context = search_context(request, list(built_in()))
    if "HX-Request" not in request.headers:
        return render(request, "magic_items/library.html", context)
    response = render(request, "magic_items/library.html#results", context)
    response["HX-Replace-Url"] = request.get_full_path()
    return response


@login_not_required
@require_safe
def entry(request: HttpRequest, magic_id: str) -> HttpResponse:
    row, player = get_object_or_404(built_in(), entry=magic_id), current_player(request)
    if not (magic := row.magic):
        raise Http404
    ruleset = ruleset_with(magic)
    seats = player.seats.exclude(role=Seat.Role.PLAYER).select_related("campaign") if player else ()
    context = {
        "row": row,
        "magic": magic,
        "goes_on": listed((BEARERS[each] for each in magic.goes_on), "or"),
        "levels": [(level, magic.price_at(level)) for level in range(1, min(magic.max_level, 5) + 1)],
        "assumed": listed(_IN_DOUBT.get(field, field) for field in magic.assumed),
        "unverified": listed(_IN_DOUBT.get(field, field) for field in magic.unverified),
        "campaigns": [seat.campaign for seat in seats],
    }
    return render(
        request, "magic_items/entry.html", context | made_context(make(row.design(ruleset), ruleset), ruleset)
    )
