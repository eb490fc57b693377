"""Taking in the tables and groups of a copy's file.

A file changes only what it has a scoring key to. Where it cannot simply be added to what is here,
its version is kept beside that under new keys, so that neither is lost.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.storage import members
from companion.storage.keys import new_key
from companion.storage.log_store import LogStore, StoredAction, group_store, table_store
from companion.storage.transfer.copy_file import GroupCopy, TableCopy
from companion.storage.transfer.matching import Twins
from companion.storage.transfer.merge import (
    Copied,
    MergeOutcome,
    are_keys_free,
    compare,
    copy_group,
    copy_table,
    first_difference,
    release_tables,
)


class Facts(NamedTuple):
    """What was found by reading the log of a copy."""

    former_keys: Sequence[str]
    """Newest first."""
    scorecard: str = ""


class ImportedCopy(NamedTuple):
    """What became of one table or group of a file."""

    is_group: bool
    key: str
    outcome: MergeOutcome
    is_new: bool
    other_key: str = ""
    """The key of the version that was here, if the file's is kept beside it."""
    was_deleted: bool = False
    """Whether its group here had deleted it."""


class _Twin(NamedTuple):
    """The same table or group, here."""

    id: int
    key: str
    watch_key: str
    may_change: bool = True


class Intake:
    """Takes in one file, inside `writing()`. The keys are those of whoever brings it."""

    def __init__(self, keys: Collection[str], facts: Mapping[str, Facts]) -> None:
        self._facts = facts
        # A file with replaced links may change nothing, but its bearer is told that it is here.
        self._bearers = {
            store: Twins(store, (head for head in store.heads() if head.key in keys))
            for store in (table_store, group_store)
        }

    def take_table(self, copy: TableCopy) -> ImportedCopy:
        """Take in a table that is on its own."""
        twin, other = self._twin(table_store, copy), ""
        while twin and (parting := _parting(table_store.log(twin.id), copy.log, twin)):
            other, copy = other or twin.key, _forked(copy, parting)
            twin = _find(table_store, copy.key)
        copied, key = self._store(copy, twin)
        return ImportedCopy(False, key, copied.outcome, twin is None, other)

    def take_group(self, copy: GroupCopy) -> Iterator[ImportedCopy]:
        """Take in a group, and then any of its tables that have been deleted here since."""
        cards = {number: self._facts[table.key].scorecard for number, table in copy.tables.items()}
        twin, other = self._twin(group_store, copy), ""
        while parting := self._group_parting(copy, twin):
            other = other or (twin.key if twin else "")
            tables = {number: _forked(table, parting) for number, table in copy.tables.items()}
            copy = GroupCopy(*_forked(copy, parting), tables)
            twin = _find(group_store, copy.key)
        outcome, twins = compare(_group_log(twin), copy.log), self._table_twins(copy, twin)
        dropped = [
            n for n, table in twins.items() if not table and outcome is MergeOutcome.UP_TO_DATE
        ]
        tables_here = [
            (number, cards[number], self._store(table, twins[number])[0])
            for number, table in copy.tables.items()
            if number not in dropped
        ]
        keys = _keys(group_store, copy, twin, outcome)
        if twin:
            release_tables(twin.id, copy.log, copy.tables)
        copy_group(twin.id if twin else None, TableCopy(*keys, copy.log), tables_here)
        has_news = any(copied.outcome is MergeOutcome.ADDED for _, _, copied in tables_here)
        yield ImportedCopy(
            True, keys[0], MergeOutcome.ADDED if has_news else outcome, twin is None, other
        )
        for number in dropped:
            yield self.take_table(copy.tables[number])._replace(was_deleted=True)

    def _group_parting(self, copy: GroupCopy, twin: _Twin | None) -> str:
        """Why a group's copy has to be kept beside it, if it has."""
        here = _group_log(twin)
        if twin and (parting := _parting(here, copy.log, twin)):
            return parting
        for number, table in self._table_twins(copy, twin).items():
            if table is None:
                continue
            log = table_store.log(table.id)
            if parting := _parting(log, copy.tables[number].log, table):
                return parting
            is_elsewhere = members.group_of(table.id) not in (None, twin and twin.id)
            if is_elsewhere and len(copy.log) > len(here):
                return f"table {number} is in another group"
        return ""

    def _table_twins(self, copy: GroupCopy, twin: _Twin | None) -> dict[int, _Twin | None]:
        """The table here for each of a copy's. A group's key is as good as its tables'."""
        by_number = {
            member.number: _Twin(*member.head[:3], may_change=twin.may_change)
            for member in (members.of_group(twin.id) if twin else ())
            if twin
        }
        return {
            n: by_number.get(n) or self._by_keys(table_store, table)
            for n, table in copy.tables.items()
        }

    def _store(self, copy: TableCopy, twin: _Twin | None) -> tuple[Copied, str]:
        outcome = compare(table_store.log(twin.id) if twin else [], copy.log)
        keys = _keys(table_store, copy, twin, outcome)
        return copy_table(twin.id if twin else None, TableCopy(*keys, copy.log)), keys[0]

    def _twin(self, store: LogStore, copy: TableCopy | GroupCopy) -> _Twin | None:
        if twin := self._by_keys(store, copy):
            return twin
        head = self._bearers[store].claim(copy)
        return _Twin(*head[:3], may_change=False) if head else None

    def _by_keys(self, store: LogStore, copy: TableCopy | GroupCopy) -> _Twin | None:
        formers = self._facts.get(copy.key, Facts(())).former_keys
        return next(filter(None, (_find(store, key) for key in (copy.key, *formers))), None)


def _keys(
    store: LogStore, copy: TableCopy | GroupCopy, twin: _Twin | None, outcome: MergeOutcome
) -> tuple[str, str]:
    """The keys that it is to have here: a later copy's, unless they open something else."""
    if outcome is MergeOutcome.ADDED and are_keys_free(store, copy, twin.id if twin else None):
        return copy.key, copy.watch_key
    return (twin.key, twin.watch_key) if twin else (new_key(), new_key())


def _find(store: LogStore, key: str) -> _Twin | None:
    """What has this scoring key. A key for watching gives no right to change anything."""
    head = store.find(key)
    return _Twin(*head[:3]) if head and head.key == key else None


def _group_log(twin: _Twin | None) -> list[StoredAction]:
    return group_store.log(twin.id) if twin else []


def _parting(here: Sequence[StoredAction], log: Sequence[StoredAction], twin: _Twin) -> str:
    """What keeps a copy from being added to its twin. It is the same for every later copy."""
    if row := first_difference(here, log):
        return ascii(row[:3])
    return "it has other links" if len(log) > len(here) and not twin.may_change else ""


def _forked(copy: TableCopy | GroupCopy, parting: str) -> TableCopy:
    key, watch_key = (new_key(f"{copy.key} {use} {parting}".encode()) for use in ("score", "watch"))
    return TableCopy(key, watch_key, copy.log)
