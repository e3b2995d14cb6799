"""The designer. Anyone can price an item with it, and a GM can keep one for a campaign."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from charmanager.accounts.guests import require_player
from charmanager.campaigns.access import gm_seat
from charmanager.campaigns.views import campaign_context
from charmanager.magic_items.design_form import DesignForm
from charmanager.magic_items.library import built_in, items_for, ruleset_at, save_design
from charmanager.magic_items.models import MagicItem
from charmanager.magic_items.views.common import made_context
from charmanager.operations.once import Repeated
from charmanager.operations.pages import UNPROCESSABLE, form_intent
from rules.errors import InvalidInput, Refused
from rules.magic.design import Design
from rules.ruleset import Ruleset, get_ruleset


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def price(request: HttpRequest) -> HttpResponse:
    ruleset = get_ruleset()
    form = DesignForm(request.POST or None, ruleset, _pattern(request, built_in(), ruleset), saving=False)
    return _draw(request, form, {})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def design(request: HttpRequest, campaign_id: UUID, item_id: UUID | None = None) -> HttpResponse:
    seat = gm_seat(require_player(request), campaign_id)
    ruleset = ruleset_at(seat.campaign)
    row = get_object_or_404(seat.campaign.magic_items, pk=item_id, deleted=False) if item_id else None
    start = row.design(ruleset) if row else _pattern(request, items_for(seat.campaign), ruleset)
    saving = request.method == "POST" and "preview" not in request.POST
    form = DesignForm(request.POST or None, ruleset, start, saving=saving)
    if saving and form.is_valid():
        try:
            saved = save_design(form_intent(request, "design"), campaign_id, form.design, item_id)
            messages.success(request, f"Saved {saved}.")
            return redirect("magic_items:give", campaign_id, saved.pk)
        except Repeated:
            return redirect("magic_items:campaign", campaign_id)
        except (Refused, InvalidInput) as refusal:
            form.add_error(None, str(refusal))
    return _draw(request, form, campaign_context(seat, "items") | {"row": row})


def _pattern(request: HttpRequest, rows: QuerySet[MagicItem], ruleset: Ruleset) -> Design | None:
    """The item that a new design starts from."""
    try:
        row = rows.filter(pk=UUID(request.GET.get("from", ""))).first()
    except ValueError:
        return None
    return row.design(ruleset) if row else None


def _draw(request: HttpRequest, form: DesignForm, context: dict[str, object]) -> HttpResponse:
    status = UNPROCESSABLE if form.errors else 200
    template = "magic_items/designer.html" + "#reckoning" * ("HX-Request" in request.headers)
    return render(request, template, context | {"form": form} | made_context(form.made, form.ruleset), status=status)
