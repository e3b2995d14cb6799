"""The home page, and the ways to begin a character."""

from random import Random

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from charmanager.accounts.guests import ensure_player
from charmanager.characters.lifecycle import create_character
from charmanager.operations.once import Repeated
from charmanager.operations.pages import form_intent, new_form_key
from rules.caching import cached_per_ruleset
from rules.changes.base import Changed
from rules.changes.career import edit_freely
from rules.engine.derive import derive
from rules.library import built_in_packs, default_packs
from rules.ruleset import Ruleset, get_ruleset
from rules.schema.entries import QuickStart
from rules.sheet import Sheet
from rules.starts import blank_figure, quick_start, random_figure


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    ruleset = _ruleset_for(request.GET.get("edition", ""))
    editions = [pack for pack in built_in_packs().values() if pack.edition]
    context = {"starts": ready_made(ruleset), "editions": editions, "edition": ruleset.edition, "key": new_form_key()}
    return render(request, "characters/home.html", context)


@login_not_required
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    way, ruleset = request.POST.get("start", ""), _ruleset_for(request.POST.get("edition", ""))
    figure, words = first_figure(way, ruleset)
    ensure_player(request)
    try:
        character_id = create_character(form_intent(request, "create", way), figure, words).pk
    except Repeated as repeat:
        character_id = repeat.earlier.revisions.get().character_id
    return redirect("characters:build", character_id)


@cached_per_ruleset(8)
def ready_made(ruleset: Ruleset) -> list[tuple[QuickStart, Sheet]]:
    """The archetypes that can be made legal under these rules."""
    starts = ((start, derive(quick_start(ruleset, start), ruleset)) for start in ruleset.quick_starts)
    return [(start, sheet) for start, sheet in starts if not sheet.problems]


def _ruleset_for(edition: str) -> Ruleset:
    """The usual house rules, on this edition if it is one."""
    pack, usual = built_in_packs().get(edition), default_packs()
    return get_ruleset([edition, *usual[1:]] if pack and pack.edition else usual)


def first_figure(way: str, ruleset: Ruleset) -> Changed:
    if way == "blank":
        return Changed(blank_figure(ruleset), "Started from a blank sheet")
    if way == "random":
        return Changed(random_figure(ruleset, Random()), "Started as a random character")
    if way == "veteran":
        return Changed(edit_freely(blank_figure(ruleset), ruleset).figure, "Started as a veteran from a paper sheet")
    if archetype := ruleset.quick_starts.get(way.removeprefix("quick:")):
        return Changed(quick_start(ruleset, archetype), f"Started as the {archetype.name}")
    raise BadRequest("There is no such way to start.")
