"""Tells the operator where the site is, and the table how to join it."""

import io
import sys
from contextlib import suppress
from ipaddress import ip_address

import segno
from django.conf import settings

from charmanager.site.network import wifi_addresses


def print_addresses(host: str, port: int) -> None:
    address = ip_address(host)
    own = ("127.0.0.1" if address.version == 4 else "::1") if address.is_unspecified else host
    print(f"charmanager is serving at {_url(own, port)} (Ctrl+C stops it)")
    if settings.PUBLIC_URL:
        print(f"Its public address is {settings.PUBLIC_URL}")
    if not address.is_loopback and not settings.PUBLIC_URL.startswith("https://"):
        hosts = wifi_addresses() if address.is_unspecified else [host]
        _print_invitation([settings.PUBLIC_URL] if settings.PUBLIC_URL else [_url(each, port) for each in hosts])
    sys.stdout.flush()


def _print_invitation(urls: list[str]) -> None:
    if urls:
        print(f"On the same wifi, open {' or '.join(urls)}")
        code = io.StringIO()
        segno.make_qr(urls[0]).terminal(out=code, compact=True, border=2)
        # Some terminals have no block characters, and the address is enough.
        with suppress(UnicodeEncodeError):
            print(code.getvalue(), end="")
    else:
        print("No network was found. Join the wifi, then start again to see the address for phones.")
    print("This is unencrypted: others on the network can read what is sent, passwords too.")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
