import pytest

from charmanager.accounts.models import ApiToken, User
from charmanager.accounts.tokens import issue_token


def ask(client, token):
    return client.get("/api/whoami/", headers={"Authorization": f"Token {token}"})


def test_a_user_has_several_tokens_and_revokes_one(client, alice):
    laptop, bot = issue_token(alice, "laptop"), issue_token(alice, "bot")
    ApiToken.objects.get(name="bot").delete()
    assert ask(client, laptop).json() == {"username": "alice"}
    assert ask(client, bot).status_code == 401


def test_nothing_stored_works_as_a_token(client, alice):
    token = issue_token(alice, "laptop")
    assert token not in str(ApiToken.objects.values().get())
    assert ask(client, ApiToken.objects.get().digest).status_code == 401


def test_a_session_is_no_token(alice_client):
    response = alice_client.get("/api/whoami/")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Token")


@pytest.mark.parametrize("token", ["", "two words", "\x00", "é"])
def test_a_malformed_token_is_refused(client, token):
    assert ask(client, token).status_code == 401


def test_the_tokens_of_an_account_that_is_switched_off_stop_working(alice_api, bob_api):
    User.objects.filter(username="alice").update(is_active=False)
    assert alice_api.get("/api/whoami/").status_code == 401
    assert bob_api.get("/api/whoami/").status_code == 200
