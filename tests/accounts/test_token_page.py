from rest_framework.test import APIClient

from charmanager.accounts import token_page
from tests.characters.seat import Page

URL = "/accounts/tokens/"


def whoami(token):
    return APIClient().get("/api/whoami/", headers={"Authorization": f"Token {token}"})


def test_a_token_is_shown_once_and_works_until_it_is_revoked(alice, alice_client):
    token = Page(alice_client.post(URL, {"name": "<b>Bot"})).by_id("token")["value"]

    later = Page(alice_client.get(URL))
    assert ("<b>Bot" in later, token in later.html, whoami(token).json()) == (True, False, {"username": "alice"})
    assert "no longer works" in Page(alice_client.post(URL, {"revoke": alice.api_tokens.get().pk}, follow=True))
    assert whoami(token).status_code == 401


def test_nobody_revokes_anothers_token(alice, alice_api, bob_client):
    for key in (alice.api_tokens.get().pk, "\0"):
        assert bob_client.post(URL, {"revoke": key}).status_code == 302

    assert alice_api.get("/api/whoami/").status_code == 200


def test_a_token_needs_a_name_and_room(alice, alice_client, monkeypatch):
    monkeypatch.setattr(token_page, "MAX_TOKENS", 1)

    errors = [Page(alice_client.post(URL, {"name": name})).errors for name in ("", "One", "Two")]

    assert errors == [["This field is required."], [], ["An account can have 1 tokens. Revoke one first."]]
