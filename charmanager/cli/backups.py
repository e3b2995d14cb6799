from pathlib import Path

from charmanager.backup.archive import Manifest
from charmanager.backup.restoring import restore_backup
from charmanager.backup.writing import write_backup
from rules.text import counted, listed

_COUNTED = {"accounts.user": "player", "characters.character": "character", "campaigns.campaign": "campaign"}


def back_up(file: Path) -> None:
    print(f"Saved {_contents(write_backup(file))} in {file}. Keep it private: it lets its holder in as anyone.")


def restore(file: Path, *, overwrite: bool) -> None:
    manifest = restore_backup(file, overwrite=overwrite)
    print(f"Restored {_contents(manifest)}, as of {manifest.made:%Y-%m-%d %H:%M} UTC. Restart any running server.")


def _contents(manifest: Manifest) -> str:
    return listed(counted(manifest.tables[label].rows, noun) for label, noun in _COUNTED.items())
