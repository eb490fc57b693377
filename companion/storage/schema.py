"""Opening a database, and bringing it up to this version's schema."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from flask import Flask
from sqlalchemy import Connection, inspect

from companion.config import Config, SetupError
from companion.storage.db import DatabaseLocation, database_app, db, is_sqlite, sqlite_file
from companion.storage.errors import StorageError
from companion.storage.sqlite_copy import copy_to_file, copy_to_memory
from companion.storage.transactions import reading, writing

MIGRATIONS = Path(__file__).parent / "migrations"

_MIGRATION_LOCK = 1674


@contextmanager
def open_for_writing(config: Config) -> Iterator[Flask]:
    """Migrate the configured database, and push an app context that uses it."""
    config.prepare_folder()
    with open_migrated(config) as app:
        yield app


@contextmanager
def open_for_reading(config: Config) -> Iterator[Flask]:
    """Like `open_for_writing`, but use a copy in memory if the disk is full or read-only."""
    with ExitStack() as stack:
        try:
            app = stack.enter_context(open_for_writing(config))
        except (SetupError, StorageError) as failure:
            if not (config.database_url or config.sqlite_file.is_file()):
                raise
            try:
                location = config if config.database_url else copy_to_memory(config.sqlite_file)
            except StorageError:
                raise failure from None
            app = stack.enter_context(open_migrated(location))
        yield app


@contextmanager
def open_migrated(location: DatabaseLocation) -> Iterator[Flask]:
    """Migrate the database at this location, and push an app context that uses it."""
    with database_app(location) as app:
        migrate()
        yield app


def migrate(scripts: Path = MIGRATIONS) -> None:
    """Create or upgrade the current app's database.

    A SQLite file is backed up first. Raises SetupError if a newer Companion wrote the database.
    """
    # A script's name begins with its revision, so the revisions are known without Alembic.
    known = sorted(script.stem.partition("_")[0] for script in scripts.glob("versions/[!_]*.py"))
    with writing():
        connection = db.session.connection()
        if not is_sqlite():
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")  # Wait for other migrators.
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        current = revision()
        if current and current not in known:
            raise SetupError(
                "This database was written by a newer Companion, and has been left untouched."
                " Upgrade Companion to open it."
            )
        if sqlite_file():
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        if current != known[-1]:
            if is_sqlite():
                _back_up_and_begin(connection, current)
            _upgrade(connection, scripts)
    if sqlite_file():
        db.engine.dispose()  # Close the connection whose foreign keys were turned off.
    elif is_sqlite():
        with reading():
            db.session.connection().exec_driver_sql("PRAGMA foreign_keys=ON")


def revision() -> str | None:
    """The schema's revision, or None for a database that has never been set up."""
    with reading():
        connection = db.session.connection()
        if not inspect(connection).has_table("alembic_version"):
            return None
        return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _upgrade(connection: Connection, scripts: Path) -> None:
    # Importing Alembic takes 0.1 s, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config as AlembicConfig

    config = AlembicConfig()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _back_up_and_begin(connection: Connection, current: str | None) -> None:
    if current and (file := sqlite_file()):
        copy_to_file(file, file.with_name(f"{file.stem}-{current}-{int(time.time())}.bak"))
    # SQLite alters a table by dropping it, which would delete the logs by cascade.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    # Python's driver opens no transaction for a change of schema.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
