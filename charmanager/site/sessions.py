from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.encoding import force_str

from charmanager.site.queries import compiled

GUEST_ID = "guest_id"
"""Names the guest in a session that was stored before guests had cookies of their own."""


class SessionStore(db.SessionStore):
    """Django's database sessions, made to outlast a visit to another server and to keep their guests."""

    def __init__(self, session_key: str | None = None) -> None:
        # A mangled cookie is no session: PostgreSQL fails when asked for a key that holds NUL.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def is_empty(self) -> bool:
        """Tell Django to delete the cookie only when this request emptied the session.

        A cookie that we do not know may belong to a server on another port, or to a backup not yet restored.
        """
        return self.modified and super().is_empty()

    def load(self) -> dict[str, Any]:
        if found := _find_session(self.session_key or "", timezone.now()):
            return self.decode(found[0].session_data)
        return super().load()  # Which also forgets the key.

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        """Read a stored session. One that was signed with another secret key is signed out, but keeps its guest."""
        if data := super().decode(session_data):
            if BACKEND_SESSION_KEY in data:  # There is only one, which a session may know by an earlier name.
                data[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
            return data
        try:
            return {GUEST_ID: _IgnoringSignature().unsign_object(force_str(session_data))[GUEST_ID]}
        except (KeyError, ValueError):
            return {}


@compiled
def _find_session(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


class _IgnoringSignature(signing.Signer):
    """Only for what is in our own database, which holds every guest's recovery key anyway."""

    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]
