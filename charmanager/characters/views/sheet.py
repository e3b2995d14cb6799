"""The sheet: for its owner, and for anyone with its link."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from charmanager.accounts.guests import ensure_player, require_player
from charmanager.accounts.links import absolute_url, link_to_send
from charmanager.characters.access import own_character, run_character, shared_character
from charmanager.characters.lifecycle import set_shared
from charmanager.characters.models import Character
from charmanager.characters.preview_card import draw_card, headline
from charmanager.characters.views.common import page_context, portrait_url, record_context
from charmanager.characters.views.portrait import portrait_response
from charmanager.characters.views.roster import make_copy
from charmanager.operations.once import Intent
from charmanager.site.refusals import refusal
from rules.engine.derive import derive


@require_safe
@never_cache
def own_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = run_character(require_player(request), character_id)
    return render(
        request, "characters/sheet.html", page_context(character, derive(character.figure, character.ruleset))
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def share(request: HttpRequest, character_id: UUID) -> HttpResponse:
    player = require_player(request)
    if request.method == "POST":
        if not set_shared(Intent(player, "share"), character_id, shared="end" not in request.POST).share_token:
            messages.success(request, "The link has ended, and will never work again.")
        return redirect("characters:share", character_id)
    character = own_character(player, character_id)
    context = page_context(character, derive(character.figure, character.ruleset))
    if character.share_path:
        context["link"] = link_to_send(request, character.share_path)
    return render(request, "characters/share.html", context)


def by_link(view: Callable[[HttpRequest, Character], HttpResponse]) -> Callable[..., HttpResponse]:
    """Open to whoever has the token, hidden from search engines, and gone the moment that the link ends."""

    @login_not_required
    @never_cache
    @wraps(view)
    def fetching(request: HttpRequest, token: str) -> HttpResponse:
        try:
            response = view(request, shared_character(token))
        except Http404:
            message = "Its owner has ended it, or it was not copied whole. Ask them for a new one."
            response = refusal(request, 404, "This link leads nowhere", message)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return fetching


@by_link
@require_safe
def shared_sheet(request: HttpRequest, character: Character) -> HttpResponse:
    # The character itself stays out of the context, so that no template can reach its notes or its id.
    sheet = derive(character.figure, character.ruleset)
    numbers = [f"{name.upper()} {getattr(sheet, name).total}" for name in ("st", "dx", "iq")]
    numbers += [f"{label} {value}" for label, value in headline(sheet)[1:]]
    context = record_context(character, sheet) | {
        "title": str(character),
        "description": character.description,
        "portrait_url": portrait_url(character, request.path),
        "link": absolute_url(request, request.path),
        "revision": character.revision,
        "summary": f"{sheet.race} {sheet.type.lower()}: {', '.join(numbers)}",
    }
    return render(request, "characters/shared.html", context)


@by_link
@require_safe
def shared_card(request: HttpRequest, character: Character) -> HttpResponse:
    return HttpResponse(draw_card(derive(character.figure, character.ruleset)), content_type="image/png")


@by_link
@require_safe
def shared_portrait(request: HttpRequest, character: Character) -> HttpResponse:
    return portrait_response(character)


@by_link
@require_POST
def copy_shared(request: HttpRequest, character: Character) -> HttpResponse:
    ensure_player(request)
    return make_copy(request, character)
