"""Sends the database a statement that it will be sent again and again."""

from collections.abc import Sequence
from typing import Any


def run_statement(database: Any, sql: str, values: Sequence[Any]) -> Any:
    """Run SQL, and return the cursor that holds its rows. PostgreSQL plans it only once for each connection."""
    # psycopg keeps no text of a prepared statement for Django to log.
    is_prepared = database.vendor == "postgresql" and not database.queries_logged
    cursor = database.preparing_cursor(sql) if is_prepared else database.cursor()
    cursor.execute(sql, values)
    return cursor
