"""Brings the database up to date before a command uses it."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from charmanager.site.data_folder import data_folder, locked

MIGRATION_LOCK_ID = int.from_bytes(b"charmgr")


def prepare_database() -> None:
    """Migrates. Commands that start together take turns, as do servers that share a database."""
    lock = _postgresql_lock() if connection.vendor == "postgresql" else locked(data_folder())
    try:
        with lock:
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(f"Cannot set up the database {connection.settings_dict['NAME']}: {error}") from error


def disconnect() -> None:
    """A connection or pool that is open across a fork is shared by the workers, and breaks their requests."""
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    # Not from the pool, which retries until its timeout and then hides the cause.
    try:
        direct = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        raise CommandError(f"Cannot reach the database in DATABASE_URL: {str(error).strip()}") from None
    with direct:
        direct.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK_ID])
        yield
