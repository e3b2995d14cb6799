"""The party screen: everyone on one page, kept live."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from charmanager.accounts.guests import require_player
from charmanager.campaigns.access import gm_seat, seat_of
from charmanager.campaigns.models import Campaign, Seat
from charmanager.campaigns.rulebook import rulebook
from charmanager.characters.models import Roll
from charmanager.characters.templatetags.lists import ROLL_LINE_FIELDS
from charmanager.operations.once import Repeated
from charmanager.party.forms import SecretRollForm
from charmanager.party.loading import load_party
from charmanager.party.members import party_of
from charmanager.party.secret_rolls import roll_in_secret
from charmanager.party.views.rows import Row, row_for
from charmanager.site.queries import compiled
from charmanager.site.refusals import refusal
from charmanager.web.contexts import campaign_context, record_context
from charmanager.web.following import campaign_stamp, follow_campaign, follow_party_link
from charmanager.web.forms import UNPROCESSABLE, form_intent
from rules.engine.recent import recent_sheet
from rules.errors import Refused

LATEST_ROLLS = 30
_ORDER = {"active": 0, "away": 1, "retired": 2, "dead": 3}


@require_safe
@never_cache
def party(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(require_player(request), campaign_id)
    if answer := follow_campaign(request, seat):
        return answer
    context = campaign_context(seat, "party") | _screen(seat.campaign, seat)
    return render(
        request, "party/screen.html#live" if "HX-Request" in request.headers else "party/screen.html", context
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def secret_roll(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Draw the secret roll panel, which the party screen loads on demand and never redraws."""
    seat = gm_seat(require_player(request), campaign_id)
    form = SecretRollForm(
        request.POST or None, list(load_party(seat.campaign).values()), rulebook(seat.campaign.rules_id).ruleset
    )
    rolls: Iterable[Roll] = []
    if form.is_valid():
        try:
            rolls = roll_in_secret(
                form_intent(request, "secret-roll"), campaign_id, form.cleaned_data["character"], *form.roll()
            )
        except Repeated as repeat:
            rolls = repeat.earlier.rolls.select_related("character")
        except Refused as refused:
            form.add_error(None, str(refused))
    context = campaign_context(seat, "party") | {"form": form, "rolls": rolls}
    template = "party/secret_roll.html#panel" if "HX-Request" in request.headers else "party/secret_roll.html"
    response = render(request, template, context, status=UNPROCESSABLE if form.errors else 200)
    response["HX-Trigger"] = "rolled"
    return response


@login_not_required
@require_safe
@never_cache
def shared_party(request: HttpRequest, token: str, character_id: UUID | None = None) -> HttpResponse:
    try:
        response = _shared_sheet(request, token, character_id) if character_id else _shared_screen(request, token)
    except Http404:
        response = refusal(request, 404, "This link leads nowhere", "The GM has ended it, or it was not copied whole.")
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def _shared_screen(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, party_token=token)
    if answer := follow_party_link(request, campaign):
        return answer
    context = {"title": campaign.name, "party_token": token} | _screen(campaign, None)
    return render(
        request, "party/screen.html#live" if "HX-Request" in request.headers else "party/shared.html", context
    )


def _shared_sheet(request: HttpRequest, token: str, character_id: UUID) -> HttpResponse:
    character = get_object_or_404(party_of(get_object_or_404(Campaign, party_token=token)), pk=character_id)
    context = record_context(character, recent_sheet(character.figure, character.ruleset)) | {
        "title": str(character),
        "description": character.description,
    }
    return render(request, "party/shared_sheet.html", context)


def _screen(campaign: Campaign, seat: Seat | None) -> dict[str, Any]:
    players, party = dict(_seat_names(campaign.pk)), load_party(campaign)
    is_gm = bool(seat and seat.is_gm)
    truths = party.truths() if is_gm else {}
    rows = [
        row_for(each, truths.get(key), players.get(each.owner_id, ""), seat)
        for key, each in sorted(party.items(), key=lambda pair: _ORDER[pair[1].status])
    ]
    return {
        "rows": rows,
        "knowledge": _who_knows([each for each in rows if each.status == "active"]),
        "rolls": _latest_rolls(campaign.pk, is_gm),
        "purse": campaign.purse,
        "day": campaign.day,
        "stamp": campaign_stamp(campaign, is_gm),
    }


@compiled
def _seat_names(campaign_id: UUID) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(campaign=campaign_id).values_list("user", "name")


@compiled
def _latest_rolls(campaign_id: UUID, is_gm: bool) -> QuerySet[Roll, Any]:
    rolls = Roll.objects.filter(campaign=campaign_id).annotate(who=F("character__name")).order_by("-id")
    rolls = rolls if is_gm else rolls.filter(secret=False)
    return rolls.values_list("who", "secret", *ROLL_LINE_FIELDS)[:LATEST_ROLLS]


def _who_knows(rows: list[Row]) -> list[tuple[str, list[tuple[str, str]]]]:
    kinds: dict[str, dict[str, list[str]]] = {kind: defaultdict(list) for kind in ("Talents", "Spells", "Languages")}
    for row in rows:
        for kind, label, is_usable in row.knows:
            kinds[kind][label].append(row.name if is_usable else f"{row.name} (dormant)")
    return [
        (kind, [(label, ", ".join(who)) for label, who in sorted(known.items())])
        for kind, known in kinds.items()
        if known
    ]
