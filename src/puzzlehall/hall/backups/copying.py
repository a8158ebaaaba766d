"""Copying the hall's database to a SQLite file and back, whichever kind it is."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from puzzlehall.hall import database
from puzzlehall.i18n import gettext as _

_SCRATCH = "scratch"
_BATCH = 2000
_LOCK_SECONDS = 300
_LOCKED_OUT = ("55P03", "40P01")  # These are PostgreSQL's lock time-out and deadlock.


@contextmanager
def readable(scratch_folder: Path) -> Iterator[None]:
    """Lets the block read the database even if its folder is full or read-only.

    To open a file that nobody else has open, SQLite must create another beside it. If it cannot,
    the default connection points to a copy in `scratch_folder` until the block ends.
    """
    live = connections[DEFAULT_DB_ALIAS]
    try:
        database.table_names()
    except OperationalError:
        if live.vendor != "sqlite" or not live.settings_dict["NAME"].is_file():
            raise
        live.close()
    else:
        yield
        return
    file = live.settings_dict["NAME"]
    with tempfile.TemporaryDirectory(prefix="backup-", dir=scratch_folder) as scratch:
        live.settings_dict["NAME"] = _copy_at_rest(file, Path(scratch))
        try:
            yield
        finally:
            live.close()
            live.settings_dict["NAME"] = file


def copy_out(file: Path) -> None:
    """Writes a snapshot of the live database to a SQLite file, without upgrading it."""
    live = connections[DEFAULT_DB_ALIAS]
    if live.vendor == "sqlite":
        _copy_file(live.settings_dict["NAME"], file)
        return
    database.pending(live)  # This refuses a newer version's tables, which cannot be copied.
    with _opened(file) as copy, transaction.atomic():
        with live.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        # An app's migrations are numbered, so its last in order is its latest.
        latest = dict(sorted(MigrationExecutor(live).loader.applied_migrations))
        MigrationExecutor(copy).migrate(list(latest.items()))
        with transaction.atomic(_SCRATCH):
            for model in _models_in(copy):
                _copy_rows(model, live, copy)


def upgrade(file: Path) -> None:
    with _opened(file) as copy:
        database.migrate(copy)


def copy_in(file: Path) -> None:
    """Replaces all that the database holds with an upgraded file's contents, in one transaction."""
    live = connections[DEFAULT_DB_ALIAS]
    if live.vendor == "sqlite":
        live.close()
        _copy_file(file, live.settings_dict["NAME"])
        return
    with _opened(file) as copy, transaction.atomic(), live.cursor() as cursor:
        models = _models_in(copy)
        _empty(live, [each._meta.db_table for each in models])
        for model in models:
            _copy_rows(model, copy, live)
        for statement in live.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")


def _empty(live: BaseDatabaseWrapper, tables: list[str]) -> None:
    """Empties these PostgreSQL tables, retrying until it has locked them all.

    A request may hold one table's lock while it waits for another's. So this releases its locks and
    retries, well before PostgreSQL would end the deadlock by failing one of the two.
    """
    deadline = time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            with transaction.atomic(), live.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '100ms'")
                cursor.execute(f"LOCK TABLE {', '.join(map(live.ops.quote_name, tables))}")
                cursor.execute("SET LOCAL lock_timeout = DEFAULT")
                for statement in live.ops.sql_flush(no_style(), tables):
                    cursor.execute(statement)
            return
        except OperationalError as error:
            is_busy = getattr(error.__cause__, "sqlstate", "") in _LOCKED_OUT
            if not is_busy or time.monotonic() > deadline:
                raise


def _copy_at_rest(file: Path, folder: Path) -> Path:
    """Copies a SQLite file byte for byte, with its journal, which may hold the latest moves."""

    def stamps() -> dict[Path, tuple[int, int]]:
        found = {each: each.stat() for each in (file, Path(f"{file}-wal")) if each.exists()}
        return {path: (each.st_mtime_ns, each.st_size) for path, each in found.items()}

    before = stamps()
    for path in before:
        shutil.copyfile(path, folder / path.name)
    if stamps() != before:
        raise OperationalError(_("it changed while it was being copied, so try again"))
    return folder / file.name


def _copy_file(source: Path, target: Path) -> None:
    with (
        connections[DEFAULT_DB_ALIAS].wrap_database_errors,
        closing(sqlite3.connect(source, timeout=60)) as reading,
        closing(sqlite3.connect(target, timeout=60)) as writing,
    ):
        writing.executescript(database.DURABLE)
        reading.backup(writing)


@contextmanager
def _opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    settings = connections.configure_settings({DEFAULT_DB_ALIAS: database.on_sqlite(file)})
    connections.settings[_SCRATCH] = settings[DEFAULT_DB_ALIAS]
    try:
        yield connections[_SCRATCH]
    finally:
        connections[_SCRATCH].close()
        del connections[_SCRATCH], connections.settings[_SCRATCH]


def _models_in(copy: BaseDatabaseWrapper) -> list[type[Model]]:
    """Returns the historical models, as of the migrations that the copy has applied."""
    loader = MigrationExecutor(copy).loader
    state = loader.project_state(list(loader.applied_migrations))
    return list(state.apps.get_models(include_auto_created=True))


def _copy_rows(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    fields, quote = model._meta.concrete_fields, target.ops.quote_name
    columns, places = (
        ", ".join(quote(str(each.column)) for each in fields),
        ", ".join(["%s"] * len(fields)),
    )
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
    stored = model._base_manager.using(source.alias).values_list(*(each.attname for each in fields))
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(_BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(statement, batch)
