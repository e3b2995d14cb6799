"""Making a backup, while the site goes on serving."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from charmanager.backup.archive import MANIFEST, Manifest, Table, line_of, member_for, models_to_keep
from charmanager.site.data_folder import key_is_generated

_ROWS_AT_ONCE = 200


def write_backup(file: Path) -> Manifest:
    """An earlier backup of that name is replaced, but only once the new one is whole."""
    try:
        if file.exists() and not _is_backup(file):
            raise CommandError(f"{file} is there already, and is not a backup. Choose another name.")
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
            (draft := Path(folder) / "draft").touch(mode=0o600)
            with draft.open("wb") as stream:
                manifest = _write(stream)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
    return manifest


def _is_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return MANIFEST in archive.namelist()
    except BadZipFile:
        return file.stat().st_size == 0


def _write(stream: IO[bytes]) -> Manifest:
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive, _one_moment():
        manifest = Manifest(
            version=version("charmanager"),
            made=timezone.now(),
            migrations=sorted(MigrationRecorder(connection).applied_migrations()),
            tables={label: _write_table(archive, label, model) for label, model in models_to_keep(apps).items()},
            secret_key=settings.SECRET_KEY if key_is_generated() else "",
        )
        archive.writestr(MANIFEST, manifest.model_dump_json())
    return manifest


def _write_table(archive: ZipFile, label: str, model: type[Model]) -> Table:
    table = Table(columns=[field.attname for field in model._meta.concrete_fields], rows=0)
    with archive.open(member_for(label), "w", force_zip64=True) as lines:
        for row in model._base_manager.order_by("pk").values_list(*table.columns).iterator(_ROWS_AT_ONCE):
            lines.write(line_of(row))
            table.rows += 1
    return table


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every table as it stood at the first read. Not `atomic`, which on SQLite would keep the players from writing."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
