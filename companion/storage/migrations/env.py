"""Alembic's entry point. The app passes in a connection, and the `alembic` command does not."""

from alembic import context
from sqlalchemy import Connection

from companion.config import Config
from companion.storage import models  # noqa: F401  (Importing it fills `db.metadata`.)
from companion.storage.db import database_app, db
from companion.storage.transactions import writing


def _migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=db.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    _migrate(given)
else:
    with database_app(Config.from_environment()), writing():
        _migrate(db.session.connection())
