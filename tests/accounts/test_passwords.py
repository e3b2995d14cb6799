import re
import smtplib
from unittest import mock

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.test import Client

from charmanager.accounts.links import password_reset_path
from charmanager.accounts.models import User

NEW = {"password1": "a new password", "password2": "a new password"}


@pytest.fixture
def _with_mail(settings, alice):
    settings.MAIL_ENABLED = True
    settings.PUBLIC_URL = "http://tft.example.org"
    User.objects.update(email="alice@example.org")


def test_changing_a_password_needs_the_old_one(alice_client, password):
    refused = alice_client.post("/accounts/password/change/", {"oldpassword": "wrong", **NEW})
    assert 'id="id_oldpassword_error"' in refused.text
    alice_client.post("/accounts/password/change/", {"oldpassword": password, **NEW})
    assert User.objects.get().check_password("a new password")


@pytest.mark.parametrize("method", ["get", "post"])
def test_without_mail_the_reset_page_says_whom_to_ask(client, method):
    page = getattr(client, method)("/accounts/password/reset/", {"email": "alice@example.org"}).text
    assert "charmanager reset-link" in page
    assert "See who to contact" in page


@pytest.mark.usefixtures("_with_mail")
def test_the_mailed_link_is_to_the_public_address_and_signs_in(client, mailoutbox):
    done = client.post("/accounts/password/reset/", {"email": "alice@example.org"}, follow=True)
    assert "Check your mail" in done.text
    path = re.search(r"http://tft\.example\.org(\S+)", mailoutbox[0].body)[1]
    client.post(client.get(path).url, NEW)
    assert client.get("/whoami/").text == "alice"


@pytest.mark.usefixtures("_with_mail")
def test_an_unknown_address_gets_the_same_page_and_no_mail(client, mailoutbox):
    assert "Check your mail" in client.post("/accounts/password/reset/", {"email": "x@example.org"}, follow=True).text
    assert mailoutbox == []


@pytest.mark.usefixtures("_with_mail")
@pytest.mark.parametrize("failure", [ConnectionRefusedError(), smtplib.SMTPAuthenticationError(535, b"no")])
def test_a_broken_mail_server_gets_a_message(client, failure):
    with mock.patch("django.core.mail.EmailMessage.send", side_effect=failure):
        response = client.post("/accounts/password/reset/", {"email": "alice@example.org"}, follow=True)
    assert "The mail could not be sent" in response.text
    assert "on its way" not in response.text


def test_a_reset_link_works_once(client, alice):
    link = password_reset_path(alice)
    client.post(client.get(link).url, NEW)
    assert "This link no longer works" in Client().get(link).text


@pytest.mark.parametrize("key", ["zz-abc", "0-%00", f"{'f' * 32}-abc", f"{'z' * 5000}-set-password"], ids=range(4))
def test_a_mangled_reset_link_gets_a_clear_page(client, key):
    assert "This link no longer works" in client.get(f"/accounts/password/reset/key/{key}/").text
    assert "This link no longer works" in client.post(f"/accounts/password/reset/key/{key}/", NEW).text


def by_link(alice, **_):
    (browser := Client()).post(browser.get(password_reset_path(alice)).url, NEW)


def by_the_admin(alice, admin_client, **_):
    admin_client.post(f"/admin/accounts/user/{alice.pk}/password/", NEW | {"usable_password": "true"})


def by_the_command(**_):
    with mock.patch("getpass.getpass", return_value=NEW["password1"]):
        call_command("changepassword", "alice")


def by_its_owner(alice, password, **_):
    (browser := Client()).force_login(alice)
    browser.post("/accounts/password/change/", {"oldpassword": password, **NEW})


@pytest.mark.parametrize("replace", [by_link, by_the_admin, by_the_command, by_its_owner])
def test_a_new_password_ends_every_other_way_in(
    replace, alice, alice_api, alice_client, bob_api, admin_client, password
):
    alice.refresh_from_db()
    earlier_link = password_reset_path(alice)

    replace(alice=alice, admin_client=admin_client, password=password)

    assert User.objects.get(pk=alice.pk).check_password(NEW["password1"])
    assert alice_api.get("/api/whoami/").status_code == 401
    assert alice_client.get("/whoami/").status_code == 302
    assert "This link no longer works" in Client().get(earlier_link).text
    assert bob_api.get("/api/whoami/").status_code == 200


def test_asking_for_a_link_or_mistyping_the_new_password_revokes_nothing(alice, alice_api, client):
    client.post(client.get(password_reset_path(alice)).url, NEW | {"password2": "another"})
    assert alice_api.get("/api/whoami/").status_code == 200


def test_a_stronger_hash_of_the_same_password_revokes_nothing(alice, alice_api, client, password):
    User.objects.update(password=(weak := make_password(password, salt="short")))
    client.post("/accounts/login/", {"login": "alice", "password": password})
    assert User.objects.get().password != weak
    assert alice_api.get("/api/whoami/").status_code == 200
