"""The cookie by which a browser is known as a guest.

It holds the guest's recovery key, unsigned, so it depends on neither a session nor the secret key. A browser sends the
same cookies to every port of a host, so each guest's has a name of its own, and a server leaves alone those that it
does not know.
"""

import re

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from charmanager.accounts.models import User
from charmanager.site.queries import compiled
from charmanager.site.sessions import GUEST_ID

RECOVERY_KEY = re.compile(r"[A-Za-z0-9_-]{32}")
_PREFIX = "charmanager-guest-"
_MAX_AGE = 400 * 24 * 3600  # The longest that browsers allow.
_PENDING = "_pending_guest_cookies"
_GUESTS = User.objects.filter(is_guest=True, is_active=True)


def guests_of(request: HttpRequest) -> list[User]:
    """Find the guests that this browser holds, newest first. Two tabs that start at once can make more than one."""
    values = (value for name, value in request.COOKIES.items() if name.startswith(_PREFIX))
    keys = [match[0] for value in values if (match := RECOVERY_KEY.match(value))]
    held = Q(recovery_key__in=keys)
    if guest_id := request.session.get(GUEST_ID):
        held |= Q(pk=guest_id)
    elif len(keys) < 2:
        return _guest_with(keys[0]) if keys else []
    return list(_GUESTS.filter(held).order_by("-date_joined"))


@compiled
def _guest_with(key: str) -> QuerySet[User]:
    return _GUESTS.filter(recovery_key=key)


def keep(request: HttpRequest, guest: User) -> None:
    """Have the response set this guest's cookie, unless it was set today."""
    value = f"{guest.recovery_key}.{timezone.localdate()}"
    if request.COOKIES.get(_name(guest)) != value:
        _pending(request)[_name(guest)] = value


def forget(request: HttpRequest, guest: User) -> None:
    """Have the response delete the cookie of a guest who has been merged into another player."""
    _pending(request)[_name(guest)] = None


def send(request: HttpRequest, response: HttpResponseBase) -> None:
    """Write what `keep` and `forget` asked for."""
    for name, value in _pending(request).items():
        if value is not None:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(name, value, max_age=_MAX_AGE, secure=secure, httponly=True, samesite="Lax")
        elif response.status_code < 500:  # After an error the merge may have been rolled back.
            response.delete_cookie(name, samesite="Lax")


def _name(guest: User) -> str:
    return f"{_PREFIX}{guest.pk.hex[:12]}"


def _pending(request: HttpRequest) -> dict[str, str | None]:
    pending: dict[str, str | None] = vars(request).setdefault(_PENDING, {})
    return pending
