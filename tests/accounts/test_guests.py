from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from charmanager.accounts import guests
from charmanager.accounts.links import password_reset_path
from charmanager.accounts.models import User


def days_from_now(days):
    return timezone.localdate() + timedelta(days=days)


def test_a_stranger_is_sent_to_sign_in(client):
    assert client.get("/whoami/?tab=2").url == "/accounts/login/?next=/whoami/%3Ftab%3D2"


def test_htmx_gets_a_plain_401_when_its_session_is_gone(client):
    response = client.get("/whoami/", headers={"HX-Request": "true"})
    assert response.status_code == 401
    assert response.text.startswith("You have been signed out")


def test_a_guest_belongs_to_one_browser_and_is_not_signed_in(new_guest):
    browser = new_guest()
    browser.post("/start/")
    assert User.objects.get() == browser.guest
    assert (browser.guest.display_name, browser.guest.expires_on) == ("Guest", days_from_now(90))
    assert not browser.guest.has_usable_password()
    assert browser.get("/accounts/password/change/").url.startswith("/accounts/login/")
    assert new_guest().guest != browser.guest


def test_someone_signed_in_never_becomes_a_guest(alice, alice_client):
    alice_client.post("/start/")
    assert User.objects.get() == alice
    assert alice.expires_on is None


def test_a_guest_is_renewed_once_a_day(new_guest, monkeypatch, django_assert_num_queries):
    browser = new_guest()
    first_expiry = Session.objects.get().expire_date
    tomorrow = days_from_now(1)
    monkeypatch.setattr(guests.timezone, "localdate", lambda: tomorrow)

    assert "sessionid" in browser.get("/whoami/").cookies
    assert User.objects.get().last_seen == tomorrow
    assert Session.objects.get().expire_date > first_expiry
    with django_assert_num_queries(2):
        assert "sessionid" not in browser.get("/whoami/").cookies


def test_new_guests_are_limited_for_each_address(settings, new_guest):
    settings.ACCOUNT_RATE_LIMITS = {"new_guest": "2/h/ip"}
    first, _ = new_guest(), new_guest()

    refused = Client().post("/start/", headers={"X-Forwarded-For": "192.0.2.9"})

    assert refused.status_code == 429
    assert "Sign up or sign in" in refused.text
    assert first.post("/start/").status_code == 200
    assert Client().post("/start/", REMOTE_ADDR="192.0.2.9").status_code == 200


def test_signing_in_claims_the_guest(new_guest, alice, password, claims):
    browser = new_guest()
    browser.post("/accounts/login/", {"login": "alice", "password": password})
    assert claims == [(browser.guest.username, "alice")]
    assert User.objects.get() == alice
    assert browser.get("/whoami/").text == "alice"


def test_signing_up_claims_the_guest(new_guest, password, claims):
    browser = new_guest()
    browser.post("/accounts/signup/", {"username": "carol", "password1": password, "password2": password})
    assert claims == [(browser.guest.username, "carol")]


def test_a_reset_link_claims_the_guest(new_guest, alice, claims):
    browser = new_guest()
    form = browser.get(password_reset_path(alice)).url
    browser.post(form, {"password1": "a new password", "password2": "a new password"})
    assert claims == [(browser.guest.username, "alice")]


def test_a_wrong_password_leaves_the_guest_alone(new_guest, alice, claims):
    browser = new_guest()
    browser.post("/accounts/login/", {"login": "alice", "password": "wrong"})
    assert claims == []
    assert browser.get("/whoami/").text == browser.guest.username


def test_a_claim_that_fails_moves_nothing(new_guest, alice, password, claims):
    @guests.on_claim
    def half_done(guest, user):
        User.objects.filter(pk=user.pk).update(first_name="moved")
        raise RuntimeError

    browser = new_guest()
    with pytest.raises(RuntimeError):
        browser.post("/accounts/login/", {"login": "alice", "password": password})
    assert [user.first_name for user in User.objects.all()] == ["", ""]


def test_guests_are_cleared_only_after_their_last_day(new_guest, alice, capsys):
    kept, expired = new_guest(), new_guest()
    User.objects.filter(pk=kept.guest.pk).update(last_seen=days_from_now(-90))
    User.objects.exclude(pk=kept.guest.pk).update(last_seen=days_from_now(-91))

    call_command("clear_expired_guests")

    assert set(User.objects.all()) == {alice, kept.guest}
    assert capsys.readouterr().out == "Expired guests deleted: 1\n"
    assert expired.get("/whoami/").status_code == 302


def test_a_new_guest_clears_out_the_expired_ones(new_guest):
    User.objects.create(username="gone", is_guest=True, last_seen=days_from_now(-91))

    newcomer = new_guest().guest

    assert list(User.objects.all()) == [newcomer]
