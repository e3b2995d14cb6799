import errno
import gc
import io
import socket

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from charmanager.cli.banner import print_addresses
from charmanager.cli.database import prepare_database

OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""Python's 700 would stop to collect many times in one page."""


def serve(host: str, port: int, workers: int) -> None:
    address = _free_address(host, port)
    prepare_database()
    # Refuses to serve a broken pack, and imports the whole site once for all the workers.
    call_command("check", stdout=io.StringIO())
    call_command("clear_expired_guests", verbosity=0)
    connection.close()  # The workers would share it.
    # What is left now stays for good, so the collector need never look at it, or copy its pages into each worker.
    gc.collect()
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

    server = Server(
        "charmanager.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=settings.THREADS_PER_WORKER,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        # Otherwise a browser's idle connection can keep Ctrl+C waiting.
        workers_kill_timeout=5,
    )
    place = connection.settings_dict["NAME"]
    print(f"Data is kept in {'the PostgreSQL database ' if connection.vendor == 'postgresql' else ''}{place}")
    print_addresses(address, port)
    server.serve()


def _free_address(host: str, port: int) -> str:
    """The IP address to listen on. granian would quietly share a port with another granian, so try it first."""
    try:
        # IPv4 first, for `localhost`.
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server((str(address[0]), port), family=family).close()
    except UnicodeError:
        raise CommandError(f"Cannot listen on {host!r}: it is not an address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from None
        raise CommandError(f"Cannot listen on {host} port {port}: {error.strerror}") from None
    return str(address[0])
