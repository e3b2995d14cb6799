"""Saves the rows that every tap writes, with SQL that is built only once. It calls no `save` and sends no signal."""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from charmanager.site.statements import run_statement

Row = TypeVar("Row", bound=Model)
Fields = list["Field[Any, Any]"]


def insert(row: Row) -> Row:
    """Add a row whose id the database chooses."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert_sql(type(row))
    values = [each.get_db_prep_save(getattr(row, each.attname), database) for each in fields]
    [(row.pk,)] = run_statement(database, sql, values).fetchall()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def update(row: Model, *names: str) -> None:
    """Save these fields of a row."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_sql(type(row), names)
    run_statement(database, sql, [each.get_db_prep_save(getattr(row, each.attname), database) for each in fields])


@cache
def _insert_sql(model: type[Model]) -> tuple[str, Fields]:
    fields = [each for each in model._meta.concrete_fields if not each.primary_key]
    columns, places = ", ".join(f'"{each.column}"' for each in fields), ", ".join("%s" for _ in fields)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places}) RETURNING "id"', fields


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> tuple[str, Fields]:
    fields: list[Any] = [model._meta.get_field(name) for name in dict.fromkeys(names)]
    columns = ", ".join(f'"{each.column}" = %s' for each in fields)
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE "id" = %s', [*fields, model._meta.pk]
