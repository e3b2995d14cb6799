"""The names in a party and its bestiary that the rules lack."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from charmanager.accounts.guests import require_player
from charmanager.campaigns.access import gm_seat
from charmanager.campaigns.rulebook import rulebook
from charmanager.house_rules.proposing import rules_context
from charmanager.imports.forms import NamesForm
from charmanager.imports.naming import in_words, settle_names, unknown_in
from charmanager.operations.once import Repeated, stop_if_repeated
from charmanager.web.forms import UNPROCESSABLE, form_intent, form_page
from rules.errors import Refused
from rules.text import counted


@form_page
def names(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = gm_seat(require_player(request), campaign_id)
    typed = request.POST if request.method == "POST" else None
    form = NamesForm(typed, unknown_in(seat.campaign), rulebook(seat.campaign.rules_id).ruleset, is_gm=True)
    if form.is_valid():
        try:
            messages.success(request, _settle(request, campaign_id, form))
        except Repeated as repeat:
            messages.success(request, str(repeat))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        if not form.errors:
            has_new = any(each.shelf for each in form.decisions)
            return redirect("house_rules:overview" if has_new else "imports:names", campaign_id)
    context = rules_context(seat) | {"names": form}
    return render(request, "imports/names.html", context, status=UNPROCESSABLE if form.errors else 200)


def _settle(request: HttpRequest, campaign_id: UUID, form: NamesForm) -> str:
    stop_if_repeated(intent := form_intent(request, "names"))
    if not form.decisions:
        return "No name was given a meaning, so nothing has changed."
    changed = settle_names(intent, campaign_id, form.decisions)
    more = " Open a new entry below to give it its figures." if any(each.shelf for each in form.decisions) else ""
    return f"{in_words(form.decisions)}. {counted(changed, 'sheet')} changed.{more}"
