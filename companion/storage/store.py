"""The queries and commits behind the use cases."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, or_, select, update

from companion.storage.database import Database
from companion.storage.models import CardTable, LogRow


class TableRow(NamedTuple):
    id: int
    key: str
    watch_key: str
    version: int


class Logged(NamedTuple):
    version: int
    at: float
    action: str
    request: str | None = None
    content: str | None = None


# Built once: these run for every tap and every watcher.
_TABLES = select(CardTable.id, CardTable.key, CardTable.watch_key, CardTable.version)
_BY_KEY = _TABLES.where(or_(CardTable.key == bindparam("k"), CardTable.watch_key == bindparam("k")))
_LOG = select(LogRow.version, LogRow.at, LogRow.action, LogRow.request, LogRow.content).where(
    LogRow.table_id == bindparam("t")
)
_SINCE = _LOG.where(LogRow.version > bindparam("v")).order_by(LogRow.version)
_BY_REQUEST = _LOG.where(LogRow.request == bindparam("r"))
_ADVANCE = update(CardTable).where(
    CardTable.id == bindparam("t"), CardTable.version == bindparam("v")
)
_APPEND = insert(LogRow)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database

    def find(self, key: str) -> TableRow | None:
        """By either of its keys."""
        with self.database.reading() as connection:
            row = connection.execute(_BY_KEY, {"k": key}).first()
        return TableRow(*row) if row else None

    def tables(self) -> list[TableRow]:
        with self.database.reading() as connection:
            return [TableRow(*row) for row in connection.execute(_TABLES.order_by(CardTable.id))]

    def versions(self, table_ids: Collection[int]) -> dict[int, int]:
        query = select(CardTable.id, CardTable.version).where(CardTable.id.in_(table_ids))
        with self.database.reading() as connection:
            return {row.id: row.version for row in connection.execute(query)}

    def log_since(self, table_id: int, version: int) -> list[Logged]:
        with self.database.reading() as connection:
            return read_log(connection, table_id, version)

    def logged_for(self, table_id: int, request: str) -> Logged | None:
        with self.database.reading() as connection:
            row = connection.execute(_BY_REQUEST, {"t": table_id, "r": request}).first()
        return Logged(*row) if row else None

    def create(self, key: str, watch_key: str, first: Logged) -> TableRow:
        with self.database.writing() as connection:
            table_id = insert_table(connection, key, watch_key, [first])
        return TableRow(table_id, key, watch_key, first.version)

    def append(self, table_id: int, logged: Logged, **new_keys: str) -> bool:
        with self.database.writing() as connection:
            return extend_log(connection, table_id, [logged], **new_keys)

    def delete(self, table_id: int) -> None:
        with self.database.writing() as connection:
            connection.execute(delete(CardTable).where(CardTable.id == table_id))


def insert_table(connection: Connection, key: str, watch_key: str, log: Sequence[Logged]) -> int:
    values = {"key": key, "watch_key": watch_key, "version": log[-1].version}
    inserted = connection.execute(insert(CardTable), values).inserted_primary_key
    assert inserted is not None
    table_id: int = inserted[0]
    connection.execute(_APPEND, [{"table_id": table_id, **logged._asdict()} for logged in log])
    return table_id


def extend_log(
    connection: Connection, table_id: int, log: Sequence[Logged], **new_keys: str
) -> bool:
    """False if another writer took that version first.

    The UPDATE comes first because it takes the table's lock on either database.
    """
    advance = {"t": table_id, "v": log[0].version - 1, "version": log[-1].version, **new_keys}
    if not connection.execute(_ADVANCE, advance).rowcount:
        return False
    connection.execute(_APPEND, [{"table_id": table_id, **logged._asdict()} for logged in log])
    return True


def read_log(connection: Connection, table_id: int, since: int = 0) -> list[Logged]:
    return [Logged(*row) for row in connection.execute(_SINCE, {"t": table_id, "v": since})]
