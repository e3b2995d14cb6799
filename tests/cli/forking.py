"""Starts the `charmanager` command by forking a process that has its slowest imports done.

That spares each command a second or two. The parent loads only libraries and the rules, which read no settings, so a
command still has its own process, environment and start-up. A second parent has loaded the whole site too, for servers
whose start-up is not what is tested. Run by itself, this module is either parent.
"""

import atexit
import gc
import json
import os
import pkgutil
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import django
from django.conf import settings

import rules
from charmanager.site.database import database_settings
from rules.apps import RulesConfig
from tests.stack import with_a_roomy_stack

ROOT = Path(__file__).parents[2]
LIBRARIES = [
    "a2wsgi",
    "django.contrib.admin",
    "django.core.management.commands.migrate",
    "django.core.wsgi",
    "django.test",
    "granian.server",
    "markdown_it",
    "PIL.Image",
    "psycopg",
    "yaml",
]


class ForkedCommand:
    """As much of `subprocess.Popen` as the tests use. If `site_loaded`, `env` sets only the database and key."""

    def __init__(self, args, *, env, cwd, stdout, stderr, site_loaded=False):
        self.args, self.returncode = args, None
        self._reports, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            order = json.dumps([args, env, str(cwd)]).encode()
            socket.send_fds(_parent(site_loaded), [order], [theirs.fileno(), stdout.fileno(), stderr.fileno()])
        self.pid = int(self._reports.recv(16))

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._reports], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._reports:
                self.returncode = int(self._reports.recv(16))
        return self.returncode

    def terminate(self):
        self._send(signal.SIGTERM)

    def kill(self):
        self._send(signal.SIGKILL)

    def _send(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)


@cache
def _parent(site_loaded):
    """The socket that it takes orders from. It ends when that is closed."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        command = [sys.executable, "-X", "utf8", "-m", __name__, *["--site-loaded"] * site_loaded]
        process = subprocess.Popen(command, cwd=ROOT, stdin=theirs)
    atexit.register(lambda: (ours.close(), process.wait()))
    return ours


def _load(site_loaded):
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the site has it. A process that forks must have one thread.
    gc.set_threshold(100_000)
    for name in [*LIBRARIES, *(each.name for each in pkgutil.walk_packages(rules.__path__, "rules."))]:
        import_module(name)
    RulesConfig("rules", rules).ready()
    if site_loaded:
        os.environ["DJANGO_SETTINGS_MODULE"] = "charmanager.settings"
        django.setup()
        import_module(settings.ROOT_URLCONF)
    gc.freeze()


def _fork_for_each_order():
    """Returns only in a command's process. Between the two is one that reports the command's id, and its end."""
    with socket.socket(fileno=os.dup(0)) as orders:
        while True:
            order, files, _, _ = socket.recv_fds(orders, 1_000_000, 3)
            if not order:
                sys.exit()
            if not os.fork():
                break
            for each in files:
                os.close(each)
            os.waitpid(-1, os.WNOHANG)
    reports, *outputs = files
    if pid := os.fork():
        try:
            os.write(reports, b"%d" % pid)
            os.write(reports, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    os.close(reports)
    for standard, each in enumerate([os.open(os.devnull, os.O_RDONLY), *outputs]):
        os.dup2(each, standard)
        os.close(each)
    return json.loads(order)


if __name__ == "__main__":
    _load(site_loaded := "--site-loaded" in sys.argv)
    sys.argv, environment, folder = _fork_for_each_order()
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    if site_loaded:
        settings.DATABASES["default"].update(database_settings())
        settings.SECRET_KEY = os.environ.get("CHARMANAGER_SECRET_KEY", settings.SECRET_KEY)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests themselves may be under `nohup`.
    with_a_roomy_stack(import_module("charmanager.cli.main").main)()
