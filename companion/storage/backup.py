"""Backups. Whatever the database, a backup is one SQLite file."""

import shutil
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import Connection

from companion.config import Config
from companion.storage.copies import (
    Copied,
    Fate,
    copy_group,
    copy_table,
    group_of,
    origin,
    origins,
    release_tables,
)
from companion.storage.database import Database
from companion.storage.errors import StorageError
from companion.storage.group_store import read_group_heads, read_group_log, read_members
from companion.storage.models import GROUP_LOG, LOG
from companion.storage.schema import migrate, open_for_reading, revision_of
from companion.storage.snapshot import snapshot
from companion.storage.store import (
    Head,
    read_heads,
    read_log,
)

TURN_SECONDS = 0.03
PAUSE_SECONDS = 0.015


class Fates(NamedTuple):
    """How many tables, and how many groups, met each fate."""

    tables: Counter[Fate]
    groups: Counter[Fate]
    loose: list[int]
    """The ids of the tables that came back, but whose groups have let them go since."""


def back_up(config: Config, target: Path) -> None:
    """Copy everything, even while a server writes. The file appears only once it is whole."""
    with TemporaryDirectory(dir=target.parent) as folder:
        whole, source = Path(folder) / "whole.sqlite3", config.sqlite_file
        if config.database_url:
            source = Path(folder) / "copy.sqlite3"
            with closing(open_for_reading(config)) as database:
                _as_sqlite(database, source)
        snapshot(source, whole)
        shutil.move(whole, target)


def restore(database: Database, backup: Path) -> Fates:
    """Add what the database lacks of the backup. Nothing is overwritten."""
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "backup.sqlite3"
        snapshot(backup, copy)
        with closing(Database.of_file(copy)) as source:
            with source.read() as connection:
                if not revision_of(connection):
                    raise StorageError(f"{backup.name} is not a Companion backup. Check the file.")
            migrate(source)
            with source.read() as reader:
                return _copy_all(reader, database, PAUSE_SECONDS)


def _as_sqlite(database: Database, file: Path) -> None:
    with closing(Database.of_file(file)) as copy:
        migrate(copy)
        with database.read() as reader:
            _copy_all(reader.execution_options(isolation_level="REPEATABLE READ"), copy, 0)


def _copy_all(source: Connection, target: Database, pause: float) -> Fates:
    """Copy in short transactions, between which a running server gets its turn."""
    with target.read() as connection:
        table_twins, group_twins = origins(connection, LOG), origins(connection, GROUP_LOG)
    fates, copied = Fates(Counter(), Counter(), []), dict[int, Copied]()

    def one_table(table: Head, writer: Connection) -> None:
        log = read_log(source, table.id)
        twin = table_twins.get(origin(log[0]))
        copied[table.id] = copy_table(writer, twin, table.key, table.watch_key, log)
        fates.tables[copied[table.id].fate] += 1

    def release(head: Head, writer: Connection) -> None:
        log = read_group_log(source, head.id)
        if twin := group_twins.get(origin(log[0])):
            release_tables(writer, twin, log, {m.number for m in read_members(source, head.id)})

    def one_group(head: Head, writer: Connection) -> None:
        log, members = read_group_log(source, head.id), read_members(source, head.id)
        tables = [(number, card, copied[table.id]) for number, card, table in members]
        twin = group_twins.get(origin(log[0]))
        fates.groups[copy_group(writer, twin, head, log, tables)] += 1
        back = (table.table_id for _, _, table in tables if table.fate is Fate.RESTORED)
        fates.loose.extend(table for table in back if table and not group_of(writer, table))

    _in_turns(one_table, read_heads(source), target, pause)
    _in_turns(release, read_group_heads(source), target, pause)
    _in_turns(one_group, read_group_heads(source), target, pause)
    return fates


def _in_turns(
    copy: Callable[[Head, Connection], None], heads: list[Head], target: Database, pause: float
) -> None:
    waiting = deque(heads)
    while waiting:
        with target.write() as writer:
            until = time.monotonic() + TURN_SECONDS
            while waiting and time.monotonic() < until:
                copy(waiting.popleft(), writer)
        time.sleep(pause)
