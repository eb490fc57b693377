"""A consistent copy of a SQLite file that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion.storage.errors import StorageError


def snapshot(source: Path, target: Path) -> None:
    try:
        target.touch(mode=0o600)  # It holds every table's key.
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # One file, with no WAL beside it.
    except (sqlite3.Error, OSError) as error:
        raise StorageError(
            f"Cannot copy {source.name} ({error}). Check the file, and that the disk has room."
        ) from error
