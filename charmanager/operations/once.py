"""Every write belongs to an event: one transaction, which counts once however often it is sent."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import Http404

from charmanager.accounts.models import User
from charmanager.operations.models import Event
from charmanager.site.saving import insert


@dataclass(frozen=True)
class Intent:
    """Who asks for what. Two with the same author and key are one request, sent twice."""

    author: User
    what: str
    key: str = ""
    request_digest: str = ""

    @property
    def stored_key(self) -> str | None:
        return digest(self.key) if self.key else None


class Repeated(Exception):
    def __init__(self, earlier: Event) -> None:
        super().__init__("This was done already.")
        self.earlier = earlier


def digest(*parts: str | bytes) -> str:
    encoded = (part if isinstance(part, bytes) else part.encode(errors="replace") for part in parts)
    return hashlib.sha256(b"\0".join(encoded)).hexdigest()


def earlier_attempt(intent: Intent) -> Event | None:
    return Event.objects.filter(author=intent.author, key=intent.stored_key).first() if intent.key else None


def stop_if_repeated(intent: Intent) -> None:
    if earlier := earlier_attempt(intent):
        raise Repeated(earlier)


@contextmanager
def counted_once(intent: Intent) -> Iterator[None]:
    """Run a transaction that calls `begin`. Raises Repeated if the key has been used, even by a twin still running."""
    try:
        with transaction.atomic():
            yield
    except (IntegrityError, Http404, PermissionDenied):  # The first attempt may itself have ended the author's access.
        stop_if_repeated(intent)
        raise


def begin(intent: Intent, author_name: str = "", by_gm: bool = False) -> Event:
    """Add the event's row. Call it once the locks are held, so that ids give the order in which things happened."""
    event = Event(
        author=intent.author,
        author_name=author_name or intent.author.display_name,
        by_gm=by_gm,
        what=intent.what,
        key=intent.stored_key,
        request_digest=intent.request_digest,
    )
    return insert(event)


@contextmanager
def new_event(intent: Intent) -> Iterator[Event]:
    """Begin an event that needs no lock, or takes its own."""
    with counted_once(intent):
        yield begin(intent)


def hand_over_authorship(guest: User, owner: User) -> None:
    """Give a guest's events to their new account. Those that were signed with a name keep it."""
    written = Event.objects.filter(author=guest)
    if not guest.first_name:
        written.update(author_name=owner.display_name)
    written.update(author=owner, key=None)
