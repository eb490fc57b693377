"""Backups. Whatever the database, a backup is one SQLite file."""

import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, select

from companion.storage.database import Database
from companion.storage.errors import StorageError
from companion.storage.models import CardTable, LogRow
from companion.storage.schema import migrate, revision_of
from companion.storage.snapshot import snapshot
from companion.storage.store import Logged, extend_log, insert_table, read_log


class Fate(Enum):
    """What restoring did with one table."""

    RESTORED = auto()
    CURRENT = auto()
    DIVERGED = auto()


def back_up(database: Database, target: Path) -> None:
    """Safe while a server is writing. The file appears only once it is whole."""
    with TemporaryDirectory(dir=target.parent) as folder:
        whole = Path(folder) / "whole.sqlite3"
        snapshot(database.file or _as_sqlite(database, Path(folder) / "copy.sqlite3"), whole)
        shutil.move(whole, target)


def restore(database: Database, backup: Path) -> Counter[Fate]:
    """Add what the database lacks of the backup's tables. Nothing is overwritten."""
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "backup.sqlite3"
        snapshot(backup, copy)
        with _opened(copy) as source:
            with source.reading() as connection:
                if not revision_of(connection):
                    raise StorageError(f"{backup.name} is not a Companion backup. Check the file.")
            migrate(source)
            with source.reading() as reading, database.writing() as writing:
                return _copy_tables(reading, writing)


def _as_sqlite(database: Database, file: Path) -> Path:
    with _opened(file) as copy:
        migrate(copy)
        with database.reading() as reading, copy.writing() as writing:
            _copy_tables(reading.execution_options(isolation_level="REPEATABLE READ"), writing)
    return file


@contextmanager
def _opened(file: Path) -> Iterator[Database]:
    database = Database.of_file(file)
    try:
        yield database
    finally:
        database.engine.dispose()


def _copy_tables(source: Connection, target: Connection) -> Counter[Fate]:
    tables = source.execute(select(CardTable).order_by(CardTable.id)).all()
    return Counter(
        _copy_table(target, table.key, table.watch_key, read_log(source, table.id))
        for table in tables
    )


def _copy_table(target: Connection, key: str, watch_key: str, log: list[Logged]) -> Fate:
    # A table whose links were replaced since is still the same table, so its start is compared.
    start = select(LogRow.table_id).filter_by(version=1, at=log[0].at, action=log[0].action)
    if (twin := target.scalar(start)) is None:
        insert_table(target, key, watch_key, log)
        return Fate.RESTORED
    there = read_log(target, twin)
    if there[: len(log)] == log:
        return Fate.CURRENT
    if log[: len(there)] == there and extend_log(
        target, twin, log[len(there) :], key=key, watch_key=watch_key
    ):
        return Fate.RESTORED
    return Fate.DIVERGED
