"""Importing the tables and groups of a `.companion` file.

Anyone can write such a file, so it may change a stored table or group only if it has the scoring
key. If the file and the stored one each have something that the other lacks, the caller decides.
"""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from companion.storage import members
from companion.storage.keys import new_key
from companion.storage.log_store import Head, LogStore, StoredAction, group_store, table_store
from companion.storage.transfer.clashes import COPY_MARK, Clash, Keep, Match, Pairing
from companion.storage.transfer.copy_file import CopyFile, LogCopy
from companion.storage.transfer.matching import HistoryMatcher, former_keys
from companion.storage.transfer.merge import Incoming, MergeOutcome, compare, merge


class ImportedCopy(NamedTuple):
    """The result of importing one table or group."""

    is_group: bool
    key: str
    """Its scoring key in this database."""
    outcome: MergeOutcome
    is_new: bool
    kept: Keep | None = None
    """What was kept, if it clashed with what was stored."""
    other_key: str = ""
    """The key of the version that was already stored, if the copy was kept beside it."""
    was_deleted: bool = False
    """Whether this table had been deleted from its group here, and so is back on its own."""


class _Settled(NamedTuple):
    """A copy that clashes with nothing any more. `kept` and `other_key` are as in ImportedCopy."""

    copy: LogCopy
    match: Match
    tables: Mapping[int, Match]
    kept: Keep | None
    other_key: str
    replaced: Head | None = None
    """What was stored, if it has been deleted to make way for the copy."""


