from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from django.core.management import CommandError

from charmanager.accounts.models import User
from charmanager.accounts.tokens import find_token
from charmanager.cli.accounts import print_reset_link, print_token


def test_commands_that_start_together_set_up_one_fresh_folder(site):
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: site.run("token", "alice", "--create"), range(3)))
    assert [(result.returncode, result.stderr) for result in results] == [(0, "")] * 3
    assert [len(result.stdout.splitlines()) for result in results] == [1] * 3


def test_manage_sets_up_a_fresh_folder(site):
    assert site.run("manage", "clear_expired_guests").stdout == "Expired guests deleted: 0\n"


def test_the_deployment_checks_pass_behind_a_tls_proxy(site):
    result = site.run("manage", "check", "--deploy", CHARMANAGER_URL="https://tft.example.org", CHARMANAGER_PROXIES="1")
    findings = [line for line in result.stderr.splitlines() if "(security." in line]
    # HSTS for subdomains, and preloading, are for the operator to choose.
    assert [line.split()[1] for line in findings] == ["(security.W005)", "(security.W021)"]


@pytest.mark.parametrize("words", [["serve"], ["token", "alice"], ["manage", "check"]], ids=lambda words: words[0])
def test_a_bad_database_address_gets_one_line(site, words):
    result = site.run(*words, DATABASE_URL="nonsense")
    assert result.returncode == 1
    assert result.stderr.startswith("charmanager: DATABASE_URL must look like")


def test_an_unreachable_database_gets_its_cause(site):
    result = site.run("token", "alice", DATABASE_URL=f"postgres://{quote(str(site.folder), safe='')}/charmanager")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("charmanager: Cannot reach the database in DATABASE_URL")


def test_create_uses_an_account_that_is_there(alice, capsys):
    print_token("ALICE", "bot", create=True)
    token = find_token(capsys.readouterr().out.strip())
    assert (token.user, token.name) == (alice, "bot")


@pytest.mark.parametrize(
    ("username", "create", "cause"),
    [("carol", False, "Add --create"), ("two words", True, "can't be a username"), ("", True, "can't be a username")],
)
def test_a_token_for_nobody_says_why_not(db, username, create, cause):
    with pytest.raises(CommandError, match=cause):
        print_token(username, "bot", create=create)
    assert not User.objects.exists()


def test_a_reset_link_uses_the_public_address(alice, settings, capsys):
    settings.PUBLIC_URL = "https://tft.example.org"
    print_reset_link("alice")
    assert capsys.readouterr().out.startswith("https://tft.example.org/accounts/password/reset/key/")


def test_an_account_that_is_switched_off_gets_no_reset_link(alice):
    User.objects.update(is_active=False)
    with pytest.raises(CommandError, match="switched off"):
        print_reset_link("alice")
