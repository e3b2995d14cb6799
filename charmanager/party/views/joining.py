"""Coming to the table: by invitation or claim link, and then with a character."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from allauth.core import ratelimit
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from charmanager.accounts.guests import current_player, ensure_player, require_player
from charmanager.campaigns.access import seat_of
from charmanager.campaigns.members import check_open, invited_to, usual_name
from charmanager.campaigns.models import Seat
from charmanager.campaigns.rulebook import rulebook
from charmanager.characters.access import characters_of, get_own_character
from charmanager.operations.once import Repeated, stop_if_repeated
from charmanager.party.campaign_forms import MergeSeatsForm, SeatNameForm
from charmanager.party.claims import check_claimant, live_claims, use_claim, would_merge_seats
from charmanager.party.members import accept_invitation, add_new_character, as_it_would_join, bring_character, party_of
from charmanager.site.fields import PlainForm
from charmanager.site.refusals import refusal
from charmanager.web.characters import first_figure, ready_made, to_builder
from charmanager.web.contexts import campaign_context
from charmanager.web.forms import UNPROCESSABLE, attempt, form_intent, new_form_key
from rules.changes.base import Changed
from rules.errors import Refused
from rules.growth import rules_differences

_PAGE = require_http_methods(["GET", "HEAD", "POST"])


@login_not_required
@_PAGE
@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        campaign = invited_to(code)
    except Http404:
        return _dead_link(request)
    player = current_player(request)
    if player and campaign.seats.filter(user=player).exists():
        has_one = party_of(campaign).filter(owner=player).exists()
        return redirect("party:screen" if has_one else "party:add", campaign.pk)
    try:
        check_open(campaign)
    except Refused as refused:
        return refusal(request, 404, "This campaign is archived", str(refused))

    form = SeatNameForm(request.POST or None, initial={"name": usual_name(player) if player else ""})

    def sit() -> HttpResponse:
        accept_invitation(form_intent(request, "join"), code, form.cleaned_data["name"])
        return redirect("party:add", campaign.pk)

    context = {
        "title": f"Join {campaign}",
        "gm": campaign.seats.filter(role=Seat.Role.GM).first() or "The GM",
        "packs": rulebook(campaign.rules_id).ruleset.packs,
    }
    return _entry_page(request, form, sit, context)


@login_not_required
@_PAGE
@never_cache
def claim(request: HttpRequest, token: str) -> HttpResponse:
    if not (offered := live_claims().filter(token=token).first()):
        return redirect("campaigns:list") if _is_repeat(request, "claim") else _dead_link(request)
    player = current_player(request)
    mine = offered.campaign.seats.filter(user=player).first() if player else None
    try:
        check_claimant(offered, mine)
    except Refused as refused:
        return refusal(request, 403, "This link is not for a GM", str(refused))
    merging, sent = would_merge_seats(offered, mine), request.POST if request.method == "POST" else None
    form: forms.Form
    if mine:  # They have a name here already.
        form = MergeSeatsForm(sent) if merging else PlainForm(sent)
    else:
        name = offered.seat.name if offered.seat else usual_name(player) if player else ""
        form = SeatNameForm(sent, initial={"name": name})

    def take() -> HttpResponse:
        name = mine.name if mine else form.cleaned_data["name"]
        campaign = use_claim(form_intent(request, "claim"), token, name, merge_seats=merging)
        messages.success(request, "Your seat is yours again." if offered.seat else f"{offered} is yours.")
        return redirect("party:screen", campaign.pk)

    if merging:
        title = f"This link is for {offered}’s seat"
    else:
        title = f"Take back your seat, {offered}" if offered.seat else f"Claim {offered}"
    return _entry_page(request, form, take, {"title": title, "claim": offered, "other_seat": merging and mine})


@_PAGE
@never_cache
def add_character(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_of(require_player(request), campaign_id)
    book = rulebook(seat.campaign.rules_id)
    if request.method == "POST":
        way = request.POST.get("start", "")
        figure, words = first_figure(way, book.ruleset)
        try:
            made = add_new_character(
                form_intent(request, "create", way), campaign_id, Changed(book.over(figure), words)
            )
            return to_builder(require_player(request), made.pk, way)
        except Repeated as repeat:
            return to_builder(require_player(request), repeat.earlier.revisions.get().character_id, way)
        except Refused as refused:
            messages.error(request, str(refused))
    mine = characters_of(seat.user).filter(campaign=None).order_by("-updated").only("name")
    context = campaign_context(seat, "party") | {"starts": ready_made(book.ruleset), "mine": mine}
    return render(request, "party/add.html", context)


@_PAGE
@never_cache
def bring(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    seat = seat_of(require_player(request), campaign_id)
    character, book = get_own_character(seat.user, character_id), rulebook(seat.campaign.rules_id)

    def come() -> str:
        return f"{bring_character(form_intent(request, 'join'), campaign_id, character_id)} has joined the party."

    if request.method == "POST" and attempt(request, come):
        return redirect("party:review", campaign_id, character_id)
    differences = rules_differences(
        character.figure, character.ruleset, as_it_would_join(character, book), book.ruleset
    )
    context = {"character": character, "differences": differences, "packs": book.ruleset.packs}
    return render(request, "party/bring.html", campaign_context(seat, "party") | context)


def _entry_page(
    request: HttpRequest, form: forms.Form, enter: Callable[[], HttpResponse], context: dict[str, Any]
) -> HttpResponse:
    """Show the form of an invitation or claim link. Once it is valid, make a guest if need be, and call `enter`."""
    if form.is_valid():
        if not ratelimit.consume(request, action="join"):
            return refusal(
                request, 429, "Too many joins", "Many have joined from your network this hour. Try again later."
            )
        ensure_player(request, invited=True)
        try:
            return enter()
        except Repeated:
            return redirect("campaigns:list")
        except Http404:  # Someone else was a moment quicker.
            return _dead_link(request)
        except Refused as refused:
            form.add_error(None, str(refused))
    response = render(
        request,
        "party/join.html",
        context | {"form": form, "key": new_form_key()},
        status=UNPROCESSABLE if form.errors else 200,
    )
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def _is_repeat(request: HttpRequest, what: str) -> bool:
    try:
        if current_player(request):
            stop_if_repeated(form_intent(request, what))
    except Repeated:
        return True
    return False


def _dead_link(request: HttpRequest) -> HttpResponse:
    return refusal(
        request, 404, "This link no longer works", "It was used, renewed or not copied whole. Ask the GM for a new one."
    )
