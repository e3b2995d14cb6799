"""Sends the database a statement that it will be sent again and again."""

from collections.abc import Sequence
from typing import Any


def run_statement(database: Any, sql: str, values: Sequence[Any]) -> Any:
    """Run SQL, and return the cursor that holds its rows. PostgreSQL plans it only once for each connection."""
    database.close_if_health_check_failed()
    database.ensure_connection()
    with database.wrap_database_errors:
        cursor = database.preparing_cursor(sql) if database.vendor == "postgresql" else database.create_cursor()
    wrapped = database.make_debug_cursor(cursor) if database.queries_logged else database.make_cursor(cursor)
    wrapped.execute(sql, values)
    return wrapped
