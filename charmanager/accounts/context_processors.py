from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from charmanager.accounts.guests import current_player


def player(request: HttpRequest) -> dict[str, object]:
    """Lazy, so test it with `{% if player %}`: it is never None itself."""
    return {
        "player": SimpleLazyObject(lambda: current_player(request)),
        "is_signed_out": lambda: not current_player(request),
        "signup_is_open": not settings.SIGNUP_CLOSED,
    }
