"""Django's PostgreSQL backend, with less to do for each request. Django finds it by this module's name."""

import selectors
import time
from functools import cached_property
from typing import Any, Self

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper

SECONDS_TRUSTED = 1
_TIME = psycopg.adapters.types["timestamptz"].oid


class _PreparingCursor(psycopg.Cursor[Any]):
    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        super().__init__(connection)
        # Django's reader of times is written in Python. psycopg's gives the same, since our connections use UTC.
        if loader := psycopg.adapters.get_loader(_TIME, psycopg.pq.Format.TEXT):
            self.adapters.register_loader(_TIME, loader)

    def execute(self, *statement: Any, **options: Any) -> Self:
        # Only meanwhile, or psycopg would hold on to the text of Django's own statements, values and all.
        self.connection.prepare_threshold = 0
        try:
            return super().execute(*statement, **options)
        finally:
            self.connection.prepare_threshold = None


class DatabaseWrapper(base.DatabaseWrapper):
    _checked_at = 0.0

    def is_usable(self) -> bool:
        """Ask the server, unless it answered a moment ago and has not hung up since."""
        now = time.monotonic()
        if now < self._checked_at + SECONDS_TRUSTED and not self.errors_occurred and self._is_open_and_silent():
            return True
        self._checked_at = now
        return super().is_usable()

    def _is_open_and_silent(self) -> bool:
        if self.connection is None or self.connection.closed:
            return False
        with selectors.DefaultSelector() as selector:
            selector.register(self.connection.fileno(), selectors.EVENT_READ)
            return not selector.select(timeout=0)

    def preparing_cursor(self, sql: str) -> CursorWrapper:
        """Return a statement's own cursor. It has the server keep its plan, and remembers how to convert its values."""
        self.close_if_health_check_failed()
        self.ensure_connection()
        cursor = self._cursors.get(sql)
        if cursor is None or cursor.connection is not self.connection:
            with self.wrap_database_errors:
                self._cursors[sql] = cursor = _PreparingCursor(self.connection)
        return CursorWrapper(cursor, self)

    @cached_property
    def _cursors(self) -> dict[str, psycopg.Cursor[Any]]:
        return {}
