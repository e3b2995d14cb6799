"""The real server on the tests' own database, so that a test's cast can act beside it."""

import os
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection

from tests.campaigns.cast import Table
from tests.cli.conftest import Installation


@pytest.fixture
def installed(transactional_db, tmp_path):
    installation, name = Installation(tmp_path), connection.settings_dict["NAME"]
    installation.has_tables = True
    installation.env["CHARMANAGER_SECRET_KEY"] = settings.SECRET_KEY
    if url := os.environ.get("DATABASE_URL"):
        installation.env["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{name}").geturl()
    else:
        (tmp_path / "data").mkdir()
        (tmp_path / "data" / "charmanager.sqlite3").symlink_to(name)
    return installation


@pytest.fixture
def server(installed):
    with installed.serving() as running:
        yield running


@pytest.fixture
def table(transactional_db):
    return Table()


class Stream:
    """What a person's browser is sent for a live page."""

    def __init__(self, port, person, path):
        cookies = "; ".join(f"{each.key}={each.value}" for each in person.client.cookies.values())
        self.connection = HTTPConnection("127.0.0.1", port, timeout=15)
        headers = {"Accept": "text/event-stream", "Accept-Encoding": "gzip", "Cookie": cookies}
        self.connection.request("GET", path, headers=headers)
        self.response = self.connection.getresponse()
        self.status = self.response.status
        if self.status == 200:
            assert self.next() == "ready"

    def next(self):
        """The next event, or "ended"."""
        for line in self.response:
            if line.startswith(b"data: "):
                return line[6:].strip().decode()
        return "ended"

    def rest(self):
        """Every event until the stream ends."""
        return list(iter(self.next, "ended"))
