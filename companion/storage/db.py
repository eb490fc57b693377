"""The Flask-SQLAlchemy extension, and how an app connects it to SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, MetaData, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import DeclarativeBase

from companion.config import Config, SetupError

LOCK_SECONDS = 5
MAX_CONNECTIONS = 30

_SQLITE_PRAGMAS = ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=FAST")
_BAD_URL = (
    "COMPANION_DATABASE_URL must look like postgresql://user:password@host/database. Unset it to"
    " use SQLite."
)

DatabaseLocation = Config | Path | sqlite3.Connection
"""Where a database is: where the config says, in a SQLite file, or in an open connection."""


class Base(DeclarativeBase):
    """The models' base. Constraints get the same names on both databases, for migrations."""

    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
        }
    )


db = SQLAlchemy(
    model_class=Base,
    engine_options={"hide_parameters": True},  # The parameters of a query hold keys.
    # Only `reading` and `writing` begin a transaction, so that none is left open by mistake.
    session_options={"autobegin": False},
)


def init_database(app: Flask, location: DatabaseLocation) -> None:
    """Connect an app to a database, with the settings that make a commit durable."""
    url, options = _url_and_options(location)
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    try:
        db.init_app(app)
    except ArgumentError:
        raise SetupError(_BAD_URL) from None
    with app.app_context():
        event.listen(db.engine, "connect", _prepare_sqlite if is_sqlite() else _prepare_postgresql)
        if file := sqlite_file():
            from companion.storage.write_lock import WriteLock  # A phone alone has no filelock.

            app.extensions["write_lock"] = WriteLock(file)
            event.listen(db.engine, "checkout", _reset_busy_timeout)


def close_database(app: Flask) -> None:
    """Close an app's connections. SQLite then moves its WAL's contents into the database file."""
    with app.app_context():
        db.engine.dispose()
    if lock := app.extensions.get("write_lock"):
        lock.close()


@contextmanager
def database_app(location: DatabaseLocation) -> Iterator[Flask]:
    """Push the context of an app that has a database and no pages, as the commands need."""
    app = Flask(__name__)
    init_database(app, location)
    try:
        with app.app_context():
            yield app
    finally:
        close_database(app)


def is_sqlite() -> bool:
    """Whether the current app's database is SQLite, and not PostgreSQL."""
    return db.engine.name == "sqlite"


def sqlite_file() -> Path | None:
    """The file of the current app's database, or None for PostgreSQL and for SQLite in memory."""
    name = db.engine.url.database
    return Path(name) if is_sqlite() and name else None


def _url_and_options(location: DatabaseLocation) -> tuple[URL, dict[str, Any]]:
    if isinstance(location, sqlite3.Connection):
        return URL.create("sqlite"), {"creator": lambda: location}
    pool = {"max_overflow": MAX_CONNECTIONS - 5, "pool_timeout": LOCK_SECONDS}
    if isinstance(location, Config) and location.database_url:
        # Without `client_encoding`, a SQL_ASCII database returns bytes. Only ASCII is stored.
        connect = {"connect_timeout": LOCK_SECONDS, "client_encoding": "utf8"}
        options = pool | {"pool_pre_ping": True, "connect_args": connect}
        return _postgresql_url(location.database_url), options
    file = location.sqlite_file if isinstance(location, Config) else location
    # Flask-SQLAlchemy would look for a relative path in the app's instance folder.
    url = URL.create("sqlite", database=str(file.absolute()))
    return url, pool | {"connect_args": {"timeout": LOCK_SECONDS}}


def _postgresql_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise SetupError(_BAD_URL)
    if not find_spec("psycopg"):
        raise SetupError("PostgreSQL needs a driver. In the checkout: pip install '.[postgresql]'")
    return url.set(drivername="postgresql+psycopg")


def _prepare_postgresql(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
    # Some hosts round floats to 15 digits. A row's time identifies it, so it must come back exact.
    connection.execute("SET extra_float_digits = 3")
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _reset_busy_timeout(connection: sqlite3.Connection, *_: object) -> None:
    """Undo the shorter timeout that `writing` may have left on a pooled connection."""
    connection.execute(f"PRAGMA busy_timeout={LOCK_SECONDS * 1000}")
