"""The transactions of `db.session`. Every query and every write runs inside one.

A transaction is shorter than a request, so that a long replay or a slow page holds no connection.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from flask import current_app

from companion.storage.db import LOCK_SECONDS, db, is_sqlite
from companion.storage.errors import as_storage_error


@contextmanager
def reading() -> Iterator[None]:
    """Run a block's queries in the open transaction, or in a new one if none is open."""
    session = db.session()
    with as_storage_error(), nullcontext() if session.in_transaction() else session.begin():
        yield


@contextmanager
def reading_one_moment() -> Iterator[None]:
    """Like `reading`, but on PostgreSQL the block sees nothing that is written meanwhile."""
    with as_storage_error(), db.session.begin():
        if not is_sqlite():
            db.session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
        yield


@contextmanager
def writing() -> Iterator[None]:
    """Commit a block's writes to disk together, or not at all. May raise WriteConflict."""
    lock = current_app.extensions.get("write_lock")
    locked = lock.held(LOCK_SECONDS) if lock else nullcontext(LOCK_SECONDS)
    with as_storage_error(), locked as seconds_left, db.session.begin():
        if seconds_left < LOCK_SECONDS - 0.1:  # The wait for the write lock counts too.
            pragma = f"PRAGMA busy_timeout={int(seconds_left * 1000)}"
            db.session.connection().exec_driver_sql(pragma)
        yield
