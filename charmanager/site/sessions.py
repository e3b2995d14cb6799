from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    """Django's own, but a mangled cookie is no session: PostgreSQL fails when asked for a key that holds NUL."""

    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(session_key if session_key and session_key.isalnum() else None)
