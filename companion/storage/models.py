"""The database's relations, which know nothing of any game. docs/storage.md describes them."""

from typing import Any

from sqlalchemy import (
    Column,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)

# Constraints are named alike on both databases, so that migrations can find them.
METADATA = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)


def _keyed(name: str, *more: Column[Any]) -> Table:
    return Table(
        name,
        METADATA,
        Column("id", Integer, primary_key=True),
        Column("key", String(64), nullable=False, unique=True),
        Column("watch_key", String(64), nullable=False, unique=True),
        Column("version", Integer, nullable=False),
        *more,
        sqlite_autoincrement=True,  # An id is never used twice, since processes cache by it.
    )


def _owner(name: str, owners: Table, is_primary: bool = True) -> Column[int]:
    key = ForeignKey(owners.c.id, ondelete="CASCADE")
    return Column(name, Integer, key, primary_key=is_primary, nullable=False, autoincrement=False)


def _log(name: str, owner: Column[int]) -> Table:
    """Rows are only ever added, until their owner is deleted."""
    return Table(
        name,
        METADATA,
        owner,
        Column("version", Integer, primary_key=True, autoincrement=False),
        Column("at", Double, nullable=False),
        Column("request", String(64)),  # A digest of the id that the client gave.
        Column("content", String(64)),  # A digest of what it sent with that id.
        Column("action", Text, nullable=False),
        UniqueConstraint(owner.name, "request"),
    )


TABLES = _keyed("card_tables")
"""A table's keys, and the version of the last row in its log."""
LOG = _log("log", _owner("table_id", TABLES))

GROUPS = _keyed("card_groups", Column("at", Double, nullable=False))
"""A group's keys. Its version and time move on with every change to it or to its tables."""
GROUP_LOG = _log("group_log", _owner("group_id", GROUPS))

MEMBERS = Table(
    "members",
    METADATA,
    _owner("table_id", TABLES),
    _owner("group_id", GROUPS, is_primary=False),
    Column("number", Integer, nullable=False),  # The version of the action that added the table.
    Column("scorecard", Text, nullable=False),
    UniqueConstraint("group_id", "number"),
)
