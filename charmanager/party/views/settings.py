"""A campaign's settings, and the page that deletes it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from charmanager.accounts.guests import require_player
from charmanager.campaigns.access import gm_seat
from charmanager.campaigns.members import change_settings
from charmanager.operations.once import Repeated, stop_if_repeated
from charmanager.party.campaign_forms import DeletionForm, SettingsForm
from charmanager.party.deletion import delete_campaign, seat_that_may_delete
from charmanager.web.contexts import campaign_context
from charmanager.web.forms import UNPROCESSABLE, attempt, form_intent
from rules.errors import Refused

_ARCHIVE_BUTTONS = {
    "archive": (True, "The campaign is archived."),
    "unarchive": (False, "The campaign is back in play."),
}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def campaign_settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, button = gm_seat(require_player(request), campaign_id), request.POST.get("do", "")

    def save(message: str, changes: dict[str, str | bool]) -> HttpResponse:
        def write() -> str:
            change_settings(form_intent(request, "settings", f"{changes}"), campaign_id, changes)
            return message

        attempt(request, write)
        return redirect(request.path)

    if button in _ARCHIVE_BUTTONS:
        archived, message = _ARCHIVE_BUTTONS[button]
        return save(message, {"archived": archived})
    form = SettingsForm(request.POST or None, seat.campaign)
    if form.is_valid():
        return save("The settings are saved.", form.changes)
    context = campaign_context(seat, "settings") | {"form": form}
    return render(request, "party/settings.html", context, status=UNPROCESSABLE if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    intent, form = form_intent(request, "delete-campaign"), DeletionForm(request.POST or None)
    try:
        stop_if_repeated(intent)  # A second tap would find no campaign, and so be told that it had failed.
        seat = seat_that_may_delete(intent.author, campaign_id)
        if form.is_valid():
            delete_campaign(intent, campaign_id, form.cleaned_data["name"])
            messages.success(request, f"{seat.campaign} is deleted. Everyone keeps their characters.")
            return redirect("campaigns:list")
    except Repeated:
        return redirect("campaigns:list")
    except Refused as refusal:
        form.add_error("name", str(refusal))
    context = campaign_context(seat, "settings") | {"form": form}
    return render(request, "party/delete.html", context, status=UNPROCESSABLE if form.errors else 200)
