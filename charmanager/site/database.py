"""Chooses the database: PostgreSQL from DATABASE_URL, else SQLite in the data folder."""

from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from charmanager.site import environment
from charmanager.site.data_folder import data_folder, data_folder_path

_SQLITE_FILE = "charmanager.sqlite3"


def database_settings() -> dict[str, Any]:
    url = environment.text("DATABASE_URL")
    return _postgresql(url) if url else _sqlite()


def sqlite_file() -> Path | None:
    """Says where the SQLite database is, or would be, without making anything. None on PostgreSQL."""
    return None if environment.text("DATABASE_URL") else data_folder_path() / _SQLITE_FILE


def _sqlite() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder() / _SQLITE_FILE,
        "CONN_MAX_AGE": None,
        # With SQLite's defaults, writers that meet fail instead of waiting their turn.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"},
    }


def _postgresql(url: str) -> dict[str, Any]:
    # The message leaves the value out, because it holds a password.
    problem = ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host:5432/name, with any punctuation in the password "
        "percent-encoded. Leave it unset to use SQLite."
    )
    try:
        # Each thread keeps one connection, and replaces it when it fails its check. A pool would wait ever longer
        # between its tries while PostgreSQL is down, and so be late to find it back.
        database: dict[str, Any] = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise problem from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise problem
    # Without the second, a connection to a machine that has vanished holds its thread for a quarter of an hour.
    database["OPTIONS"] = {"connect_timeout": 5, "tcp_user_timeout": 10_000, **database.get("OPTIONS", {})}
    return database | {"ENGINE": "charmanager.site.postgresql"}
