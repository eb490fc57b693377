"""Alembic's entry point. The app hands it a connection; the `alembic` command does not."""

from alembic import context
from sqlalchemy import Connection

from companion.config import Config
from companion.storage.database import Database
from companion.storage.models import METADATA


def _migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=METADATA, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    _migrate(given)
else:
    with Database.connect(Config.from_environment()).write() as own:
        _migrate(own)
