"""Reads settings from the environment, and says which one is wrong when one is."""

import os
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

# Django cannot say "any IP address", but it can match endings, and no domain name ends in a number.
ANY_IPV4_ADDRESS = [f".{last_part}" for last_part in range(256)]
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in {"1", "true", "yes", "0", "false", "no"}:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in {"1", "true", "yes"}


def number(name: str, default: int, minimum: int = 1) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < minimum:
        raise ImproperlyConfigured(f"{name} must be a whole number, {minimum} or more, not {value!r}.")
    return int(value)


def public_url() -> str:
    """CHARMANAGER_URL as browsers write an origin: in lower case, with no default port or final slash."""
    value = text("CHARMANAGER_URL").lower().rstrip("/")
    if not value:
        return ""
    problem = ImproperlyConfigured(
        f"CHARMANAGER_URL must be an address with no path, such as https://tft.example.org, not {value!r}."
    )
    try:
        url = urlsplit(value)
        has_default_port = url.port == {"http": 80, "https": 443}[url.scheme]
    except (KeyError, ValueError):
        raise problem from None
    if not url.hostname or url.path or url.query or url.fragment or url.username or "*" in value:
        raise problem
    return value.rpartition(":")[0] if has_default_port else value


def allowed_hosts(url: str) -> list[str]:
    names = [name.strip() for name in text("CHARMANAGER_HOSTS").split(",") if name.strip()]
    if "*" in names:
        raise ImproperlyConfigured("CHARMANAGER_HOSTS must list names; * is not allowed.")
    if host := urlsplit(url).hostname:
        names.insert(0, f"[{host}]" if ":" in host else host)
    # Tried in order on each request, so the likely ones come first.
    return [*names, "127.0.0.1", "localhost", "[::1]", *ANY_IPV4_ADDRESS]


def smtp_server(url: str) -> dict[str, Any]:
    """The parts of CHARMANAGER_SMTP_URL; empty when there is no mail server."""
    value = text("CHARMANAGER_SMTP_URL")
    if not value:
        return {}
    if not url:
        # Otherwise the link in a reset mail would go to whichever host the request named.
        raise ImproperlyConfigured("CHARMANAGER_SMTP_URL needs CHARMANAGER_URL too, for the links in mail.")
    problem = ImproperlyConfigured(
        "CHARMANAGER_SMTP_URL must look like smtp+tls://user:password@host:587 (or begin smtps:// or smtp://)."
    )
    try:
        server = urlsplit(value)
        default_port = SMTP_PORTS[server.scheme]
        port = server.port or default_port
    except (KeyError, ValueError):
        raise problem from None
    if not server.hostname:
        raise problem
    return {
        "scheme": server.scheme,
        "host": server.hostname,
        "port": port,
        "user": unquote(server.username or ""),
        "password": unquote(server.password or ""),
    }
