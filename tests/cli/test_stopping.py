"""However a server is stopped, its port is freed and its database file is whole."""

import os
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.conftest import free_port

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or bool(os.environ.get("DATABASE_URL")), reason="reads /proc and SQLite's file"
)


def children_of(pid):
    return [int(each) for file in Path(f"/proc/{pid}/task").glob("*/children") for each in file.read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def another_thread_of(pid):
    """Linux hands a signal that is sent to a thread's id to that thread."""
    return next(int(each.name) for each in Path(f"/proc/{pid}/task").iterdir() if int(each.name) != pid)


STOPS = {
    "ctrl-c": lambda pid: [os.kill(each, signal.SIGINT) for each in (*children_of(pid), pid)],
    "closed-terminal": lambda pid: os.kill(pid, signal.SIGHUP),
    "killed": lambda pid: os.kill(pid, signal.SIGKILL),
    "sigterm-on-another-thread": lambda pid: os.kill(another_thread_of(pid), signal.SIGTERM),
}


@pytest.mark.parametrize("stop", STOPS)
def test_stopping_leaves_no_worker_and_a_whole_file(ready_site, password, stop):
    with ready_site.serving("--workers", "2") as server:
        server.submit("/accounts/signup/", username="alice", password1=password, password2=password)
        everyone = [server.process.pid, *children_of(server.process.pid)]

        STOPS[stop](server.process.pid)

        wait_until(lambda: not any(map(is_running, everyone)))
    assert len(everyone) == 3
    alone = shutil.copy(ready_site.folder / "data" / "charmanager.sqlite3", ready_site.folder)
    with closing(sqlite3.connect(alone)) as database:
        assert database.execute("SELECT username FROM accounts_user").fetchall() == [("alice",)]
    assert "Traceback" not in server.log.read_text()


def test_under_nohup_it_outlives_the_terminal(ready_site):
    with ready_site.serving(launcher=["nohup"]) as server:
        status = Path(f"/proc/{server.process.pid}/status").read_text().splitlines()
        ignored = next(line for line in status if line.startswith("SigIgn"))
        assert int(ignored.split()[1], 16) >> (signal.SIGHUP - 1) & 1


def test_of_two_servers_started_together_one_gets_the_port(ready_site):
    port, logs = free_port(), [ready_site.folder / name for name in ("first.log", "second.log")]
    servers = {}
    try:
        for log in logs:
            with log.open("w") as output:
                servers[log] = ready_site.start(["serve", "--port", str(port)], {}, stdout=output, stderr=output)
        wait_until(lambda: any(each.poll() is not None for each in servers.values()))
        (refused,) = (log for log, each in servers.items() if each.poll() is not None)
        assert refused.read_text().startswith(f"charmanager: Port {port} is in use")
    finally:
        for each in servers.values():
            each.terminate()
            each.wait(timeout=30)
