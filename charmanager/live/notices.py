"""Announcing a change, and reading what every server has announced."""

import hashlib
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple
from uuid import UUID

from django.contrib.sessions.base_session import AbstractBaseSession
from django.db.models import Max, Model, Q, QuerySet

from charmanager.live.models import Notice
from charmanager.site.queries import compiled
from charmanager.site.saving import insert

Kind = Literal["character", "campaign", "secrets", "rules", "shown", "bout", "holder", "account", "session", "link"]
"""The first six are what a page shows. The others are what the right to see it rests on."""

NOTICES_KEPT = 2000
LONGEST_COMMIT_SECONDS = 60

_SCREEN_NAME = re.compile("[0-9a-f]{1,32}")
_screen: ContextVar[str] = ContextVar("screen", default="")


class News(NamedTuple):
    topic: str
    screen: str = ""
    """The page whose tap made the change, if it gave its name."""


def topic(kind: Kind, key: UUID | str) -> str:
    return f"{kind}:{key}"


def session_topic(session_key: str) -> str:
    return topic("session", hashlib.sha256(session_key.encode()).hexdigest()[:16])


def screen_name(given: str) -> str:
    """Return the random name that a page gave itself, or nothing if it is not one."""
    return given if _SCREEN_NAME.fullmatch(given) else ""


@contextmanager
def tapped_on(screen: str) -> Iterator[None]:
    """Mark what is announced meanwhile as the doing of this page, which need not be told of it."""
    token = _screen.set(screen_name(screen))
    try:
        yield
    finally:
        _screen.reset(token)


def announce(*topics: str) -> None:
    """Tell the pages that follow these topics, once the transaction has committed."""
    number = insert(Notice(topics=" ".join(topics), screen=_screen.get())).pk
    if number % (NOTICES_KEPT // 4) == 0:
        Notice.objects.filter(pk__lte=number - NOTICES_KEPT).delete()


def account_changed(instance: Model, created: bool = False, **_signal: object) -> None:
    if not created:
        announce(topic("account", instance.pk))


def session_ended(instance: AbstractBaseSession, **_signal: object) -> None:
    announce(session_topic(instance.session_key))


def _unread(last: int, awaited: Iterable[int]) -> QuerySet[Notice, tuple[int, str, str]]:
    return Notice.objects.filter(Q(pk__gt=last) | Q(pk__in=list(awaited))).values_list("pk", "topics", "screen")


@compiled
def _after(last: int) -> QuerySet[Notice, tuple[int, str, str]]:
    return _unread(last, ())


class FellBehind(Exception):
    """Some notices may have been cleared away before they were read."""


class NoticeReader:
    """Reads each notice once, from now on."""

    def __init__(self) -> None:
        self._last: int = Notice.objects.aggregate(last=Max("pk"))["last"] or 0
        # On PostgreSQL a lower number can commit later. A number that was passed over is asked for until it is too old.
        self._awaited: dict[int, float] = {}
        lately = range(max(self._last - NOTICES_KEPT // 4, 0) + 1, self._last)
        self._await(set(lately) - set(Notice.objects.filter(pk__gte=lately.start).values_list("pk", flat=True)))

    def news(self) -> set[News]:
        """Return what was announced since the last call, in one query."""
        now = time.monotonic()
        self._awaited = {number: until for number, until in self._awaited.items() if until > now}
        unread = _unread(self._last, self._awaited) if self._awaited else _after(self._last)
        found = {number: (topics, screen) for number, topics, screen in unread}
        last = max([self._last, *found])
        if last - self._last >= NOTICES_KEPT:
            raise FellBehind
        self._await(set(range(self._last + 1, last)))
        self._awaited = {number: until for number, until in self._awaited.items() if number not in found}
        self._last = last
        return {News(each, screen) for topics, screen in found.values() for each in topics.split()}

    def _await(self, numbers: set[int]) -> None:
        self._awaited |= dict.fromkeys(numbers, time.monotonic() + LONGEST_COMMIT_SECONDS)
