"""Bringing a database up to this version's schema."""

import time
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from companion.config import SetupError
from companion.storage.database import MIGRATIONS, Database
from companion.storage.snapshot import snapshot

_MIGRATION_LOCK = 1674


def migrate(database: Database, scripts: Path = MIGRATIONS) -> None:
    """Create or upgrade it. A SQLite file is copied first, and a newer database is left alone."""
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with database.writing() as connection:
        if not database.file:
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
        if current != known[0]:
            if database.file:
                _prepare_sqlite(connection, database.file, current)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    database.engine.dispose()  # No connection stays with its foreign keys off.


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _prepare_sqlite(connection: Connection, file: Path, current: str | None) -> None:
    if current:
        snapshot(file, file.with_name(f"{file.stem}-{current}-{int(time.time())}.bak"))
    # SQLite alters a table by dropping it, which would cascade to the log.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    # Python's driver opens no transaction for a change of schema.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
