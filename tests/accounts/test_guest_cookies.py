from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.db import transaction
from django.test import Client

from charmanager.accounts.models import User


@contextmanager
def another_server():
    """A server on the same host, which gets the same cookies, and whose database is empty."""
    with transaction.atomic():
        User.objects.all().delete()
        Session.objects.all().delete()
        yield
        transaction.set_rollback(True)


@pytest.fixture
def session_guest(new_guest):
    """A browser whose guest is named only by a session."""
    browser = Client()
    browser.guest, session = new_guest().guest, browser.session
    session["guest_id"] = str(browser.guest.pk)
    session.save()
    return browser


@pytest.fixture(params=["cookie", "session"])
def browser(request, new_guest):
    return new_guest() if request.param == "cookie" else request.getfixturevalue("session_guest")


def test_a_guest_survives_being_a_guest_on_another_server(browser):
    with another_server():
        assert browser.get("/whoami/").status_code == 302
        browser.post("/start/")
        assert browser.get("/whoami/").text == User.objects.get().username != browser.guest.username
    assert browser.get("/whoami/").text == browser.guest.username


def test_a_guest_survives_signing_up_and_out_on_another_server(browser, password):
    browser.get("/whoami/")
    with another_server():
        browser.post("/start/")
        browser.post("/accounts/signup/", {"username": "carol", "password1": password, "password2": password})
        assert browser.get("/whoami/").text == "carol"
        browser.post("/accounts/logout/")
    assert browser.get("/whoami/").text == browser.guest.username


def test_a_guest_survives_a_new_secret_key(browser, settings):
    settings.SECRET_KEY = "another"
    assert browser.get("/whoami/").text == browser.guest.username


def test_signing_in_claims_the_guest_and_deletes_its_cookie(browser, alice, password, claims):
    browser.post("/accounts/login/", {"login": "alice", "password": password})
    browser.post("/accounts/logout/")
    assert claims == [(browser.guest.username, "alice")]
    assert [name for name, cookie in browser.cookies.items() if cookie.value and name != "messages"] == ["csrftoken"]


def test_an_account_survives_another_server_but_not_a_new_secret_key(alice_client, settings):
    with another_server():
        assert alice_client.get("/whoami/").status_code == 302
    assert alice_client.get("/whoami/").text == "alice"
    settings.SECRET_KEY = "another"
    assert alice_client.get("/whoami/").status_code == 302


def test_of_two_guests_in_one_browser_the_newer_plays_and_an_account_gets_both(new_guest, alice, password, claims):
    older, newer = new_guest(), new_guest()
    older.cookies.update(newer.cookies)
    assert older.get("/whoami/").text == newer.guest.username
    older.post("/accounts/login/", {"login": "alice", "password": password})
    assert set(claims) == {(older.guest.username, "alice"), (newer.guest.username, "alice")}


@pytest.mark.parametrize("value", ["", "x" * 32, r'"\000"', "{id}", "{key_cut_short}"])
def test_a_cookie_without_the_key_is_nobodys(new_guest, value):
    browser = new_guest()
    (name,) = browser.cookies
    value = value.format(id=browser.guest.pk.hex, key_cut_short=browser.guest.recovery_key[:-1])
    assert Client().get("/whoami/", HTTP_COOKIE=f"{name}={value}").status_code == 302


def test_a_guest_who_is_switched_off_is_nobody(browser):
    User.objects.update(is_active=False)
    assert browser.get("/whoami/").status_code == 302


def test_the_cookie_is_kept_from_scripts_other_sites_and_plain_http(new_guest, settings):
    settings.SESSION_COOKIE_SECURE = True
    (cookie,) = new_guest().cookies.values()
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Lax", True)
