"""Chooses the database: PostgreSQL from DATABASE_URL, else SQLite in the data folder."""

from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from charmanager.site import environment
from charmanager.site.data_folder import data_folder


def database_settings(pool_size: int) -> dict[str, Any]:
    url = environment.text("DATABASE_URL")
    return _postgresql(url, pool_size) if url else _sqlite()


def _sqlite() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder() / "charmanager.sqlite3",
        "CONN_MAX_AGE": None,
        # With SQLite's defaults, writers that meet fail instead of waiting their turn.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"},
    }


def _postgresql(url: str, pool_size: int) -> dict[str, Any]:
    # The message leaves the value out, because it holds a password.
    problem = ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host:5432/name, with any punctuation in the password "
        "percent-encoded. Leave it unset to use SQLite."
    )
    try:
        # The health check lets the pool replace its connections after PostgreSQL restarts.
        database: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise problem from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise problem
    pool = {"min_size": 1, "max_size": pool_size, "timeout": 10}
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {}), "pool": pool}
    return database
