import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from charmanager.site import environment
from charmanager.site.data_folder import stored_secret_key
from charmanager.site.database import database_settings


@pytest.mark.parametrize(
    ("given", "origin"),
    [("", ""), ("https://TFT.example.org:443/", "https://tft.example.org"), ("http://[::1]:81", "http://[::1]:81")],
)
def test_the_public_address_is_written_as_an_origin(monkeypatch, given, origin):
    monkeypatch.setenv("CHARMANAGER_URL", given)
    assert environment.public_url() == origin


@pytest.mark.parametrize("given", ["example.org", "https://example.org/tft", "https://", "http://a:b", "http://*"])
def test_a_bad_public_address_is_named(monkeypatch, given):
    monkeypatch.setenv("CHARMANAGER_URL", given)
    with pytest.raises(ImproperlyConfigured, match="CHARMANAGER_URL"):
        environment.public_url()


def test_hosts_can_be_added_but_never_all(monkeypatch):
    monkeypatch.setenv("CHARMANAGER_HOSTS", "table.local, app")
    assert environment.allowed_hosts("https://tft.example.org")[:3] == ["tft.example.org", "table.local", "app"]
    monkeypatch.setenv("CHARMANAGER_HOSTS", "*")
    with pytest.raises(ImproperlyConfigured, match="CHARMANAGER_HOSTS"):
        environment.allowed_hosts("")


@pytest.mark.parametrize("given", ["many", "0", "-1", "1.5"])
def test_a_bad_number_is_named(monkeypatch, given):
    monkeypatch.setenv("CHARMANAGER_THREADS", given)
    with pytest.raises(ImproperlyConfigured, match="CHARMANAGER_THREADS"):
        environment.number("CHARMANAGER_THREADS", 4)


def test_mail_needs_a_public_address_for_its_links(monkeypatch):
    monkeypatch.setenv("CHARMANAGER_SMTP_URL", "smtp+tls://gm%40example.org:p%2Fw@mail.example.org")
    server = environment.smtp_server("https://tft.example.org")
    assert (server["port"], server["user"], server["password"]) == (587, "gm@example.org", "p/w")
    with pytest.raises(ImproperlyConfigured, match="needs CHARMANAGER_URL"):
        environment.smtp_server("")


@pytest.mark.parametrize("given", ["hunter2", "mysql://u:hunter2@h/db", "postgres://u:hunter2@h:x/db", "postgres://h"])
def test_a_bad_database_address_is_named_without_its_password(monkeypatch, given):
    monkeypatch.setenv("DATABASE_URL", given)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as refusal:
        database_settings()
    assert "hunter2" not in str(refusal.value)


def test_everyone_starting_at_once_gets_the_same_private_key(monkeypatch, tmp_path):
    monkeypatch.setenv("CHARMANAGER_DATA_DIR", str(tmp_path / "new" / "folder"))
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(lambda _: stored_secret_key(), range(8)))
    assert len(key) >= 50
    assert sys.platform == "win32" or stat.S_IMODE((tmp_path / "new/folder/secret-key").stat().st_mode) == 0o600


def test_an_unusable_data_folder_is_named(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CHARMANAGER_DATA_DIR", str(tmp_path / "file"))
    with pytest.raises(ImproperlyConfigured, match="CHARMANAGER_DATA_DIR"):
        stored_secret_key()
