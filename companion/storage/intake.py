"""Taking in the tables and groups of a copy's file.

A file changes only what it has a scoring key to. Where it cannot simply be added to what is here,
its version is kept beside that under new keys, so that neither is lost.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Table, select

from companion.storage.copies import (
    Copied,
    Fate,
    Origin,
    compare,
    copy_group,
    copy_table,
    first_difference,
    group_of,
    origin,
    origins,
    release_tables,
)
from companion.storage.copy_file import GroupCopy, TableCopy
from companion.storage.group_store import read_group_heads, read_group_log, read_members
from companion.storage.keys import new_key
from companion.storage.models import GROUP_LOG, GROUPS, LOG, TABLES
from companion.storage.store import Head, StoredAction, read_heads, read_log


class Facts(NamedTuple):
    """What was found by reading the log of a copy."""

    former_keys: Sequence[str]
    scorecard: str = ""


class Arrived(NamedTuple):
    """What became of one table or group of a file."""

    is_group: bool
    key: str
    fate: Fate
    is_new: bool
    other_key: str = ""
    """The key of the version that was here, if the file's is kept beside it."""
    was_dropped: bool = False
    """Whether its group here had deleted it."""


class _Twin(NamedTuple):
    """The same table or group, here."""

    id: int
    key: str
    watch_key: str
    may_change: bool = True


class Intake:
    """One file's transaction. The keys are those of whoever brings it."""

    def __init__(
        self, connection: Connection, keys: Collection[str], facts: Mapping[str, Facts]
    ) -> None:
        self._connection, self._facts = connection, facts
        # What the bearer has is also known by its first row, if only to say that it is here.
        self._bearers: dict[Origin, _Twin] = {}
        for log, read in ((LOG, read_heads), (GROUP_LOG, read_group_heads)):
            known = {head.id: head for head in read(connection) if head.key in keys}
            for first, owner in origins(connection, log).items() if known else ():
                if owner in known:
                    self._bearers[first] = _Twin(*known[owner][:3], may_change=False)

    def take_table(self, copy: TableCopy) -> Arrived:
        """Take in a table that is on its own."""
        twin, other = self._twin(TABLES, copy), ""
        while twin and (parting := _parting(read_log(self._connection, twin.id), copy.log, twin)):
            other, copy = other or twin.key, _forked(copy, parting)
            twin = self._find(TABLES, copy.key)
        copied, key = self._store(copy, twin)
        return Arrived(False, key, copied.fate, twin is None, other)

    def take_group(self, copy: GroupCopy) -> Iterator[Arrived]:
        """Take in a group, and then any of its tables that have been deleted here since."""
        cards = {number: self._facts[table.key].scorecard for number, table in copy.tables.items()}
        twin, other = self._twin(GROUPS, copy), ""
        while parting := self._group_parting(copy, twin):
            other = other or (twin.key if twin else "")
            tables = {number: _forked(table, parting) for number, table in copy.tables.items()}
            copy = GroupCopy(*_forked(copy, parting), tables)
            twin = self._find(GROUPS, copy.key)
        fate, twins = compare(self._group_log(twin), copy.log), self._table_twins(copy, twin)
        dropped = [n for n, table in twins.items() if not table and fate is Fate.CURRENT]
        members = [
            (number, cards[number], self._store(table, twins[number])[0])
            for number, table in copy.tables.items()
            if number not in dropped
        ]
        keys = self._keys(GROUPS, copy, twin, fate)
        if twin:
            release_tables(self._connection, twin.id, copy.log, copy.tables)
        head = Head(0, *keys, *copy.log[-1][:2])
        copy_group(self._connection, twin.id if twin else None, head, copy.log, members)
        has_news = any(copied.fate is Fate.RESTORED for _, _, copied in members)
        yield Arrived(True, keys[0], Fate.RESTORED if has_news else fate, twin is None, other)
        for number in dropped:
            yield self.take_table(copy.tables[number])._replace(was_dropped=True)

    def _group_parting(self, copy: GroupCopy, twin: _Twin | None) -> str:
        """Why a group's copy has to be kept beside it, if it has."""
        here = self._group_log(twin)
        if twin and (parting := _parting(here, copy.log, twin)):
            return parting
        for number, table in self._table_twins(copy, twin).items():
            if table is None:
                continue
            log = read_log(self._connection, table.id)
            if parting := _parting(log, copy.tables[number].log, table):
                return parting
            is_elsewhere = group_of(self._connection, table.id) not in (None, twin and twin.id)
            if is_elsewhere and len(copy.log) > len(here):
                return f"table {number} is in another group"
        return ""

    def _table_twins(self, copy: GroupCopy, twin: _Twin | None) -> dict[int, _Twin | None]:
        """The table here for each of a copy's. A group's key is as good as its tables'."""
        members = {
            member.number: _Twin(*member.head[:3], may_change=twin.may_change)
            for member in (read_members(self._connection, twin.id) if twin else ())
            if twin
        }
        return {
            n: members.get(n) or self._by_keys(TABLES, table) for n, table in copy.tables.items()
        }

    def _store(self, copy: TableCopy, twin: _Twin | None) -> tuple[Copied, str]:
        fate = compare(read_log(self._connection, twin.id) if twin else [], copy.log)
        keys = self._keys(TABLES, copy, twin, fate)
        return copy_table(self._connection, twin.id if twin else None, *keys, copy.log), keys[0]

    def _keys(
        self, relation: Table, copy: TableCopy | GroupCopy, twin: _Twin | None, fate: Fate
    ) -> tuple[str, str]:
        """The keys that it is to have here: a later copy's, unless they open something else."""
        keys = copy.key, copy.watch_key
        opened = select(relation.c.id).where(
            relation.c.key.in_(keys) | relation.c.watch_key.in_(keys)
        )
        if fate is Fate.RESTORED and {*self._connection.scalars(opened)} <= {twin and twin.id}:
            return keys
        return (twin.key, twin.watch_key) if twin else (new_key(), new_key())

    def _twin(self, relation: Table, copy: TableCopy | GroupCopy) -> _Twin | None:
        return self._by_keys(relation, copy) or self._bearers.get(origin(copy.log[0]))

    def _by_keys(self, relation: Table, copy: TableCopy | GroupCopy) -> _Twin | None:
        formers = self._facts.get(copy.key, Facts(())).former_keys
        found = (self._find(relation, key) for key in (copy.key, *formers[::-1]))
        return next(filter(None, found), None)

    def _find(self, relation: Table, key: str) -> _Twin | None:
        query = select(relation.c.id, relation.c.key, relation.c.watch_key).filter_by(key=key)
        row = self._connection.execute(query).first()
        return _Twin(*row) if row else None

    def _group_log(self, twin: _Twin | None) -> list[StoredAction]:
        return read_group_log(self._connection, twin.id) if twin else []


def _parting(here: Sequence[StoredAction], log: Sequence[StoredAction], twin: _Twin) -> str:
    """What keeps a copy from being added to its twin. It is the same for every later copy."""
    if row := first_difference(here, log):
        return ascii(row[:3])
    return "it has other links" if len(log) > len(here) and not twin.may_change else ""


def _forked(copy: TableCopy | GroupCopy, parting: str) -> TableCopy:
    key, watch_key = (new_key(f"{copy.key} {use} {parting}".encode()) for use in ("score", "watch"))
    return TableCopy(key, watch_key, copy.log)
