"""Searching a list. It is done here rather than in SQL, where SQLite folds the case of ASCII alone."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from rules.text import fold

MAX_QUERY = 100


def page_of(rows: QuerySet[Any], query: str, fields: Sequence[str], size: int, number: str | None) -> Page[Any]:
    """One page of the rows that hold the query in one of their `fields`. A number out of range gives the last."""
    if not (query := query.strip()):
        return Paginator(rows, size).get_page(number)
    # Folding drops signs and emoji, so a query that is nothing else is taken as it stands.
    plainly = fold if fold(query) else str
    wanted = plainly(query)
    found = [pk for pk, *texts in rows.values_list("pk", *fields) if any(wanted in plainly(text) for text in texts)]
    page = Paginator(found, size).get_page(number)
    page.object_list = rows.filter(pk__in=page.object_list)
    return page
