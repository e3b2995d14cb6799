import pytest
from django.test import Client

from charmanager.accounts.links import password_reset_path
from charmanager.accounts.models import User
from tests.accounts.test_passwords import NEW

URL = "/accounts/mail/"


@pytest.fixture
def is_mailed(settings, mailoutbox):
    """Says whether asking for a reset link at an address sends one."""
    settings.MAIL_ENABLED = True

    def ask(address):
        mailoutbox.clear()
        Client().post("/accounts/password/reset/", {"email": address})
        return bool(mailoutbox)

    return ask


def test_an_address_is_added_changed_and_removed(alice_client, password, is_mailed):
    assert f'href="{URL}"' in alice_client.get("/accounts/").text

    added = alice_client.post(URL, {"email": "Old@Example.org", "password": password}, follow=True)
    assert ("old@example.org" in added.text, is_mailed("OLD@example.org")) == (True, True)

    alice_client.post(URL, {"email": "new@example.org", "password": password})
    assert (is_mailed("old@example.org"), is_mailed("new@example.org")) == (False, True)

    alice_client.post(URL, {"email": "new@example.org", "password": password, "remove": "1"})
    assert (is_mailed("new@example.org"), User.objects.get().email) == (False, "")


def test_a_link_sent_to_the_old_address_stops_working(alice_client, password):
    alice_client.post(URL, {"email": "old@example.org", "password": password})
    link = password_reset_path(User.objects.get())
    alice_client.post(URL, {"email": "new@example.org", "password": password})
    assert "This link no longer works" in Client().get(link).text


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"password": "wrong"}, "password"),
        ({"password": "", "remove": "1"}, "password"),
        ({"email": ""}, "email"),
        ({"email": "a@example.org\nBcc: b@example.org"}, "email"),
        ({"email": f"{'a' * 250}@example.org"}, "email"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(alice_client, password, sent, field):
    User.objects.update(email="old@example.org")
    response = alice_client.post(URL, {"email": "new@example.org", "password": password} | sent)
    assert (response.status_code, f'id="id_{field}_error"' in response.text) == (422, True)
    assert User.objects.get().email == "old@example.org"


def test_guesses_at_the_password_are_limited(alice_client, password):
    for guess in [*["wrong"] * 10, password]:
        response = alice_client.post(URL, {"email": "new@example.org", "password": guess})
    assert ("Too many failed" in response.text, User.objects.get().email) == (True, "")


def test_accounts_that_share_an_address_each_get_a_link(alice_client, password, settings, is_mailed, mailoutbox):
    settings.ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
    alice_client.post(URL, {"email": "family@example.org", "password": password})
    Client().post("/accounts/signup/", {"username": "carol", "email": "family@example.org", **NEW})

    assert is_mailed("family@example.org")
    assert sorted("account alice" in mail.body for mail in mailoutbox) == [False, True]


@pytest.mark.parametrize(("sent", "is_kept"), [({}, True), ({"remove_email": "on"}, False)])
def test_a_reset_shows_the_address_and_can_remove_it(alice, client, is_mailed, sent, is_kept):
    User.objects.update(email="someone@example.org")
    form = client.get(password_reset_path(User.objects.get())).url
    assert "someone@example.org" in client.get(form).text

    client.post(form, NEW | sent)

    assert (client.get("/whoami/").text, is_mailed("someone@example.org")) == ("alice", is_kept)


def test_an_address_that_the_admin_replaces_gets_no_more_links(alice, admin_client, is_mailed):
    User.objects.filter(pk=alice.pk).update(email="old@example.org")
    assert is_mailed("old@example.org")
    form = {"username": "alice", "is_active": "on", "date_joined_0": "2026-01-01", "date_joined_1": "12:00"}
    no_tokens = {"api_tokens-TOTAL_FORMS": 0, "api_tokens-INITIAL_FORMS": 0}

    admin_client.post(f"/admin/accounts/user/{alice.pk}/change/", form | no_tokens | {"email": "New@example.org"})

    assert (is_mailed("old@example.org"), is_mailed("new@example.org")) == (False, True)
