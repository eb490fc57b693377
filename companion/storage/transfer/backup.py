"""Backups. Whatever the database, a backup is one SQLite file.

Two databases are in use at once, each through its own app. The source's context is open
throughout, and the target's is pushed on top of it for each turn of writing.
"""

import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from flask import Flask
from sqlalchemy import select, text

from companion.config import Config
from companion.storage import members
from companion.storage.db import database_app, db
from companion.storage.errors import StorageError
from companion.storage.log_store import Head, LogStore, group_store, table_store
from companion.storage.members import StoredMember
from companion.storage.schema import migrate, open_for_reading, open_migrated, revision
from companion.storage.sqlite_copy import copy_to_file
from companion.storage.transactions import reading, reading_one_moment, writing
from companion.storage.transfer.copy_file import TableCopy
from companion.storage.transfer.matching import Twins
from companion.storage.transfer.merge import (
    Copied,
    MergeOutcome,
    copy_group,
    copy_table,
    release_tables,
)

TURN_ROWS = 1000
"""About how many rows are written in one transaction, before a running server gets its turn."""
TABLE_AS_ROWS = 25
"""Storing a table or a group takes as long as storing this many of its rows."""
PAUSE_SECONDS = 0.015


class Fates(NamedTuple):
    """How many tables, and how many groups, met each outcome."""

    tables: Counter[MergeOutcome]
    groups: Counter[MergeOutcome]
    loose: list[int]
    """The ids of the tables that came back, but whose groups have let them go since."""


class _Saved(NamedTuple):
    """A table or a group as the source has it."""

    head: Head
    copy: TableCopy
    members: list[StoredMember]


def back_up(config: Config, target: Path) -> None:
    """Copy everything, even while a server writes. The file appears only once it is whole."""
    with TemporaryDirectory(dir=target.parent) as folder:
        whole, source = Path(folder) / "whole.sqlite3", config.sqlite_file
        if config.database_url:
            source = Path(folder) / "copy.sqlite3"
            with open_migrated(source) as as_sqlite, open_for_reading(config):
                _Restore(as_sqlite, pause=0).run()
        copy_to_file(source, whole)
        shutil.move(whole, target)


def restore(target: Flask, backup: Path) -> Fates:
    """Add to an app's database what it lacks of the backup. Nothing is overwritten."""
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "backup.sqlite3"
        copy_to_file(backup, copy)
        with database_app(copy):
            if not _is_whole():
                raise StorageError(
                    f"{backup.name} is damaged, or is not a Companion backup. Try another one."
                )
            return _Restore(target, PAUSE_SECONDS).run()


def _is_whole() -> bool:
    """Migrate the current app's SQLite database, and say whether all of it can then be read."""
    with suppress(StorageError):
        if revision():
            migrate()
            with reading():
                for relation in db.metadata.sorted_tables:
                    db.session.execute(select(relation).limit(0))
                return bool(db.session.scalar(text("PRAGMA quick_check(1)")) == "ok")
    return False


class _Restore:
    """Copies everything from the current app's database into the target's."""

    def __init__(self, target: Flask, pause: float) -> None:
        self._target, self._pause = target, pause
        self._fates = Fates(Counter(), Counter(), [])
        self._tables: dict[int, Copied] = {}
        """What became of each table, by its id in the source."""

    def run(self) -> Fates:
        """Copy the tables, then free those that have left their groups, then copy the groups."""
        with reading_one_moment():
            self._in_turns(table_store, self._copy_table)
            self._in_turns(group_store, self._release_tables)
            self._in_turns(group_store, self._copy_group)
        return self._fates

    def _copy_table(self, table: _Saved, twin_id: int | None) -> None:
        self._tables[table.head.id] = copied = copy_table(twin_id, table.copy)
        self._fates.tables[copied.outcome] += 1

    def _release_tables(self, group: _Saved, twin_id: int | None) -> None:
        if twin_id:
            release_tables(twin_id, group.copy.log, {member.number for member in group.members})

    def _copy_group(self, group: _Saved, twin_id: int | None) -> None:
        tables = [(number, card, self._tables[head.id]) for number, card, head in group.members]
        outcome, group_id = copy_group(twin_id, group.copy, tables)
        if group_id and outcome is MergeOutcome.ADDED:
            members.catch_up_group(group_id, group.head.version, group.head.at)
        self._fates.groups[outcome] += 1
        back = (table.id for _, _, table in tables if table.outcome is MergeOutcome.ADDED)
        self._fates.loose.extend(table for table in back if table and not members.group_of(table))

    def _in_turns(self, store: LogStore, write: Callable[[_Saved, int | None], None]) -> None:
        """Hand `write` each table or group of the source, with the id of its twin in the target."""
        heads = store.heads()
        keys = {head.key for head in heads}
        with self._target.app_context():
            here = store.heads()
            twins = Twins(store, (head for head in here if head.key not in keys), keys)
        by_key = {head.key: head for head in here}
        for turn in _turns(_read(store, head) for head in heads):
            with self._target.app_context(), writing():
                for saved in turn:
                    twin = by_key.get(saved.head.key) or twins.claim(saved.copy)
                    write(saved, twin.id if twin else None)
            time.sleep(self._pause)


def _read(store: LogStore, head: Head) -> _Saved:
    if not (log := store.log(head.id)):
        raise StorageError("A table or a group has lost its log. Only an earlier backup has it.")
    tables = members.of_group(head.id) if store is group_store else []
    return _Saved(head, TableCopy(head.key, head.watch_key, log), tables)


def _turns(everything: Iterable[_Saved]) -> Iterator[list[_Saved]]:
    turn, rows = list[_Saved](), 0
    for saved in everything:
        turn.append(saved)
        rows += len(saved.copy.log) + TABLE_AS_ROWS * (1 + len(saved.members))
        if rows >= TURN_ROWS:
            yield turn
            turn, rows = [], 0
    if turn:
        yield turn
