import pytest
from django.test import Client

from charmanager.accounts.links import password_reset_path
from charmanager.accounts.models import LimitCounter, User


def sign_in(client, username, password, **extra):
    return client.post("/accounts/login/", {"login": username, "password": password}, **extra)


def sign_up(client, username, password):
    return client.post("/accounts/signup/", {"username": username, "password1": password, "password2": password})


def test_the_first_to_sign_up_is_signed_in_and_no_admin(client, password):
    sign_up(client, "carol", password)
    assert client.get("/whoami/").text == "carol"
    assert not User.objects.get().is_staff
    assert client.get("/admin/", follow=True).status_code == 403


@pytest.mark.parametrize("username", ["ALICE", "two words", "nul\x00", "x" * 151, "<b>"])
def test_a_bad_or_taken_username_gets_a_message_beside_it(client, alice, password, username):
    assert 'id="id_username_error"' in sign_up(client, username, password).text
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("username", "typed"), [("alice", "wrong"), ("ali\x00ce", "wrong"), ("alice", "\x00"), ("", "")]
)
def test_a_failed_sign_in_says_so(client, alice, username, typed):
    response = sign_in(client, username, typed)
    assert response.status_code == 200
    assert 'class="error"' in response.text


def test_signing_in_leads_back_to_the_page_wanted(client, alice, password):
    assert 'name="next" value="/whoami/"' in client.get("/whoami/", follow=True).text
    assert (
        client.post("/accounts/login/", {"login": "Alice", "password": password, "next": "/whoami/"}).url == "/whoami/"
    )


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "http://192.0.2.7/", "//192.0.2.7/"])
def test_signing_in_never_leads_to_another_site(client, alice, password, elsewhere):
    response = client.post("/accounts/login/", {"login": "alice", "password": password, "next": elsewhere})
    assert response.url.startswith("/")
    assert response.url != elsewhere


def test_signing_out_takes_a_post(alice_client):
    alice_client.get("/accounts/logout/")
    assert alice_client.get("/whoami/").status_code == 200
    alice_client.post("/accounts/logout/")
    assert alice_client.get("/whoami/").status_code == 302


def test_wrong_passwords_are_counted_in_the_database_whatever_the_host(client, alice, bob, password):
    for attempt in range(10):
        sign_in(client, "alice", "wrong", HTTP_HOST=f"192.0.2.{attempt}")
    assert "Too many failed login attempts" in sign_in(client, "alice", password).text
    assert sign_in(Client(), "bob", password).status_code == 302

    LimitCounter.objects.all().delete()
    assert sign_in(client, "alice", password).status_code == 302


def test_a_reset_link_lifts_the_limit_on_wrong_passwords(client, alice):
    for _ in range(10):
        sign_in(client, "alice", "wrong")
    client.post(
        client.get(password_reset_path(alice)).url, {"password1": "brand new one", "password2": "brand new one"}
    )
    assert sign_in(Client(), "alice", "brand new one").status_code == 302


def test_a_flood_of_sign_ins_gets_the_429_page(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}
    sign_in(client, "alice", "wrong")
    response = sign_in(client, "alice", "wrong")
    assert response.status_code == 429
    assert "Wait a minute" in response.text


def test_the_admin_signs_in_through_the_limited_form(client, alice, password):
    User.objects.update(is_staff=True)
    assert client.post("/admin/login/", {"username": "alice", "password": password}).url.startswith("/accounts/login/")


def test_an_account_that_is_switched_off_is_told_so(client, alice, password):
    User.objects.update(is_active=False)
    assert "This account is switched off" in sign_in(client, "alice", password, follow=True).text


def test_the_admin_shows_users_and_their_tokens(admin_client, alice, alice_api, new_guest):
    guest = new_guest().guest
    assert guest.username in admin_client.get("/admin/accounts/user/").text
    assert 'value="tests"' in admin_client.get(f"/admin/accounts/user/{alice.pk}/change/").text


def test_the_account_page_is_for_accounts_only(alice_client, new_guest):
    assert "<strong>alice</strong>" in alice_client.get("/accounts/").text
    assert new_guest().get("/accounts/").url.startswith("/accounts/login/")


def test_a_session_that_names_allauths_own_backend_stays_signed_in(client, alice):
    client.force_login(alice, backend="allauth.account.auth_backends.AuthenticationBackend")
    assert client.get("/whoami/").text == "alice"


def test_a_session_ends_when_its_account_is_switched_off(alice_client, alice):
    User.objects.filter(pk=alice.pk).update(is_active=False)
    assert alice_client.get("/characters/new/").wsgi_request.user.is_anonymous
