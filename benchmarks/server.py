"""Starts the real server, with a data folder of its own."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django

from benchmarks.browser import Browser

PATIENCE_SECONDS = 60


@contextmanager
def running_server(database_url: str) -> Iterator[int]:
    """Yields its port. It takes none of the caller's settings, so that it can never touch their data."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("CHARMANAGER_")} | {
            "CHARMANAGER_DATA_DIR": folder,
            "DATABASE_URL": database_url,
            "DJANGO_SETTINGS_MODULE": "benchmarks.settings",
        }
        command = [sys.executable, "-m", "benchmarks.server", str(port)]
        server = subprocess.Popen(command, env=environment, cwd=Path(__file__).parent.parent, stdout=subprocess.DEVNULL)
        try:
            _wait_for(server, port)
            yield port
        finally:
            server.terminate()
            server.wait()


def _wait_for(server: "subprocess.Popen[bytes]", port: int) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            Browser(port).get("/healthz")
        except OSError:
            time.sleep(0.2)
        else:
            return
    raise RuntimeError("The server did not start.")


if __name__ == "__main__":
    # What `charmanager serve` runs. The command itself always takes the product's own settings.
    django.setup()
    from charmanager.cli.serve import serve

    serve("127.0.0.1", int(sys.argv[1]), workers=1)
