"""Alembic's entry point. The app hands it a connection; `flask db` does not."""

from alembic import context
from sqlalchemy import Connection

from companion.storage.models import Base, db


def _migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=Base.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    _migrate(given)
else:
    with db.engine.begin() as own:
        _migrate(own)
