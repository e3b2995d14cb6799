"""Restoring: the tables are made as they were at the backup, filled, and then migrated like any older database."""

import zlib
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from charmanager.accounts.models import User
from charmanager.backup.archive import NEWER, Manifest, Table, models_to_keep, read_manifest, rows_in
from charmanager.pages.models import ContactText
from charmanager.site.data_folder import key_is_generated, store_secret_key

_ROWS_AT_ONCE = 500
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, ValidationError, FieldDoesNotExist)


def restore_backup(file: Path, *, overwrite: bool) -> Manifest:
    """All or nothing: if it fails at any point, the database is as it was."""
    try:
        with ZipFile(file) as archive:
            manifest = read_manifest(archive)
            # SQLite can change tables inside a transaction only if its checks were switched off outside it.
            with connection.constraint_checks_disabled(), transaction.atomic():
                if not overwrite and (User.objects.exists() or ContactText.objects.exists()):
                    raise CommandError("This database holds data. Add --overwrite to replace all of it.")
                _replace_everything(archive, manifest)
    except OSError as error:
        raise _failed(file, f"{error.strerror}.") from None
    except _DAMAGE as error:
        raise _failed(file, f"It is damaged, cut short or not a backup ({error}).") from None
    except (CommandError, DatabaseError) as error:
        raise _failed(file, str(error).strip()) from None
    if manifest.secret_key and key_is_generated():
        store_secret_key(manifest.secret_key)
    return manifest


def _failed(file: Path, cause: str) -> CommandError:
    return CommandError(f"{file} was not restored, and nothing was changed. {cause}")


def _replace_everything(archive: ZipFile, manifest: Manifest) -> None:
    _drop_tables()
    models = _make_tables_as_they_were(manifest)
    for label, table in manifest.tables.items():
        _fill(models[label], table, archive, label)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    connection.check_constraints()
    ContentType.objects.clear_cache()
    call_command("migrate", interactive=False, verbosity=0)


def _drop_tables() -> None:
    """Only our own, in case the database is shared."""
    ours = connection.introspection.django_table_names(only_existing=True)
    with connection.schema_editor() as editor:
        for table in (*ours, MigrationRecorder.Migration._meta.db_table):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _make_tables_as_they_were(manifest: Manifest) -> dict[str, type[Model]]:
    executor = MigrationExecutor(connection)
    applied, graph = set(manifest.migrations), executor.loader.graph
    if not applied <= graph.nodes.keys():
        raise CommandError(NEWER)
    # Only the latest: Django takes an earlier one as a request to go back to it.
    latest = applied - {parent.key for key in applied for parent in graph.node_map[key].parents}
    return models_to_keep(executor.migrate(sorted(latest)).apps)


def _fill(model: type[Model], table: Table, archive: ZipFile, label: str) -> None:
    """By plain SQL, since saving a model would give it today's date."""
    known = {field.attname: field for field in model._meta.concrete_fields}
    fields, quote = [known[name] for name in table.columns], connection.ops.quote_name
    name, columns = quote(model._meta.db_table), ", ".join(quote(str(field.column)) for field in fields)
    rows = (
        [field.get_db_prep_save(field.to_python(value), connection) for field, value in zip(fields, row, strict=True)]
        for row in rows_in(archive, label)
    )
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {name}")  # Whatever a migration put there is in the backup too.
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            cursor.executemany(f"INSERT INTO {name} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})", batch)
    if (found := model._base_manager.count()) != table.rows:
        raise ValueError(f"{label} has {found:,} of its {table.rows:,} rows")
