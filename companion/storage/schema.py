"""Bringing a database up to this version's schema."""

import time
from pathlib import Path

from sqlalchemy import Connection, inspect

from companion.config import Config, SetupError
from companion.storage.database import MIGRATIONS, Database
from companion.storage.errors import StorageError
from companion.storage.snapshot import in_memory, snapshot

_MIGRATION_LOCK = 1674


def open_for_writing(config: Config) -> Database:
    """Open the configured database, and bring it up to date."""
    config.prepare_folder()
    database = Database.connect(config)
    migrate(database)
    return database


def open_for_reading(config: Config) -> Database:
    """Open the configured database, or a copy in memory if its disk can take no more."""
    try:
        return open_for_writing(config)
    except (SetupError, StorageError):
        if not (config.database_url or config.sqlite_file.is_file()):
            raise
    if config.database_url:
        database = Database.connect(config)
    else:
        database = Database.of_connection(in_memory(config.sqlite_file))
    migrate(database)
    return database


def migrate(database: Database, scripts: Path = MIGRATIONS) -> None:
    """Create or upgrade a database. A SQLite file is copied first; a newer one is left alone."""
    # A script's name begins with its revision, so that Alembic is loaded only if it has work.
    known = sorted(script.stem.partition("_")[0] for script in scripts.glob("versions/*.py"))
    with database.write() as connection:
        if not database.is_sqlite:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")  # Another may be migrating.
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        current = revision_of(connection)
        if current and current not in known:
            raise SetupError(
                "This database was written by a newer Companion, and has been left untouched."
                " Upgrade Companion to open it."
            )
        if database.file:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        if current != known[-1]:
            if database.is_sqlite:
                _prepare_sqlite(connection, database.file, current)
            _upgrade(connection, scripts)
    if database.file:
        database.close()  # No connection stays with its foreign keys off.
    elif database.is_sqlite:
        with database.read() as connection:
            connection.exec_driver_sql("PRAGMA foreign_keys=ON")


def revision_of(connection: Connection) -> str | None:
    """The schema's revision, or None for a database that has never been set up."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _upgrade(connection: Connection, scripts: Path) -> None:
    from alembic import command
    from alembic.config import Config as AlembicConfig

    config = AlembicConfig()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _prepare_sqlite(connection: Connection, file: Path | None, current: str | None) -> None:
    if file and current:
        snapshot(file, file.with_name(f"{file.stem}-{current}-{int(time.time())}.bak"))
    # SQLite alters a table by dropping it, which would cascade to the log.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    # Python's driver opens no transaction for a change of schema.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
