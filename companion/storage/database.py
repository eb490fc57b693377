"""Connecting to SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any

from filelock import FileLock
from flask import Flask
from flask_migrate import Migrate
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from companion.config import Config, SetupError
from companion.storage.errors import explained
from companion.storage.models import db

MIGRATIONS = Path(__file__).parent / "migrations"
LOCK_SECONDS = 5

_SQLITE_PRAGMAS = ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=FAST")


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.file = Path(engine.url.database or "") if engine.name == "sqlite" else None
        event.listen(engine, "connect", _prepare_sqlite if self.file else _prepare_postgresql)
        self._thread_lock = Lock()
        self._process_lock = self.file and FileLock(f"{self.file}.lock", timeout=LOCK_SECONDS)

    @classmethod
    def of_app(cls, app: Flask, config: Config) -> "Database":
        url = (
            _postgresql(config.database_url) if config.database_url else _sqlite(config.sqlite_file)
        )
        app.config["SQLALCHEMY_DATABASE_URI"] = url
        app.config["SQLALCHEMY_ENGINE_OPTIONS"] = _engine_options(url)
        db.init_app(app)
        Migrate(app, db, directory=str(MIGRATIONS))
        with app.app_context():
            return cls(db.engine)

    @classmethod
    def of_file(cls, file: Path) -> "Database":
        return cls(create_engine(_sqlite(file), **_engine_options(_sqlite(file))))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with explained(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        with explained(), self._one_writer(), self.engine.begin() as connection:
            yield connection

    @contextmanager
    def _one_writer(self) -> Iterator[None]:
        """Before SQLite 3.51.3, two connections that write at once can corrupt its WAL."""
        if self._process_lock is None:
            yield
        else:
            with self._thread_lock, self._process_lock:
                yield


def _sqlite(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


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
    options: dict[str, Any] = {"hide_parameters": True}  # They hold keys.
    if url.get_backend_name() == "sqlite":
        return options | {"connect_args": {"timeout": LOCK_SECONDS}}
    return options | {"pool_pre_ping": True, "connect_args": {"connect_timeout": LOCK_SECONDS}}


def _prepare_postgresql(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
