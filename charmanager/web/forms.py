"""What every page's forms need in order to write."""

import re
import secrets
from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods

from charmanager.accounts.guests import require_player
from charmanager.operations.once import Intent, Repeated
from rules.errors import Refused

UNPROCESSABLE = 422


def new_form_key() -> str:
    return secrets.token_urlsafe(12)


def form_intent(request: HttpRequest, what: str, detail: str = "") -> Intent:
    """A page has one key for all its buttons, so the button is part of what must count once."""
    key = request.POST.get("key", "")
    return Intent(require_player(request), what, key and f"{key} {request.path} {detail}")


def attempt(request: HttpRequest, write: Callable[[], str]) -> bool:
    """Whether the write has been made. The next page says what it returned, or why not."""
    try:
        messages.success(request, write())
    except Repeated as repeat:
        messages.success(request, str(repeat))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return False
    return True


def whole_number(text: str) -> int:
    """Read the number in a button's value."""
    if not re.fullmatch(r"-?[0-9]{1,15}", text):
        raise BadRequest("The button's amount is not a whole number.")
    return int(text)


def form_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Mark a page with a long form. It is not `no-store`, under which Back would lose the rows that were added."""
    return require_http_methods(["GET", "HEAD", "POST"])(cache_control(private=True, no_cache=True)(view))
