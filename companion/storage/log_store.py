"""Reading and writing logs. Tables and groups are stored alike, so one class serves both."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, delete, insert, select

from companion.storage.db import db
from companion.storage.errors import WriteConflict
from companion.storage.keys import could_be_key
from companion.storage.models import CardGroup, CardTable, GroupLogRow, Keyed, Member, TableLogRow
from companion.storage.transactions import reading


class Head(NamedTuple):
    """What the database knows of a table or a group without reading its log."""

    id: int
    key: str
    watch_key: str
    version: int
    at: float
    """The time of its last change, which tells this history from any other."""
    group_id: int | None = None
    """The group that a table is in. Only `find`, `heads` and `lock` fill in these three fields."""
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
    """Rows for the end of one log."""

    head: Head
    """The table or group as it was when the rows were decided on."""
    rows: Sequence[StoredAction]
    new_keys: Mapping[str, str]
    """A new `key` and `watch_key` for it, or nothing."""


def select_heads(model: type[Keyed]) -> Select[*tuple[Any, ...]]:
    """A query for the fields of `Head` that tables and groups both have."""
    return select(model.id, model.key, model.watch_key, model.version, model.at)


class LogStore:
    """The tables, or the groups, of the current app's database.

    A method that writes is called inside `writing()`, and has sent its SQL when it returns. So
    rows are locked in the order of the calls, and a caller locks a group before its tables.
    """

    def __init__(
        self,
        model: type[Keyed],
        row_model: type[TableLogRow | GroupLogRow],
        heads: Select[*tuple[Any, ...]],
    ) -> None:
        self._model, self._row_model, self._heads = model, row_model, heads.order_by(model.id)
        # These are built once, since they run for every tap and every watcher.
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
        """The table or group that has this key, for scoring or for watching."""
        if not could_be_key(key):
            return None
        with reading():
            found = db.session.execute(self._by_key, {"key": key}).first()
        return Head(*found) if found else None

    def heads(self, ids: Collection[int] | None = None) -> list[Head]:
        """Those with these ids that still exist, or else all of them, oldest first."""
        query = self._heads if ids is None else self._heads.where(self._model.id.in_(ids))
        with reading():
            return [Head(*found) for found in db.session.execute(query)]

    def log(self, owner_id: int, since: int = 0) -> list[StoredAction]:
        """The rows of a log that come after a version, in order."""
        with reading():
            rows = db.session.execute(self._since, {"id": owner_id, "since": since}).all()
        return list(map(StoredAction._make, rows))

    def find_request(self, owner_id: int, request: str) -> StoredAction | None:
        """The row that a request made in a log, if it has been stored."""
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
        owner.move_on(log[-1].version, log[-1].at)
        db.session.add(owner)
        return self._save({owner: log})[0]

    def append(self, head: Head, rows: Sequence[StoredAction], **new_keys: str) -> Head:
        """Add rows to a log, and perhaps give it a new `key` and `watch_key`.

        Raises WriteConflict if the table or group is no longer as `head` says.
        """
        return self.append_to_each([Addition(head, rows, new_keys)])[0]

    def append_to_each(self, additions: Sequence[Addition]) -> list[Head]:
        """Append to several logs at once, which keeps other writers waiting for far less time."""
        found = db.session.scalars(self._owners, {"ids": [each.head.id for each in additions]})
        owners = {owner.id: owner for owner in found}
        new_rows: dict[Keyed, Sequence[StoredAction]] = {}
        for head, rows, new_keys in additions:
            owner = owners.get(head.id)
            if owner is None or (owner.version, owner.at) != (head.version, head.at):
                raise WriteConflict
            owner.move_on(rows[-1].version, rows[-1].at)
            for name, key in new_keys.items():
                setattr(owner, name, key)
            new_rows[owner] = rows
        return self._save(new_rows) if new_rows else []

    def lock(self, owner_id: int) -> Head | None:
        """Keep other writers out until the transaction ends, and give the head as it then is."""
        db.session.execute(select(self._model.id).filter_by(id=owner_id).with_for_update())
        return next(iter(self.heads([owner_id])), None)

    def delete(self, owner_id: int) -> None:
        """Delete a table or a group with its log. The tables of a group are left."""
        db.session.execute(delete(self._model).filter_by(id=owner_id))

    def _save(self, new_rows: Mapping[Keyed, Sequence[StoredAction]]) -> list[Head]:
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
    .add_columns(Member.group_id, Member.number, CardGroup.at)
    .outerjoin_from(CardTable, Member)
    .outerjoin_from(Member, CardGroup),
)
group_store = LogStore(CardGroup, GroupLogRow, select_heads(CardGroup))
