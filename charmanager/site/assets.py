"""Finds the templates and static files, in a clone or in an installed wheel."""

import hashlib
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
PACKAGES_WITH_STATIC_FILES = ["django", "django-allauth", "django-htmx", "drf-spectacular-sidecar"]


def asset_folder(name: str) -> Path:
    in_wheel = PACKAGE / name
    return in_wheel if in_wheel.is_dir() else PACKAGE.parent / name


def static_fingerprint(folder: Path) -> str:
    """Changes whenever any static file does. As part of their address, it lets browsers keep them for ever."""
    digest = hashlib.sha256(" ".join(map(version, PACKAGES_WITH_STATIC_FILES)).encode())
    for file in sorted(folder.rglob("*")):
        if file.is_file():
            digest.update(file.relative_to(folder).as_posix().encode())
            digest.update(file.read_bytes())
    return digest.hexdigest()[:10]
