"""Connecting to SQLite or PostgreSQL."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from companion.config import Config, SetupError, file_lock
from companion.storage.errors import explain_failure

MIGRATIONS = Path(__file__).parent / "migrations"
LOCK_SECONDS = 5
MOST_CONNECTIONS = 30

_SQLITE_PRAGMAS = ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=FAST")


class Database:
    """An engine, with the settings and locks that make a commit durable."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.is_sqlite = engine.name == "sqlite"
        self.file = Path(engine.url.database) if self.is_sqlite and engine.url.database else None
        event.listen(engine, "connect", _prepare_sqlite if self.is_sqlite else _prepare_postgresql)
        self._thread_lock = Lock()
        self._process_lock = self.file and file_lock(Path(f"{self.file}.lock"))

    @classmethod
    def connect(cls, config: Config) -> "Database":
        """The configured database: PostgreSQL, or else a SQLite file in the data folder."""
        if not config.database_url:
            return cls.of_file(config.sqlite_file)
        url = _postgresql(config.database_url)
        return cls(create_engine(url, **_engine_options(url)))

    @classmethod
    def of_file(cls, file: Path) -> "Database":
        """The SQLite database in this file."""
        url = URL.create("sqlite", database=str(file))
        return cls(create_engine(url, **_engine_options(url)))

    @classmethod
    def of_connection(cls, connection: sqlite3.Connection) -> "Database":
        """The SQLite database that is in this connection's memory, for one thread."""
        return cls(create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool))

    def close(self) -> None:
        """Let go of the database. SQLite then folds its WAL into the one file."""
        self.engine.dispose()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection for queries."""
        with explain_failure(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        with explain_failure(), ExitStack() as held:
            left = self._take_turn(held)
            connection = held.enter_context(self.engine.connect())
            if left < LOCK_SECONDS - 0.1:
                held.callback(_wait_at_most, connection, LOCK_SECONDS)
                _wait_at_most(connection, left)
            with connection.begin():
                yield connection

    def _take_turn(self, held: ExitStack) -> float:
        """Wait to be SQLite's one writer, and return how much of the time for waiting is left.

        Before SQLite 3.51.3, two writers at once can corrupt its WAL.
        """
        deadline = time.monotonic() + LOCK_SECONDS
        if self._process_lock:
            if not self._thread_lock.acquire(timeout=LOCK_SECONDS):
                raise TimeoutError
            held.callback(self._thread_lock.release)
            self._process_lock.acquire(max(deadline - time.monotonic(), 0), poll_interval=0.004)
            held.callback(self._process_lock.release)
        return max(deadline - time.monotonic(), 0)


def _wait_at_most(connection: Connection, seconds: float) -> None:
    connection.exec_driver_sql(f"PRAGMA busy_timeout={int(seconds * 1000)}")
    connection.commit()


def _postgresql(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise SetupError(
            "COMPANION_DATABASE_URL must look like postgresql://user:password@host/database."
            " Unset it to use SQLite."
        )
    if not find_spec("psycopg"):
        raise SetupError("PostgreSQL needs a driver. In the checkout: pip install '.[postgresql]'")
    return url.set(drivername="postgresql+psycopg")


def _engine_options(url: URL) -> dict[str, Any]:
    options: dict[str, Any] = {
        "hide_parameters": True,  # They hold keys.
        "max_overflow": MOST_CONNECTIONS - 5,
        "pool_timeout": LOCK_SECONDS,
    }
    if url.get_backend_name() == "sqlite":
        return options | {"connect_args": {"timeout": LOCK_SECONDS}}
    # All that is stored is ASCII. With the encoding named, even a SQL_ASCII database gives text.
    connect = {"connect_timeout": LOCK_SECONDS, "client_encoding": "utf8"}
    return options | {"pool_pre_ping": True, "connect_args": connect}


def _prepare_postgresql(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
