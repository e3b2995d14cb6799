"""Who may reach what. A new route fails here until it is listed."""

from io import BytesIO

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from PIL import Image

from charmanager.accounts.models import User
from charmanager.accounts.tokens import issue_token
from charmanager.characters.portraits import reencode, set_portrait
from tests.characters.seat import BRAND, start

SIGN_IN = "sign in"
CHARACTER = "characters/<uuid:character_id>/"


def anyone(status=200):
    return (status,) * 4


def owner(status=200):
    return (status, 404, 404, SIGN_IN)


def owners_token(status=200):
    return (status, 404, 401, 401)


# What the owner, another user, a guest and a stranger each get.
ROUTES = {
    "": {"GET": anyone()},
    "characters/": {"GET": (200, 200, 200, SIGN_IN)},
    "characters/new/": {"POST": anyone(302)},
    CHARACTER: {"GET": owner()},
    f"{CHARACTER}build/": {"GET": owner(), "POST": owner()},
    f"{CHARACTER}play/": {"GET": owner(), "POST": owner()},
    f"{CHARACTER}details/": {"GET": owner(302), "POST": owner()},
    f"{CHARACTER}history/": {"GET": owner()},
    f"{CHARACTER}history/<int:number>/": {"GET": owner(), "POST": owner(302)},
    f"{CHARACTER}share/": {"GET": owner(), "POST": owner(302)},
    f"{CHARACTER}portrait/": {"GET": owner(302), "POST": owner(302)},
    f"{CHARACTER}portrait.webp": {"GET": owner()},
    f"{CHARACTER}copy/": {"POST": owner(302)},
    f"{CHARACTER}delete/": {"POST": owner(302)},
    f"{CHARACTER}undelete/": {"POST": owner(302)},
    "s/<slug:token>/": {"GET": anyone()},
    "s/<slug:token>/card.png": {"GET": anyone()},
    "s/<slug:token>/portrait.webp": {"GET": anyone()},
    "s/<slug:token>/copy/": {"POST": anyone(302)},
    "api/v1/evaluate/": {"POST": anyone()},
    "api/v1/calculate/contest/": {"POST": anyone()},
    "api/v1/characters/": {"GET": (200, 200, 401, 401), "POST": (201, 201, 401, 401)},
    f"api/v1/{CHARACTER}": {"GET": owners_token(), "PUT": owners_token(), "DELETE": owners_token(204)},
    f"api/v1/{CHARACTER}wounds/": {"POST": owners_token()},
    f"api/v1/{CHARACTER}share/": {"POST": owners_token(201), "DELETE": owners_token(204)},
    "api/v1/schema/": {"HEAD": anyone()},
    "api/v1/docs/": {"GET": anyone()},
    "rules/": {"GET": anyone()},
    "rules/explained/": {"GET": anyone()},
    "rules/<slug:kind>/": {"GET": anyone()},
    "accounts/": {"GET": (200, 200, SIGN_IN, SIGN_IN)},
    "accounts/login/": {"GET": (302, 302, 200, 200)},
    "accounts/logout/": {"GET": (200, 200, 302, 302)},
    "accounts/signup/": {"GET": (302, 302, 200, 200)},
    "accounts/inactive/": {"GET": anyone()},
    "accounts/password/change/": {"GET": (200, 200, SIGN_IN, SIGN_IN)},
    "accounts/password/set/": {"GET": (302, 302, SIGN_IN, SIGN_IN)},
    "accounts/password/reset/": {"GET": anyone()},
    "accounts/password/reset/done/": {"GET": anyone()},
    "accounts/^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$": {"GET": anyone()},
    "accounts/recover/<slug:key>/": {"GET": anyone(404), "POST": anyone(404)},
    "healthz": {"GET": anyone()},
    "contact/": {"GET": anyone()},
    "admin/": {"GET": anyone(SIGN_IN)},
}
FORM = {"start": "blank", "do": "wounds:1", "name": "Taken", "show": "no", "end": "yes"}
JSON = {**BRAND, "figure": BRAND, "revision": 1, "amount": 1, "own": 10, "opposing": 10}


def _routes(patterns, prefix=""):
    for each in patterns:
        route = f"{prefix}{each.pattern}"
        # Django's admin guards all of its own routes in one place.
        if isinstance(each, URLResolver) and each.app_name != "admin":
            yield from _routes(each.url_patterns, route)
        else:
            yield route


def _visit(client, method, url):
    with transaction.atomic():
        cookies = client.cookies.copy()
        if url.startswith("/api/") and method in ("POST", "PUT"):
            response = getattr(client, method.lower())(url, JSON, "application/json")
        else:
            response = getattr(client, method.lower())(url, FORM if method == "POST" else "")
        # Each visitor finds things as the last one did.
        client.cookies.clear()
        client.cookies.update(cookies)
        transaction.set_rollback(True)
    return SIGN_IN if "/login/?next=" in response.get("Location", "") else response.status_code


def test_every_route_is_listed():
    assert sorted(_routes(get_resolver().url_patterns)) == sorted(ROUTES)


def test_every_route_lets_in_only_those_it_should(brand, alice, bob, bob_client):
    Image.new("RGB", (9, 9)).save(picture := BytesIO(), "PNG")
    set_portrait(alice, brand.id, reencode(picture))
    parts = {
        "<uuid:character_id>": str(brand.id),
        "<slug:token>": brand.share().split("/")[2],
        "<int:number>": "1",
        "<slug:kind>": "races",
        "<slug:key>": "wrong",
        "^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$": "password/reset/key/1-wrong/",
    }
    for user, client in ((alice, brand.client), (bob, bob_client)):
        client.defaults["HTTP_AUTHORIZATION"] = f"Token {issue_token(user, 'tests')}"
    visitors = [brand.client, bob_client, start(Client()).client, Client()]

    found = {}
    for route, methods in ROUTES.items():
        url = f"/{route}"
        for part, value in parts.items():
            url = url.replace(part, value)
        found[route] = {method: tuple(_visit(each, method, url) for each in visitors) for method in methods}

    assert found == ROUTES
    assert User.objects.count() == 3


@pytest.mark.parametrize("command", ["item:sword", "roll:st", "undo:1", "blow"])
def test_no_dialog_preview_or_undo_reaches_anothers_character(brand, bob_client, command):
    brand.client = bob_client

    assert {brand.ask(command).status, brand.press(command).status, brand.press(command, preview="1").status} == {404}


def test_a_form_from_another_site_changes_nothing(brand, alice):
    brand.client = Client(enforce_csrf_checks=True)
    brand.client.force_login(alice)
    link = f"/s/{'x' * 24}/copy/"

    assert brand.press("wounds:1").status == brand.post("delete/").status == brand.client.post(link).status_code == 403
