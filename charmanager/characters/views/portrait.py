"""Uploading, removing and serving a portrait."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from charmanager.accounts.guests import require_player
from charmanager.characters.access import get_editable_character, get_own_character
from charmanager.characters.portraits import MAX_UPLOAD_MEGABYTES, reencode, set_portrait, show_portrait
from charmanager.characters.views.builder import back_to_builder, draw_builder
from charmanager.site.middleware import takes_megabytes
from charmanager.web.characters import portrait_response
from charmanager.web.dispatch import Scene
from rules.errors import Refused


@takes_megabytes(MAX_UPLOAD_MEGABYTES)
@require_http_methods(["GET", "HEAD", "POST"])
def change_portrait(request: HttpRequest, character_id: UUID) -> HttpResponse:
    if request.method != "POST":
        return back_to_builder(request, character_id)
    player = require_player(request)
    get_own_character(player, character_id)
    try:
        if "show" in request.POST:
            show_portrait(player, character_id, shown=request.POST["show"] == "yes")
        elif upload := request.FILES.get("picture"):
            set_portrait(player, character_id, reencode(upload))
        else:
            raise Refused("Choose a picture first.")
    except Refused as refusal:
        return draw_builder(request, character_id, Scene(failed=True), portrait_error=str(refusal))
    return redirect(f"{reverse('characters:build', args=[character_id])}?tab=story")


@require_safe
def own_portrait(request: HttpRequest, character_id: UUID) -> HttpResponse:
    response = portrait_response(get_editable_character(require_player(request), character_id))
    response["Cache-Control"] = "private, max-age=31536000"  # Its address changes with it.
    return response
