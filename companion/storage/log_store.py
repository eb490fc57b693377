"""Reading and writing logs. Tables and groups are stored alike, so one class serves both."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, delete, insert, select

from companion.storage.db import db
from companion.storage.errors import WriteConflict
from companion.storage.keys import could_be_key
from companion.storage.models import (
    CardGroup,
    CardTable,
    GroupLogRow,
    KeyedMixin,
    MemberRow,
    TableLogRow,
)
from companion.storage.transactions import reading


class Head(NamedTuple):
    """The keys and the current version of a stored table or group, without its log."""

    id: int
    key: str
    watch_key: str
    version: int
    at: float
    """The time of the last change. Two histories with the same version differ in this."""
    group_id: int | None = None
    """A table's group. Only `find`, `heads` and `lock` fill in this field and the next two."""
    number: int = 0
    """The table's number in that group."""
    group_at: float = 0
    """The time of that group's last change."""


class StoredAction(NamedTuple):
    """One row of a log, with the action as JSON."""

    version: int
    at: float
    action: str
    request: str | None = None
    content: str | None = None


class Addition(NamedTuple):
    """The rows to append to one log."""

    head: Head
    """The table or group as it was when the rows were decided on."""
    rows: Sequence[StoredAction]
    new_keys: Mapping[str, str]
    """The new `key` and `watch_key` of the table or group. Empty if its keys stay the same."""


def select_heads(model: type[KeyedMixin]) -> Select[*tuple[Any, ...]]:
    """A query for the fields of `Head` that tables and groups both have."""
    return select(model.id, model.key, model.watch_key, model.version, model.at)


class LogStore:
    """Reads and writes either the tables or the groups of the current app's database.

    The owner of a log is its table or group. Call the methods that write inside `writing()`.
    Each sends its SQL before it returns, so rows are locked in the order of the calls. To avoid
    deadlocks, lock a group before its tables.
    """

    def __init__(
        self,
        model: type[KeyedMixin],
        row_model: type[TableLogRow | GroupLogRow],
        heads: Select[*tuple[Any, ...]],
    ) -> None:
        self._model, self._row_model, self._heads = model, row_model, heads.order_by(model.id)
        # These statements are built once, since they run for every tap and every watcher.
        key = bindparam("key", type_=model.key.type)
        self._by_key = heads.where((model.key == key) | (model.watch_key == key))
        rows = select(*(getattr(row_model, field) for field in StoredAction._fields))
        log = rows.where(row_model.owner_id == bindparam("id"))
        self._since = log.where(row_model.version > bindparam("since")).order_by(row_model.version)
        self._by_request = log.where(row_model.request == bindparam("request"))
        by_id = select(model).where(model.id.in_(bindparam("ids", expanding=True)))
        self._owners = by_id.execution_options(populate_existing=True)
        # Without `render_nulls`, rows with and without a request would go in separate batches.
        self._insert = insert(row_model).execution_options(render_nulls=True)

    def find(self, key: str) -> Head | None:
        """The head of the table or group that has this scoring key or watching key."""
        if not could_be_key(key):
            return None
        with reading():
            found = db.session.execute(self._by_key, {"key": key}).first()
        return Head(*found) if found else None

    def heads(self, ids: Collection[int] | None = None) -> list[Head]:
        """The heads with these ids, or all heads, oldest first. An unknown id is skipped."""
        query = self._heads if ids is None else self._heads.where(self._model.id.in_(ids))
        with reading():
            return [Head(*found) for found in db.session.execute(query)]

    def log(self, owner_id: int, since: int = 0) -> list[StoredAction]:
        """The rows of a log that come after the version `since`, in order."""
        with reading():
            rows = db.session.execute(self._since, {"id": owner_id, "since": since}).all()
        return list(map(StoredAction._make, rows))

    def find_request(self, owner_id: int, request: str) -> StoredAction | None:
        """The row of a log that has this digest of a request id, if there is such a row."""
        with reading():
            row = db.session.execute(self._by_request, {"id": owner_id, "request": request}).first()
        return StoredAction(*row) if row else None

    def started_at(self) -> dict[int, float]:
        """The time of the first row of every log, by the id of its table or group."""
        row = self._row_model
        with reading():
            firsts = db.session.execute(select(row.owner_id, row.at).filter_by(version=1))
            return dict(firsts.all())

    def create(self, key: str, watch_key: str, log: Sequence[StoredAction]) -> Head:
        """Store a new table or group, with its whole log."""
        owner = self._model()
        owner.key, owner.watch_key = key, watch_key
        owner.advance(log[-1].version, log[-1].at)
        db.session.add(owner)
        return self._save({owner: log})[0]

    def append(self, head: Head, rows: Sequence[StoredAction], **new_keys: str) -> Head:
        """Add rows to a log, and give its owner a new `key` and `watch_key` if they are passed.

        Raises WriteConflict if the table or group has changed since `head` was read.
        """
        return self.append_to_each([Addition(head, rows, new_keys)])[0]

    def append_to_each(self, additions: Sequence[Addition]) -> list[Head]:
        """Like `append`, for several logs in one batch, so that other writers wait far less."""
        found = db.session.scalars(self._owners, {"ids": [each.head.id for each in additions]})
        owners = {owner.id: owner for owner in found}
        new_rows: dict[KeyedMixin, Sequence[StoredAction]] = {}
        for head, rows, new_keys in additions:
            owner = owners.get(head.id)
            if owner is None or (owner.version, owner.at) != (head.version, head.at):
                raise WriteConflict
            owner.advance(rows[-1].version, rows[-1].at)
            for name, key in new_keys.items():
                setattr(owner, name, key)
            new_rows[owner] = rows
        return self._save(new_rows) if new_rows else []

    def lock(self, owner_id: int) -> Head | None:
        """Lock a table or a group until the transaction ends. Return its head, if it exists."""
        db.session.execute(select(self._model.id).filter_by(id=owner_id).with_for_update())
        return next(iter(self.heads([owner_id])), None)

    def delete(self, owner_id: int) -> None:
        """Delete a table or a group with its log. A group's tables are not deleted."""
        db.session.execute(delete(self._model).filter_by(id=owner_id))

    def _save(self, new_rows: Mapping[KeyedMixin, Sequence[StoredAction]]) -> list[Head]:
        db.session.flush()
        values = [
            {"owner_id": owner.id, **row._asdict()}
            for owner, rows in new_rows.items()
            for row in rows
        ]
        db.session.execute(self._insert, values)
        return [
            Head(owner.id, owner.key, owner.watch_key, owner.version, rows[-1].at)
            for owner, rows in new_rows.items()
        ]


table_store = LogStore(
    CardTable,
    TableLogRow,
    select_heads(CardTable)
    .add_columns(MemberRow.group_id, MemberRow.number, CardGroup.at)
    .outerjoin_from(CardTable, MemberRow)
    .outerjoin_from(MemberRow, CardGroup),
)
group_store = LogStore(CardGroup, GroupLogRow, select_heads(CardGroup))
