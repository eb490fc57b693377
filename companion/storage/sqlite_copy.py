"""A consistent copy of a SQLite file that may be in use."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.storage.errors import StorageError


def copy_to_file(source: Path, target: Path) -> None:
    """Copy a SQLite database into a single file that only its owner can read."""
    with _as_copy_error(source):
        target.touch(mode=0o600)  # It holds every table's key.
        with closing(_open(source)) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # One file, with no WAL beside it.


def copy_to_memory(source: Path) -> sqlite3.Connection:
    """Copy a SQLite database into memory."""
    copy = sqlite3.connect(":memory:")
    with _as_copy_error(source), closing(_open(source)) as live:
        live.backup(copy)
    return copy


def _open(source: Path) -> sqlite3.Connection:
    """Open a file for reading, even if the disk has no room for SQLite's shared WAL index."""
    live = sqlite3.connect(source)
    try:
        live.execute("PRAGMA schema_version")
    except sqlite3.OperationalError:
        live.close()
        live = sqlite3.connect(source)
        live.execute("PRAGMA locking_mode=EXCLUSIVE")  # This keeps the index in memory.
    return live


@contextmanager
def _as_copy_error(source: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StorageError(
            f"Cannot copy {source.name} ({error}). Check the file, and that the disk has room."
        ) from error
