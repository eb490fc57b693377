"""The queries and commits for groups. A transaction locks a group before any of its tables."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, or_, select, update

from companion.storage.database import Database
from companion.storage.models import GROUP_LOG, GROUPS, MEMBERS, TABLES
from companion.storage.store import LAST_AT, Head, Outrun, StoredAction, extend_log, insert_table


class StoredMember(NamedTuple):
    """One table of a group."""

    number: int
    scorecard: str
    head: Head


_GROUPS = select(GROUPS.c.id, GROUPS.c.key, GROUPS.c.watch_key, GROUPS.c.version, GROUPS.c.at)
_LOG = select(
    GROUP_LOG.c.version,
    GROUP_LOG.c.at,
    GROUP_LOG.c.action,
    GROUP_LOG.c.request,
    GROUP_LOG.c.content,
).order_by(GROUP_LOG.c.version)
_MEMBERS = select(
    MEMBERS.c.number,
    MEMBERS.c.scorecard,
    *(TABLES.c.id, TABLES.c.key, TABLES.c.watch_key, TABLES.c.version, LAST_AT),
).join_from(MEMBERS, TABLES)


class GroupStore:
    """Each method is one query or one transaction."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def find(self, key: str) -> Head | None:
        """Find a group by either of its keys."""
        query = _GROUPS.where(or_(GROUPS.c.key == key, GROUPS.c.watch_key == key))
        with self.database.read() as connection:
            row = connection.execute(query).first()
        return Head(*row) if row else None

    def heads(self, group_ids: Collection[int] | None = None) -> list[Head]:
        """Those of these groups that still exist, or else every group, oldest first."""
        with self.database.read() as connection:
            return read_group_heads(connection, group_ids)

    def contents(self, group_id: int) -> tuple[list[StoredMember], list[StoredAction]]:
        """A group's tables and its log. The log is read last, so that it has every table's row."""
        with self.database.read() as connection:
            return read_members(connection, group_id), read_group_log(connection, group_id)

    def find_request(self, group_id: int, request: str) -> StoredAction | None:
        """The row that a request made, if it has been stored."""
        with self.database.read() as connection:
            row = connection.execute(_LOG.filter_by(group_id=group_id, request=request)).first()
        return StoredAction(*row) if row else None

    @contextmanager
    def change(self, before: Head | None, after: Head) -> Iterator["GroupChange"]:
        """A transaction that makes one head of another, or of none. It may raise Outrun."""
        with self.database.write() as connection:
            yield GroupChange(connection, before, after)

    def delete(self, key: str) -> bool:
        """Delete a group with its log and all its tables. Returns False if none has that key."""
        with self.database.write() as connection:
            connection.execute(update(GROUPS).filter_by(key=key).values(at=0))  # Lock it.
            tables = select(MEMBERS.c.table_id).join(GROUPS).where(GROUPS.c.key == key)
            connection.execute(delete(TABLES).where(TABLES.c.id.in_(tables)))
            return bool(connection.execute(delete(GROUPS).filter_by(key=key)).rowcount)


class GroupChange:
    """What can be written in one transaction on a group and its tables."""

    def __init__(self, connection: Connection, before: Head | None, after: Head) -> None:
        self._connection = connection
        values = {name: getattr(after, name) for name in ("key", "watch_key", "version", "at")}
        if before is None:
            inserted = connection.execute(insert(GROUPS), values).inserted_primary_key
            assert inserted is not None
            self.head = after._replace(id=inserted[0])
            return
        unchanged = update(GROUPS).filter_by(id=before.id, version=before.version, at=before.at)
        if not connection.execute(unchanged, values).rowcount:
            raise Outrun
        self.head = after

    def log(self, rows: Sequence[StoredAction]) -> None:
        """Add rows to the group's log."""
        values = [{"group_id": self.head.id, **row._asdict()} for row in rows]
        self._connection.execute(insert(GROUP_LOG), values)

    def start_table(self, key: str, watch_key: str, first: StoredAction) -> int:
        """Store a new table, and return its id."""
        return insert_table(self._connection, key, watch_key, [first])

    def append(self, table: Head, action: str, **new_keys: str) -> None:
        """Add a row to the log of a table, which must be as its head says."""
        row = StoredAction(table.version + 1, self.head.at, action)
        if not extend_log(self._connection, table.id, table.at, [row], **new_keys):
            raise Outrun

    def join(self, table_id: int, number: int, scorecard: str) -> None:
        """Put a table in the group."""
        values = {"table_id": table_id, "number": number, "scorecard": scorecard}
        self._connection.execute(insert(MEMBERS), {"group_id": self.head.id, **values})

    def renew(self, table_id: int, scorecard: str) -> None:
        """Store another scorecard for one of the group's tables."""
        member = update(MEMBERS).filter_by(table_id=table_id)
        self._connection.execute(member, {"scorecard": scorecard})

    def leave(self, table_id: int) -> None:
        """Take a table out of the group."""
        self._connection.execute(delete(MEMBERS).filter_by(table_id=table_id))

    def delete_table(self, table_id: int) -> None:
        """Delete one of the group's tables."""
        self._connection.execute(delete(TABLES).filter_by(id=table_id))


def read_group_heads(connection: Connection, ids: Collection[int] | None = None) -> list[Head]:
    """Those of these groups that exist, or else every group, oldest first."""
    query = _GROUPS if ids is None else _GROUPS.where(GROUPS.c.id.in_(ids))
    return [Head(*row) for row in connection.execute(query.order_by(GROUPS.c.id))]


def read_members(connection: Connection, group_id: int) -> list[StoredMember]:
    """The tables of a group."""
    rows = connection.execute(_MEMBERS.where(MEMBERS.c.group_id == group_id)).all()
    return [StoredMember(row[0], row[1], Head(*row[2:])) for row in rows]


def read_group_log(connection: Connection, group_id: int) -> list[StoredAction]:
    """The rows of a group's log, in order."""
    return list(
        map(StoredAction._make, connection.execute(_LOG.filter_by(group_id=group_id)).all())
    )
