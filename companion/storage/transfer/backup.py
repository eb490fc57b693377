"""Making and restoring backups. Whatever the database, a backup is one SQLite file.

Two databases are in use at once, each through its own app. The source's app context stays pushed
throughout, and the target's is pushed on top of it whenever the target is read or written.
"""

import shutil
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from flask import Flask
from sqlalchemy import select, text

from companion.config import Config
from companion.storage import members
from companion.storage.db import database_app, db
from companion.storage.errors import StorageError
from companion.storage.log_store import LogStore, group_store, table_store
from companion.storage.schema import migrate, open_for_reading, open_migrated, revision
from companion.storage.sqlite_copy import copy_to_file
from companion.storage.transactions import reading, reading_one_moment, writing
from companion.storage.transfer.copy_file import LogCopy
from companion.storage.transfer.matching import HistoryMatcher
from companion.storage.transfer.merge import Incoming, MergeOutcome, merge

PAUSE_SECONDS = 0.015
"""How long a restore waits after each batch, so that a running server can write."""


class RestoreCounts(NamedTuple):
    """How many of a backup's tables, and how many of its groups, had each outcome."""

    tables: Counter[MergeOutcome]
    groups: Counter[MergeOutcome]
    left_out: int
    """How many tables were restored without their group, because they have left it since."""


def back_up(config: Config, target: Path) -> None:
    """Write a backup, even while a server writes. The file appears only when it is complete."""
    with TemporaryDirectory(dir=target.parent) as folder:
        complete, source = Path(folder) / "whole.sqlite3", config.sqlite_file
        if config.database_url:
            source = Path(folder) / "copy.sqlite3"
            with open_migrated(source) as sqlite_app, open_for_reading(config):
                _merge_into(sqlite_app, pause=0)
        copy_to_file(source, complete)
        shutil.move(complete, target)


def restore(target: Flask, backup: Path) -> RestoreCounts:
    """Add to an app's database everything in the backup that it lacks. Nothing is overwritten."""
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "backup.sqlite3"
        copy_to_file(backup, copy)
        with database_app(copy):
            if not _migrate_and_check():
                raise StorageError(
                    f"{backup.name} is damaged, or is not a Companion backup. Try another one."
                )
            return _merge_into(target, PAUSE_SECONDS)


def _migrate_and_check() -> bool:
    """Migrate the current app's SQLite database, and say whether all of it can then be read."""
    with suppress(StorageError):
        if revision():
            migrate()
            with reading():
                for relation in db.metadata.sorted_tables:
                    db.session.execute(select(relation).limit(0))
                return bool(db.session.scalar(text("PRAGMA quick_check(1)")) == "ok")
    return False


def _merge_into(target: Flask, pause: float) -> RestoreCounts:
    """Merge the whole of the current app's database into the target's."""

    @contextmanager
    def transaction() -> Iterator[None]:
        with target.app_context(), writing():
            yield
        time.sleep(pause)

    with reading_one_moment():
        tables, groups = merge(
            _read_and_match(table_store, target),
            _read_and_match(group_store, target),
            replace_taken_keys=False,
            transaction=transaction,
        )
    return RestoreCounts(
        Counter(table.outcome for table in tables.values()),
        Counter(group.outcome for group in groups.values()),
        sum(group.left_out for group in groups.values()),
    )


def _read_and_match(store: LogStore, target: Flask) -> Iterator[Incoming]:
    """Read the source's tables or groups one by one, and look for each in the target."""
    heads = store.heads()
    keys = {head.key for head in heads}
    with target.app_context():
        stored = {head.key: head for head in store.heads()}
        others = [head for key, head in stored.items() if key not in keys]
        matcher = HistoryMatcher(store, others, reserved_keys=keys)
    for head in heads:
        if not (log := store.log(head.id)):
            raise StorageError(
                "A table or a group has lost its log. Only an earlier backup has it."
            )
        copy, match = LogCopy(head.key, head.watch_key, log), stored.get(head.key)
        if others and not match:
            with target.app_context():
                match = matcher.claim(copy)
        tables = members.of_group(head.id) if store is group_store else []
        yield Incoming(copy, match, [(t.number, t.head.key, t.scorecard) for t in tables], head)
