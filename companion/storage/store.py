"""The queries and commits behind the use cases."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, or_, select, update

from companion.storage.database import Database
from companion.storage.models import GROUPS, LOG, MEMBERS, TABLES


class Head(NamedTuple):
    """What the database knows of a table or a group without reading its log."""

    id: int
    key: str
    watch_key: str
    version: int
    at: float
    """The time of its last row, which tells this history from any other."""
    group_id: int | None = None
    number: int = 0
    """Its number in that group."""
    group_at: float = 0


class StoredAction(NamedTuple):
    """One row of a table's log, with the action as JSON."""

    version: int
    at: float
    action: str
    request: str | None = None
    content: str | None = None


class Stir(NamedTuple):
    """What a table's new row means for its group."""

    group_id: int
    scorecard: str
    version: int | None
    """The group's version, if the row was checked against it."""


class Outrun(Exception):
    """Another writer got in first, and the transaction has been rolled back."""


# Built once: these run for every tap and every watcher.
LAST_AT = (
    select(LOG.c.at)
    .where(LOG.c.table_id == TABLES.c.id, LOG.c.version == TABLES.c.version)
    .scalar_subquery()
)
_TABLES = (
    select(TABLES.c.id, TABLES.c.key, TABLES.c.watch_key, TABLES.c.version, LAST_AT)
    .add_columns(MEMBERS.c.group_id, MEMBERS.c.number, GROUPS.c.at)
    .outerjoin_from(TABLES, MEMBERS)
    .outerjoin_from(MEMBERS, GROUPS)
)
_BY_KEY = _TABLES.where(or_(TABLES.c.key == bindparam("k"), TABLES.c.watch_key == bindparam("k")))
_LOG = select(LOG.c.version, LOG.c.at, LOG.c.action, LOG.c.request, LOG.c.content).where(
    LOG.c.table_id == bindparam("t")
)
_SINCE = _LOG.where(LOG.c.version > bindparam("v")).order_by(LOG.c.version)
_BY_REQUEST = _LOG.where(LOG.c.request == bindparam("r"))
_ADVANCE = update(TABLES).where(
    TABLES.c.id == bindparam("t"), TABLES.c.version == bindparam("v"), bindparam("a") == LAST_AT
)
_APPEND = insert(LOG)


class Store:
    """Each method is one query or one transaction."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def find(self, key: str) -> Head | None:
        """Find a table by either of its keys."""
        with self.database.read() as connection:
            row = connection.execute(_BY_KEY, {"k": key}).first()
        return Head(*row) if row else None

    def heads(self) -> list[Head]:
        """Every table, oldest first."""
        with self.database.read() as connection:
            return read_heads(connection)

    def versions(self, table_ids: Collection[int]) -> dict[int, int]:
        """The present version of each of these tables that still exists."""
        query = select(TABLES.c.id, TABLES.c.version).where(TABLES.c.id.in_(table_ids))
        with self.database.read() as connection:
            return {row.id: row.version for row in connection.execute(query)}

    def log_since(self, table_id: int, version: int) -> list[StoredAction]:
        """The rows of a table's log after this version."""
        with self.database.read() as connection:
            return read_log(connection, table_id, version)

    def find_request(self, table_id: int, request: str) -> StoredAction | None:
        """The row that a request made, if it has been stored."""
        with self.database.read() as connection:
            row = connection.execute(_BY_REQUEST, {"t": table_id, "r": request}).first()
        return StoredAction(*row) if row else None

    def create(self, key: str, watch_key: str, first: StoredAction) -> Head:
        """Store a new table with the first row of its log."""
        with self.database.write() as connection:
            table_id = insert_table(connection, key, watch_key, [first])
        return Head(table_id, key, watch_key, first.version, first.at)

    def append(
        self, table_id: int, after: float, row: StoredAction, stir: Stir | None = None, **keys: str
    ) -> bool:
        """Add a row after the one of time `after`. Returns False if that is no longer the last."""
        with suppress(Outrun), self.database.write() as connection:
            if stir:
                stir_group(connection, stir.group_id, row.at, stir.version)
                member = update(MEMBERS).filter_by(table_id=table_id)
                connection.execute(member, {"scorecard": stir.scorecard})
            if not extend_log(connection, table_id, after, [row], **keys):
                raise Outrun
            return True
        return False

    def delete(self, key: str) -> bool:
        """Delete a table and its log. Returns False if it has gone already, or is in a group."""
        alone = (
            delete(TABLES)
            .filter_by(key=key)
            .where(~exists().where(MEMBERS.c.table_id == TABLES.c.id))
        )
        with self.database.write() as connection:
            return bool(connection.execute(alone).rowcount)


def stir_group(
    connection: Connection, group_id: int, at: float, version: int | None = None
) -> None:
    """Move a group's version on, from `version` if given, since one of its tables changes."""
    group = update(GROUPS).filter_by(id=group_id).values(version=GROUPS.c.version + 1, at=at)
    if not connection.execute(group.filter_by(version=version) if version else group).rowcount:
        raise Outrun


def insert_table(
    connection: Connection, key: str, watch_key: str, log: Sequence[StoredAction]
) -> int:
    """Insert a table with its whole log, and return its id."""
    values = {"key": key, "watch_key": watch_key, "version": log[-1].version}
    inserted = connection.execute(insert(TABLES), values).inserted_primary_key
    assert inserted is not None
    table_id: int = inserted[0]
    connection.execute(_APPEND, [{"table_id": table_id, **row._asdict()} for row in log])
    return table_id


def extend_log(
    connection: Connection,
    table_id: int,
    after: float,
    log: Sequence[StoredAction],
    **new_keys: str,
) -> bool:
    """Add rows after the one of time `after`. Returns False if that is no longer the last.

    The UPDATE comes first because it takes the table's lock on either database.
    """
    advance = {"t": table_id, "v": log[0].version - 1, "a": after, "version": log[-1].version}
    if not connection.execute(_ADVANCE, advance | new_keys).rowcount:
        return False
    connection.execute(_APPEND, [{"table_id": table_id, **row._asdict()} for row in log])
    return True


def read_heads(connection: Connection) -> list[Head]:
    """Every table, oldest first."""
    return [Head(*row) for row in connection.execute(_TABLES.order_by(TABLES.c.id))]


def read_log(connection: Connection, table_id: int, since: int = 0) -> list[StoredAction]:
    """The rows of a table's log after a version, in order."""
    return [StoredAction(*row) for row in connection.execute(_SINCE, {"t": table_id, "v": since})]
