"""Importing the tables and groups of a `.companion` file.

Anyone can write such a file, so it may change a stored table or group only if it has the scoring
key. A copy that conflicts with what is stored is kept beside it, under new keys.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.storage import members
from companion.storage.keys import new_key
from companion.storage.log_store import Head, LogStore, StoredAction, group_store, table_store
from companion.storage.transfer.copy_file import CopyFile, LogCopy
from companion.storage.transfer.matching import HistoryMatcher, former_keys
from companion.storage.transfer.merge import (
    Incoming,
    MergeOutcome,
    compare,
    first_difference,
    merge,
)


class ImportedCopy(NamedTuple):
    """The result of importing one table or group."""

    is_group: bool
    key: str
    """Its scoring key in this database."""
    outcome: MergeOutcome
    is_new: bool
    other_key: str = ""
    """The key of the version that was already stored, if the copy was kept beside it."""
    was_deleted: bool = False
    """Whether this table had been deleted from its group here, and so is back on its own."""


class _Match(NamedTuple):
    """The stored table or group that a copy is a copy of, and whether the file may change it."""

    head: Head | None
    may_change: bool = True


class CopyImporter:
    """Imports one file. Use it inside `writing()`.

    `scorecards` are those of the groups' tables, by scoring key. `user_keys` are the scoring keys
    that the person who imports the file already has.
    """

    def __init__(
        self, file: CopyFile, scorecards: Mapping[str, str], user_keys: Collection[str]
    ) -> None:
        self._file, self._scorecards = file, scorecards
        self._former_keys = {copy.key: former_keys(copy.log) for copy in file.everything()}
        self._matchers = {
            store: HistoryMatcher(store, [head for head in store.heads() if head.key in user_keys])
            for store in (table_store, group_store)
        }

    def run(self) -> list[ImportedCopy]:
        """Import the groups, and then the tables that are on their own."""
        groups = [result for group in self._file.groups for result in self._import_group(group)]
        return groups + [self._import_table(table) for table in self._file.tables]

    def _import_table(self, original: LogCopy) -> ImportedCopy:
        copy, match, other_key = self._avoid_conflicts(table_store, original)
        tables, _ = merge([Incoming(copy, match.head)], [], replace_taken_keys=True)
        outcome, head, _ = tables[copy.key]
        return ImportedCopy(False, (head or copy).key, outcome, not match.head, other_key)

    def _import_group(self, original: LogCopy) -> Iterator[ImportedCopy]:
        """Import a group, and then any of its tables that have been deleted here since."""
        copy, match, other_key = self._avoid_conflicts(group_store, original)
        is_newer = compare(_stored_log(group_store, match), copy.log) is MergeOutcome.ADDED
        tables, places, deleted = [], [], []
        for number, (stored, _) in self._match_tables(copy, match).items():
            table = copy.tables[number]
            if stored or is_newer:
                tables.append(Incoming(table, stored))
                places.append((number, table.key, self._scorecards[original.tables[number].key]))
            else:
                deleted.append(table)
        group = Incoming(copy, match.head, places)
        by_table, by_group = merge(tables, [group], replace_taken_keys=True)
        outcome, head, _ = by_group[copy.key]
        if any(table.outcome is MergeOutcome.ADDED for table in by_table.values()):
            outcome = MergeOutcome.ADDED
        yield ImportedCopy(True, (head or copy).key, outcome, not match.head, other_key)
        for table in deleted:
            yield self._import_table(table)._replace(was_deleted=True)

    def _avoid_conflicts(self, store: LogStore, copy: LogCopy) -> tuple[LogCopy, _Match, str]:
        """Give a copy other keys until it conflicts with nothing that is stored.

        Returns that copy, its match, and the key of the first match that it conflicted with.
        """
        match, other_key = self._match_by_keys(store, copy), ""
        # A file from before the links were replaced may change nothing. But a user who has the new
        # links is told that the table or group is here already.
        if not match.head and (head := self._matchers[store].claim(copy)):
            match = _Match(head, may_change=False)
        while conflict := self._conflict(store, copy, match):
            other_key = other_key or (match.head.key if match.head else "")
            copy = _with_derived_keys(copy, conflict)
            match = _Match(_find_by_scoring_key(store, copy.key))
        return copy, match, other_key

    def _conflict(self, store: LogStore, copy: LogCopy, match: _Match) -> str:
        """Why a copy cannot be merged into its match, or "" if it can.

        Keys are derived from this text, so never reword it. Every later copy of the same table or
        group must get the same keys, or it would be stored once more.
        """
        log = _stored_log(store, match)
        if row := first_difference(log, copy.log):
            return ascii(row[:3])
        is_newer = len(copy.log) > len(log)
        if is_newer and not match.may_change:
            return "it has other links"
        for number, table in self._match_tables(copy, match).items():
            if conflict := self._conflict(table_store, copy.tables[number], table):
                return conflict
            group_id = members.group_of(table.head.id) if table.head and is_newer else None
            if group_id and not (match.head and match.head.id == group_id):
                return f"table {number} is in another group"
        return ""

    def _match_tables(self, copy: LogCopy, group: _Match) -> dict[int, _Match]:
        """Find the stored table for each table of a copied group, by its number or else its keys.

        A file that may change the group may also change the tables that are found by number.
        """
        stored = members.of_group(group.head.id) if group.head and copy.tables else []
        by_number = {member.number: _Match(member.head, group.may_change) for member in stored}
        return {
            number: by_number.get(number) or self._match_by_keys(table_store, table)
            for number, table in copy.tables.items()
        }

    def _match_by_keys(self, store: LogStore, copy: LogCopy) -> _Match:
        """Match a copy by its scoring key, or else by a scoring key that it used to have."""
        keys = (copy.key, *self._former_keys.get(copy.key, ()))
        return _Match(next(filter(None, (_find_by_scoring_key(store, key) for key in keys)), None))


def _find_by_scoring_key(store: LogStore, key: str) -> Head | None:
    """Like `store.find`, but not by a watching key, which gives no right to change anything."""
    head = store.find(key)
    return head if head and head.key == key else None


def _stored_log(store: LogStore, match: _Match) -> Sequence[StoredAction]:
    return store.log(match.head.id) if match.head else []


def _with_derived_keys(copy: LogCopy, conflict: str) -> LogCopy:
    """The copy and its tables under new keys, which depend only on the old key and the conflict."""
    key, watch_key = (
        new_key(f"{copy.key} {use} {conflict}".encode()) for use in ("score", "watch")
    )
    tables = {number: _with_derived_keys(table, conflict) for number, table in copy.tables.items()}
    return LogCopy(key, watch_key, copy.log, tables)
