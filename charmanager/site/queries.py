"""`@compiled`, for the few queries that every tap and redraw makes.

Django builds a query's SQL anew each time, which costs more than running it.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from inspect import signature
from typing import Any, TypeVar, TypeVarTuple, cast
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.http import Http404

from charmanager.site.statements import run_statement

Arguments = TypeVarTuple("Arguments")
Row = TypeVar("Row")

_FIELD_FOR: dict[type, "models.Field[Any, Any]"] = {
    UUID: models.UUIDField(),
    str: models.TextField(),
    int: models.BigIntegerField(),
    datetime: models.DateTimeField(),
}


def compiled(build: Callable[[*Arguments], "models.QuerySet[Any, Row]"]) -> Callable[[*Arguments], list[Row]]:
    """Make a function that returns a queryset return its rows, and build its SQL only once.

    For a UUID, str, int or datetime, the function is given a stand-in that it can only filter by. An argument with any
    other annotation is given as it is, and each of its values has SQL of its own. `values_list` gives named tuples.
    """
    kinds = [each.annotation for each in signature(build).parameters.values()]

    @lru_cache
    def query_for(*shape: Any) -> _Query:
        arguments: Any = [_StandIn(at, kind) if kind in _FIELD_FOR else shape[at] for at, kind in enumerate(kinds)]
        return _Query(build(*arguments))

    def fetch(*given: Any) -> list[Row]:
        shape = (None if kind in _FIELD_FOR else each for kind, each in zip(kinds, given, strict=True))
        return query_for(*shape).rows(given)

    return cast(Callable[[*Arguments], list[Row]], fetch)


def first_or_404(rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


class _StandIn(models.Expression):
    def __init__(self, position: int, kind: type) -> None:
        super().__init__(_FIELD_FOR[kind])
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Query:
    def __init__(self, queryset: "models.QuerySet[Any, Any]") -> None:
        self._compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = compiler.as_sql()
        self._converters = compiler.get_converters([column for column, _, _ in compiler.select])
        self._make = _plain_rows(compiler) if queryset.query.selected else _model_rows(compiler)

    def rows(self, given: Sequence[Any]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        values = [
            each.output_field.get_db_prep_value(given[each.position], database) if type(each) is _StandIn else each
            for each in self._parameters
        ]
        rows: Iterable[Any] = run_statement(database, self._sql, values).fetchall()
        if self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        return [self._make(row) for row in rows]


def _plain_rows(compiler: Any) -> Callable[[Sequence[Any]], Any]:
    row: Any = namedtuple("Row", [name for _, _, name in compiler.select])  # type: ignore[misc]
    return lambda values: row(*values)


def _model_rows(compiler: Any) -> Callable[[Sequence[Any]], Any]:
    """Return what makes an instance from a row, with those of `select_related`, as Django's ModelIterable does."""
    model, own = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    names, columns = [compiler.select[at][0].target.attname for at in own], slice(own[0], own[-1] + 1)
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def make(row: Sequence[Any]) -> Any:
        instance = model.from_db(DEFAULT_DB_ALIAS, names, row[columns])
        for each in related:
            each.populate(row, instance)
        return instance

    return make