class CopyImporter:
    """Imports one file. Use it inside `writing()`."""

    def __init__(
        self,
        file: CopyFile,
        scorecards: Mapping[str, str],
        user_keys: Collection[str],
        decide: Callable[[Clash], Keep],
        rename: Callable[[LogCopy, bool], str],
    ) -> None:
        """`scorecards` are those of the groups' tables, by scoring key.

        `user_keys` are the scoring keys that the person who imports the file already has. `rename`
        is given a copy and whether it is a group, and returns the action that names it as a copy.
        """
        self._file, self._scorecards, self._decide, self._rename = file, scorecards, decide, rename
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
        copy, (head, _), _, kept, other_key, _ = self._settle(table_store, original)
        if head and kept is Keep.STORED:
            return ImportedCopy(False, head.key, MergeOutcome.DIVERGED, False, kept)
        tables, _ = merge([Incoming(copy, head)], [], replace_taken_keys=True)
        outcome, after, _ = tables[copy.key]
        return ImportedCopy(False, (after or copy).key, outcome, not head, kept, other_key)

    def _import_group(self, original: LogCopy) -> Iterator[ImportedCopy]:
        """Import a group, and then any of its tables that have been deleted here since."""
        copy, (head, _), matches, kept, other_key, replaced = self._settle(group_store, original)
        if head and kept is Keep.STORED:
            yield ImportedCopy(True, head.key, MergeOutcome.DIVERGED, False, kept)
            return
        is_newer = compare(group_store.log(head.id) if head else [], copy.log) is MergeOutcome.ADDED
        tables, places, deleted = [], [], []
        for number, table in copy.tables.items():
            stored = matches[number].head if number in matches else None
            if stored or is_newer:
                tables.append(Incoming(table, stored))
                places.append((number, table.key, self._scorecards[original.tables[number].key]))
            else:
                deleted.append(table)
        by_table, by_group = merge(tables, [Incoming(copy, head, places)], replace_taken_keys=True)
        outcome, after, _ = by_group[copy.key]
        if after and replaced:
            members.catch_up_group(after.id, replaced.version + 1, time.time())
        if any(table.outcome is MergeOutcome.ADDED for table in by_table.values()):
            outcome = MergeOutcome.ADDED
        yield ImportedCopy(True, (after or copy).key, outcome, not head, kept, other_key)
        for table in deleted:
            yield self._import_table(table)._replace(was_deleted=True)

    def _settle(self, store: LogStore, copy: LogCopy) -> _Settled:
        """Find what is stored for a copy, and deal with any clash between the two.

        A copy that is kept beside the stored one gets other keys. A later copy of the same table
        or group gets those keys again, so it brings that one up to date, and nobody is asked.
        """
        match, kept, other_key = self._match_by_keys(store, copy), None, ""
        # A file from before the links were replaced may change nothing. But a user who has the new
        # links is told that the table or group is here already.
        if not match.head and (head := self._matchers[store].claim(copy)):
            match = Match(head, may_change=False)
        while (pairing := self._pair(store, copy, match)).has_clash:
            reasons = pairing.reasons()
            stored = (
                r for r in reasons if _find_by_scoring_key(store, _derived(copy.key, "score", r))
            )
            earlier = next(stored, None)
            if match.head and not (kept or earlier):
                cards = {n: self._scorecards[table.key] for n, table in copy.tables.items()}
                if (kept := self._decide(pairing.clash(cards))) is not Keep.BOTH:
                    break
            kept, other_key = Keep.BOTH, other_key or (match.head.key if match.head else "")
            copy = _with_derived_keys(copy, earlier or reasons[0])
            match = Match(_find_by_scoring_key(store, copy.key))
        if kept is not Keep.COPY and not pairing.outgrows_mark:
            if other_key and not match.head:
                copy = self._marked(store, copy)
            return _Settled(copy, pairing.match, pairing.tables, kept, other_key)
        _delete(store, pairing.match)
        copy = self._marked(store, copy) if pairing.is_marked else copy
        return _Settled(
            copy,
            Match(None),
            self._match_tables(copy, Match(None)),
            kept,
            other_key,
            pairing.match.head,
        )

    def _pair(self, store: LogStore, copy: LogCopy, match: Match) -> Pairing:
        """Lock what is stored, so that it stays as it was compared."""
        if match.head and not match.head.group_id:
            match = match._replace(head=store.lock(match.head.id))
        return Pairing(store, copy, match, self._match_tables(copy, match))

    def _marked(self, store: LogStore, copy: LogCopy) -> LogCopy:
        action = self._rename(copy, store is group_store)
        mark = StoredAction(copy.log[-1].version + 1, time.time(), action, COPY_MARK, COPY_MARK)
        return copy._replace(log=[*copy.log, mark])

    def _match_tables(self, copy: LogCopy, group: Match) -> dict[int, Match]:
        """Find the stored table for each table of a copied group, by its number or else its keys.

        A file that may change the group may also change the tables that are found by number.
        """
        stored = members.of_group(group.head.id) if group.head and copy.tables else []
        by_number = {member.number: Match(member.head, group.may_change) for member in stored}
        return {
            number: by_number.get(number) or self._match_by_keys(table_store, table)
            for number, table in copy.tables.items()
        }

    def _match_by_keys(self, store: LogStore, copy: LogCopy) -> Match:
        """Match a copy by its scoring key, or else by a scoring key that it used to have."""
        keys = (copy.key, *self._former_keys.get(copy.key, ()))
        return Match(next(filter(None, (_find_by_scoring_key(store, key) for key in keys)), None))


def _find_by_scoring_key(store: LogStore, key: str) -> Head | None:
    """Like `store.find`, but not by a watching key, which gives no right to change anything."""
    head = store.find(key)
    return head if head and head.key == key else None


def _delete(store: LogStore, match: Match) -> None:
    if match.head:
        for member in members.of_group(match.head.id) if store is group_store else ():
            table_store.delete(member.head.id)
        store.delete(match.head.id)


def _derived(key: str, use: str, reason: str) -> str:
    return new_key(f"{key} {use} {reason}".encode())


def _with_derived_keys(copy: LogCopy, reason: str) -> LogCopy:
    """The copy and its tables under new keys, which depend only on the old key and the reason."""
    key, watch_key = (_derived(copy.key, use, reason) for use in ("score", "watch"))
    tables = {number: _with_derived_keys(table, reason) for number, table in copy.tables.items()}
    return LogCopy(key, watch_key, copy.log, tables)
