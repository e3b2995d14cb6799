"""Runs the real command, with a data folder and a database that have never been used."""

import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import uuid
from contextlib import contextmanager
from tempfile import TemporaryFile
from urllib.error import URLError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psycopg
import pytest

from tests.cli.forking import ForkedCommand

PROGRAM = shutil.which("charmanager", path=sysconfig.get_path("scripts"))
SQLITE_FILE = "charmanager.sqlite3"


class Visitor:
    """A browser that keeps cookies."""

    def __init__(self, url):
        self.url = url
        self.cookies = HTTPCookieProcessor()
        self.opener = build_opener(ProxyHandler({}), self.cookies)

    def cookie_header(self):
        return "; ".join(f"{each.name}={each.value}" for each in self.cookies.cookiejar)

    def open(self, path, data=None, headers=None):
        return self.opener.open(Request(self.url + path, data, headers or {}), timeout=30)

    def get(self, path, headers=None):
        with self.open(path, headers=headers) as response:
            return response.read().decode()

    def submit(self, path, **fields):
        with self.open(path) as form:
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.read().decode())[1]
        with self.open(urlsplit(form.url).path, urlencode({"csrfmiddlewaretoken": token, **fields}).encode()) as page:
            return page.read().decode()


class Installation:
    def __init__(self, folder):
        self.folder = folder
        self.program = PROGRAM
        self.has_tables = False
        self.env = {**os.environ, "CHARMANAGER_DATA_DIR": str(folder / "data"), "PYTHONUTF8": "1"}

    def start(self, words, env, launcher=(), **outputs):
        """A command with a launcher, or of another installation, starts from nothing."""
        command, options = [*launcher, self.program, *words], {"env": self.env | env, "cwd": self.folder, **outputs}
        if sys.platform != "linux" or launcher or self.program != PROGRAM:
            return subprocess.Popen(command, **options)
        return ForkedCommand(command, site_loaded=self.has_tables and words[0] == "serve" and not env, **options)

    def copy_tables(self, sqlite_file):
        """Spares seconds of migrating, in a test that is about something else."""
        (self.folder / "data").mkdir(mode=0o700)
        shutil.copy(sqlite_file, self.folder / "data")
        self.has_tables = True

    def run(self, *words, **env):
        with TemporaryFile("w+", encoding="utf-8") as stdout, TemporaryFile("w+", encoding="utf-8") as stderr:
            process = self.start(words, env, stdout=stdout, stderr=stderr)
            try:
                process.wait(timeout=120)
            finally:
                process.kill()
            stdout.seek(0), stderr.seek(0)
            return subprocess.CompletedProcess(words, process.returncode, stdout.read(), stderr.read())

    @contextmanager
    def serving(self, *words, launcher=(), port=None, **env):
        port = port or free_port()
        log = self.folder / "serve.log"
        with log.open("w") as output:
            server = self.start(["serve", "--port", str(port), *words], env, launcher, stdout=output, stderr=output)
        visitor = Visitor(f"http://127.0.0.1:{port}")
        visitor.port, visitor.log, visitor.process = port, log, server
        try:
            deadline = time.monotonic() + 120
            while not _answers(visitor):
                assert server.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield visitor
        finally:
            server.terminate()
            server.wait(timeout=30)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _answers(visitor):
    try:
        return visitor.get("/healthz") == "ok\n"
    except (URLError, ConnectionError):
        return False


@pytest.fixture
def site(tmp_path):
    installation = Installation(tmp_path)
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield installation
        return
    name = f"test_charmanager_{uuid.uuid4().hex[:12]}"
    installation.env["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{name}").geturl()
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield installation
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def ready_site(site, migrated_sqlite_file):
    """On SQLite its tables are made already."""
    if migrated_sqlite_file:
        site.copy_tables(migrated_sqlite_file)
    return site
