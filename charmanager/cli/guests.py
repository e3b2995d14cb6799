"""`recovery-link`. The link alone goes to standard output, for scripts to read."""

import sys
from collections.abc import Iterable
from contextlib import suppress

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db.models import Prefetch

from charmanager.accounts.guests import recovery_path
from charmanager.accounts.models import User, fold_username
from charmanager.characters.models import Character
from charmanager.site.network import wifi_addresses


def print_guests() -> None:
    print(_listing(_guests()) or "There are no guests.")


def print_recovery_link(name: str, port: int) -> None:
    """Print the link of the one guest with this id, name, seat name or character."""
    guests = _guests()
    found = [guest for guest in guests if name in (_short_id(guest), guest.username)]
    found = found or [guest for guest in guests if fold_username(name) in map(fold_username, _names(guest))]
    if not found:
        raise CommandError(f"No guest or guest's character is called {name!r}. Leave the name out to list them.")
    if len(found) > 1:
        raise CommandError(f"That could be any of these. Give the id at the start of the line.\n{_listing(found)}")
    path = recovery_path(found[0])
    print(f"{settings.PUBLIC_URL or f'http://127.0.0.1:{port}'}{path}", flush=True)
    print(f"It is for {_describe(found[0])}\nWhoever has it can change these characters.", file=sys.stderr)
    if settings.PUBLIC_URL:
        _print_qr_code(settings.PUBLIC_URL + path)
    elif links := [f"http://{address}:{port}{path}" for address in wifi_addresses()]:
        print(f"On the same wifi, open {' or '.join(links)}", file=sys.stderr)
        _print_qr_code(links[0])


def _guests() -> list[User]:
    characters = Prefetch("characters", Character.objects.filter(deleted=None).only("name", "owner").order_by("name"))
    guests = User.objects.filter(is_guest=True, is_active=True).order_by("-last_seen", "-date_joined")
    return list(guests.prefetch_related(characters, "seats__campaign"))


def _short_id(guest: User) -> str:
    return guest.pk.hex[:8]


def _names(guest: User) -> list[str]:
    return [guest.display_name, *map(str, guest.seats.all()), *map(str, guest.characters.all())]


def _listing(guests: Iterable[User]) -> str:
    return "\n".join(map(_describe, guests))


def _describe(guest: User) -> str:
    seats = ", ".join(f"{seat} in {seat.campaign}" for seat in guest.seats.all())
    characters = ", ".join(map(str, guest.characters.all())) or "no characters"
    line = f"{_short_id(guest)}  last here {guest.last_seen}  {seats or guest.display_name}: {characters}"
    # Players chose these names, and a terminal would obey control characters in them.
    return "".join(letter if letter.isprintable() else " " for letter in line)


def _print_qr_code(link: str) -> None:
    if sys.stderr.isatty():
        with suppress(UnicodeEncodeError):  # Some terminals have no block characters, and the link is enough.
            segno.make_qr(link).terminal(out=sys.stderr, compact=True, border=2)
