import pytest
from django.core.management import call_command
from django.test import Client

from charmanager.accounts import guests
from charmanager.accounts.links import password_reset_path
from charmanager.accounts.models import OpenDay, User
from tests.accounts.calendar import days_from_now, open_for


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
    tomorrow = days_from_now(1)
    monkeypatch.setattr(guests.timezone, "localdate", lambda: tomorrow)

    (renewed,) = browser.get("/whoami/").cookies.values()
    assert renewed["max-age"] == 400 * 24 * 3600
    assert User.objects.get().last_seen == OpenDay.objects.latest("day").day == tomorrow
    with django_assert_num_queries(1):
        assert not browser.get("/whoami/").cookies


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
    open_for(100)
    User.objects.filter(pk=kept.guest.pk).update(last_seen=days_from_now(-90))
    User.objects.exclude(pk=kept.guest.pk).update(last_seen=days_from_now(-91))

    call_command("clear_expired_guests")

    assert set(User.objects.all()) == {alice, kept.guest}
    assert capsys.readouterr().out == "Expired guests deleted: 1\n"
    assert expired.get("/whoami/").status_code == 302


def test_a_new_guest_clears_out_the_expired_ones(new_guest):
    open_for(100)
    User.objects.create(username="gone", is_guest=True, last_seen=days_from_now(-91))

    newcomer = new_guest().guest

    assert list(User.objects.all()) == [newcomer]


def test_days_when_the_server_was_down_do_not_count(new_guest):
    browser = new_guest()
    OpenDay.objects.all().delete()
    open_for(200, until=-300)
    User.objects.update(last_seen=days_from_now(-390))

    assert guests.clear_expired_guests() == 0
    assert guests.clear_expired_guests() == 0, "Clearing, as under cron, opens no day."
    assert browser.get("/whoami/").text == browser.guest.username


def test_missed_days_add_up_across_a_break(new_guest):
    new_guest()
    OpenDay.objects.all().delete()
    User.objects.update(last_seen=days_from_now(-360))
    open_for(200, until=-300)
    open_for(30)
    assert guests.clear_expired_guests() == 0

    open_for(31)
    assert guests.clear_expired_guests() == 1
