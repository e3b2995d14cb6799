"""The cast that all tests share. tests/settings.py keeps them away from the user's own data."""

import gc
import os
import shutil
from pathlib import Path
from random import Random

import pytest
from django.core.cache import caches
from django.db import connection
from django.template import Template
from django.test import Client, TransactionTestCase
from django.test.utils import instrumented_test_render
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from rest_framework.test import APIClient

from charmanager.accounts.models import User
from charmanager.accounts.tokens import issue_token
from charmanager.backup.restoring import restore_backup
from rules.rolls import throwing
from tests.databases import ON_SQLITE, load_sqlite_file, sqlite_file_after
from tests.stack import with_a_roomy_stack

PASSWORD = "seven hex dragon"
TESTS = Path(__file__).parent
PLAIN_RENDER = Template._render

hypothesis_settings.register_profile(
    "quick", max_examples=50, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.register_profile("thorough", max_examples=2000, deadline=None)
hypothesis_settings.load_profile("quick")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the CPUs, because browsers and servers spend much of their time waiting."""
    return min((os.cpu_count() or 1) + 1, 4)


@pytest.hookimpl(tryfirst=True)
def pytest_collection(session):
    """Each worker starts at another folder. In a fresh checkout they would all compile the same files at once."""
    config = session.config
    if config.args_source == config.ArgsSource.TESTPATHS and (worker := getattr(config, "workerinput", None)):
        folders = sorted({str(TESTS / each.relative_to(TESTS).parts[0]) for each in TESTS.rglob("test_*.py")})
        start = len(folders) * int(worker["workerid"].removeprefix("gw")) // worker["workercount"]
        config.args = folders[start:] + folders[:start]


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Gives every worker the same order. The longest test is first, or the others might wait for it at the end."""
    items.sort(key=lambda item: item.path)
    yield  # pytest-django groups them by how they use the database.
    items.sort(key=lambda item: item.path != TESTS / "browser" / "test_every_page.py")


def pytest_collection_finish():
    """Spare the garbage collector what is loaded by now, as the server does."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(100_000, 10, 100)


@pytest.hookimpl(tryfirst=True)
@with_a_roomy_stack
def pytest_runtest_protocol(item, nextitem):
    return item.config.pluginmanager.get_plugin("runner").pytest_runtest_protocol(item, nextitem)


@pytest.fixture(scope="session")
def migrated_sqlite_file(tmp_path_factory):
    return sqlite_file_after(tmp_path_factory, "manage", "migrate") if ON_SQLITE else None


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings, migrated_sqlite_file):
    """On SQLite the database starts as a copy of that file, and is copied again where Django would flush it."""
    with pytest.MonkeyPatch.context() as patch:
        if ON_SQLITE:
            shutil.copy(migrated_sqlite_file, connection.settings_dict["TEST"]["NAME"])
            patch.setattr(TransactionTestCase, "_fixture_teardown", lambda _: load_sqlite_file(migrated_sqlite_file))
        yield ON_SQLITE


@pytest.fixture
def first_release(transactional_db, tmp_path_factory):
    """The site is as the first release's sample backup restores it."""
    backup = TESTS / "formats" / "backup-1.zip"
    if ON_SQLITE:
        load_sqlite_file(sqlite_file_after(tmp_path_factory, "restore", str(backup)))
    else:
        restore_backup(backup, overwrite=True)


@pytest.fixture(scope="session", autouse=True)
def _templates_unrecorded(django_test_environment):
    """Django would copy the context of every template that is drawn, down to each checkbox."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Template, "_render", PLAIN_RENDER)
        yield


@pytest.fixture
def templates_recorded(monkeypatch):
    """Gives responses their `context` and `templates`."""
    monkeypatch.setattr(Template, "_render", instrumented_test_render)


@pytest.fixture(autouse=True)
def _fresh_throttles():
    caches["process"].clear()


@pytest.fixture(autouse=True)
def _same_luck_every_run(request, monkeypatch):
    monkeypatch.setattr(throwing, "luck", Random(request.node.name))


@pytest.fixture
def password():
    """Everyone in the cast has this one."""
    return PASSWORD


@pytest.fixture
def alice(db):
    return User.objects.create_user("alice", password=PASSWORD)


@pytest.fixture
def bob(db):
    return User.objects.create_user("bob", password=PASSWORD)


@pytest.fixture
def alice_client(alice):
    return _signed_in(alice)


@pytest.fixture
def bob_client(bob):
    return _signed_in(bob)


@pytest.fixture
def alice_api(alice):
    return _with_token(alice)


@pytest.fixture
def bob_api(bob):
    return _with_token(bob)


def _signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def _with_token(user):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Token {issue_token(user, 'tests')}")
    return client
