"""Answers a poll that finds nothing new without loading the account or the page."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib.auth import SESSION_KEY
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase

from charmanager.accounts.guests import current_player
from charmanager.site.middleware import View

NOTHING_NEW = 204
_STAMP = "poll_stamp"


def polled(stamp: Callable[..., str]) -> Callable[[View], View]:
    """`stamp` takes a user's id and the route's parts. It differs whenever their page would, or raises Http404."""

    def mark(view: View) -> View:
        setattr(view, _STAMP, stamp)
        return view

    return mark


def nothing_new(request: HttpRequest, view: Callable[..., HttpResponseBase], parts: Any) -> HttpResponse | None:
    """The session's word is enough here, since the answer is empty. Any other answer checks the player in full."""
    stamp, seen = getattr(view, _STAMP, None), request.GET.get("seen")
    if not (stamp and seen and request.method == "GET"):
        return None
    user_id = _player_id(request)
    try:
        is_current = user_id and stamp(user_id, **parts) == seen
    except Http404:
        return None
    return HttpResponse(status=NOTHING_NEW, headers={"Cache-Control": "no-store"}) if is_current else None


def _player_id(request: HttpRequest) -> UUID | None:
    """Find who is polling in one query: for an account's session, or for a guest."""
    if signed_in := request.session.get(SESSION_KEY):
        return UUID(signed_in)
    guest = current_player(request)
    return guest.pk if guest else None
