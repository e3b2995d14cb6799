"""Making, copying and changing a campaign's creatures."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from charmanager.accounts.guests import require_player
from charmanager.bestiary.access import built_in, creatures_for, one_of, own_creature
from charmanager.bestiary.forms.creature import CreatureForm
from charmanager.bestiary.models import Creature
from charmanager.bestiary.operations import EditedMeanwhile, add_creature, edit_creature
from charmanager.bestiary.views.campaign import bestiary_context
from charmanager.campaigns.access import gm_seat
from charmanager.campaigns.models import Seat
from charmanager.campaigns.rulebook import rulebook
from charmanager.operations.once import Repeated
from charmanager.operations.pages import UNPROCESSABLE, form_intent
from rules.creatures import blank_creature, blank_npc
from rules.errors import Refused

_CLASH = "Someone changed this creature while you worked. Save again to put yours in place of theirs."


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = gm_seat(require_player(request), campaign_id)
    book = rulebook(seat.campaign.rules_id)
    about: dict[str, Any] = {}
    if "from" in request.GET:
        source = one_of(creatures_for(seat.campaign) | built_in(), request.GET["from"])
        figure, title = source.figure_under(book), f"A copy of {source}"
        about = {"summary": source.summary, "notes": source.notes}
    elif "npc" in request.GET:
        figure, title = blank_npc(book.ruleset), "A new NPC"
    else:
        figure, title, about = blank_creature(book.ruleset), "A new creature", {"race": ""}
    form = CreatureForm(request.POST or None, book.over(figure), book.ruleset, about)
    if form.is_valid():
        given = {name: form.cleaned_data[name] for name in ("notes", "summary", "revealed")}
        try:
            return _saved(
                request, add_creature(form_intent(request, "add-creature"), campaign_id, form.result(), **given)
            )
        except Repeated as repeat:
            return _saved(request, repeat.earlier.creatures.get())
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return _draw(request, seat, form, title)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit(request: HttpRequest, campaign_id: UUID, creature_id: UUID) -> HttpResponse:
    seat = gm_seat(require_player(request), campaign_id)
    creature, book = own_creature(seat, creature_id), rulebook(seat.campaign.rules_id)
    about = {name: getattr(creature, name) for name in ("notes", "summary", "revealed", "edits")}
    form = CreatureForm(request.POST.copy() or None, creature.figure_under(book), book.ruleset, about)
    if form.is_valid():
        given, seen = (
            {name: form.cleaned_data[name] for name in ("notes", "summary", "revealed")},
            form.cleaned_data["edits"],
        )
        intent = form_intent(request, "edit-creature")
        try:
            return _saved(request, edit_creature(intent, campaign_id, creature_id, seen or 0, form.result(), **given))
        except Repeated:
            return _saved(request, creature)
        except EditedMeanwhile as clash:
            form.data["edits"] = str(clash.current.edits)  # type: ignore[index]
            form.add_error(None, _CLASH)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return _draw(request, seat, form, f"Change {creature}")


def _saved(request: HttpRequest, creature: Creature) -> HttpResponse:
    messages.success(request, f"Saved {creature}. Players {'can' if creature.revealed else 'cannot'} see it.")
    return redirect(creature)


def _draw(request: HttpRequest, seat: Seat, form: CreatureForm, title: str) -> HttpResponse:
    ruleset = form.ruleset
    names = {
        kind: sorted(entry.name for entry in getattr(ruleset, kind))
        for kind in ("races", "talents", "spells", "items", "diseases")
    }
    names["groups"] = sorted(creatures_for(seat.campaign).order_by().values_list("group", flat=True).distinct())
    context = bestiary_context(seat) | {"form": form, "title": title, "names": names.items()}
    return render(request, "bestiary/editor.html", context, status=UNPROCESSABLE if form.is_bound else 200)
