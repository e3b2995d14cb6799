"""The folder that holds the SQLite database and the generated secret key."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from charmanager.site import environment

_KEY_FILE = "secret-key"


def data_folder_path() -> Path:
    """Says where the data folder is, or would be, without making it."""
    default = platformdirs.user_data_dir("charmanager", appauthor=False)
    return Path(environment.text("CHARMANAGER_DATA_DIR", default)).expanduser().resolve()


def data_folder() -> Path:
    folder = data_folder_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes other processes wait. SQLite's lock works on every system, and ends with a process that is killed."""
    with closing(sqlite3.connect(folder / "setup.lock", timeout=600, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def key_is_generated() -> bool:
    return not environment.text("CHARMANAGER_SECRET_KEY")


def has_stored_key() -> bool:
    return (data_folder_path() / _KEY_FILE).exists()


def stored_secret_key() -> str:
    folder = data_folder()
    file = folder / _KEY_FILE
    try:
        if not file.exists():
            with locked(folder):
                if not file.exists():
                    store_secret_key(secrets.token_urlsafe(50))
        key = file.read_text().strip()
    except (OSError, sqlite3.Error) as error:
        raise _unusable(folder, error) from None
    if not key:
        raise ImproperlyConfigured(f"{file} is empty. Delete it to get a new key, which signs everyone out.")
    return key


def store_secret_key(key: str) -> None:
    file = data_folder() / _KEY_FILE
    # Renamed into place, so that nobody reads half a key.
    draft = file.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(key)
    draft.replace(file)


def _unusable(folder: Path, error: Exception) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"Cannot use the data folder {folder} ({error}). Set CHARMANAGER_DATA_DIR to another.")
