"""Every change, the ledger of XP and money, the roll log, and a character as it once was."""

from typing import Any
from uuid import UUID

from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from charmanager.accounts.guests import require_player
from charmanager.characters.access import get_editable_character, open_rolls
from charmanager.characters.models import ApprovalExemption, Character, Revision
from charmanager.characters.operations import was_made_here
from charmanager.game.playing import run_sheet_command
from charmanager.game.results import result_of
from charmanager.game.undoing import undo
from charmanager.site.search import MAX_QUERY, page_of
from charmanager.web.contexts import page_context, record_context
from charmanager.web.forms import attempt, form_intent
from rules.changes.career import restore_build
from rules.changes.summary import summarise
from rules.commands.building import RestoreBuild
from rules.engine.derive import derive
from rules.errors import Refused

PAGE_SIZE = 50
MAX_REVISION = 2**31 - 1
LISTS = {"changes": "Changes", "ledger": "XP and money", "rolls": "Rolls"}


@require_safe
@never_cache
def history(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = get_editable_character(require_player(request), character_id)
    shown = request.GET.get("show", "") if request.GET.get("show") in LISTS else "changes"
    query = request.GET.get("q", "")[:MAX_QUERY]
    page = _page(character, shown, query, request.GET.get("page"))
    context = page_context(character, derive(character.figure, character.ruleset))
    return render(
        request, "characters/history.html", context | {"lists": LISTS, "shown": shown, "page": page, "query": query}
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def revision(request: HttpRequest, character_id: UUID, number: int) -> HttpResponse:
    player = require_player(request)
    character = get_editable_character(player, character_id)
    then = get_object_or_404(character.revisions.select_related("event"), number=min(number, MAX_REVISION))
    if request.method == "POST":
        return _go_back(request, character, then)
    sheet = derive(then.figure, then.ruleset)
    context = page_context(character, sheet) | record_context(then, sheet) | {"revision": then}
    context["shows_waiver_reasons"] = character.owner_id == player.pk or was_made_here(then, character)
    try:
        restored = restore_build(character.figure, character.ruleset, then.figure, then.number).figure
        context["restoring"] = summarise(character.figure, restored)
    except Refused as refusal:
        context["cannot_restore"] = str(refusal)
    return render(request, "characters/revision.html", context)


def _page(character: Character, shown: str, query: str, number: str | None) -> Page[Any]:
    rows: QuerySet[Any]
    if shown == "rolls":
        rows, searched = open_rolls(character.pk), ["title", "verdict"]
    else:
        rows, searched = character.revisions.order_by("-number"), ["words"]
        rows = rows.exclude(xp_change=0, money_change=0) if shown == "ledger" else rows.defer("document")
    return page_of(rows.select_related("event"), query, searched, PAGE_SIZE, number)


def _go_back(request: HttpRequest, character: Character, then: Revision) -> HttpResponse:
    def write() -> str:
        if "restore" in request.POST:
            event = run_sheet_command(
                form_intent(request, "restore", "restore"), character.pk, RestoreBuild(revision=then.number)
            ).event
        elif then.exemption in (ApprovalExemption.AWARD, ApprovalExemption.TIME):
            raise Refused(
                "That came from an award, the party purse or the calendar. A GM can undo it under Awards or Time."
            )
        elif then.event.steps.exists() and not (character.campaign_id and was_made_here(then, character)):
            raise Refused("That happened in a campaign's fight, and cannot be undone from outside it.")
        else:
            event = undo(form_intent(request, "undo", "undo"), then.event_id)
        return f"{result_of(event, event.by_gm).words.removesuffix('.')}."

    attempt(request, write)
    return redirect("characters:history", character.pk)
