"""Starting, reading, changing and deleting tables."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce

from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.formats import stored, stored_groups
from companion.scoring.formats.rows import Damaged
from companion.scoring.groups.actions import GroupEvent
from companion.scoring.groups.decisions import check_group_change
from companion.scoring.groups.following import brings_payment, follow_table
from companion.scoring.groups.group import Group
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.log.actions import (
    Action,
    Change,
    Enter,
    Rename,
    ReplaceLinks,
    Start,
    Undo,
)
from companion.scoring.log.book import Book
from companion.scoring.log.fold import Log
from companion.scoring.log.snapshot import MAX_REPLAYED
from companion.service.errors import NoSuchTable, TooManyConflicts
from companion.service.logs import Logs, Request
from companion.service.opened import OpenedGroup, OpenedTable
from companion.storage import members
from companion.storage.errors import StorageError, WriteConflict
from companion.storage.keys import Successor, any_successor, new_key, next_keys
from companion.storage.log_store import Head, StoredAction, group_store, table_store
from companion.storage.transactions import writing


class Tables(Logs[OpenedTable, Action]):
    """The stored tables. A change to a table is one action."""

    store, not_found, cache_size, no_change = table_store, NoSuchTable, 100_000, Enter(())

    def __init__(self, announce: Callable[[int], None], group_by_id: Callable[[int], OpenedGroup]):
        super().__init__(announce)
        self._group_by_id = group_by_id

    def start(self, book: Book, once: bytes = b"") -> OpenedTable:
        """Store a new table with the book's header and entries.

        The table's key is made from the secret `once`, so that asking twice makes one table.
        """
        book.check_limits()
        start, now, key = Start(book.header, book.lines_from(0)), time.time(), new_key(once)
        try:
            with writing():
                head = table_store.create(
                    key, new_key(), [StoredAction(1, now, stored.dump(start))]
                )
        except StorageError:
            if table_store.find(key):
                return self.open(key)
            raise
        return self._put_in_cache(OpenedTable(key, head, Log.begin(start, now)))

    def replace_links(
        self, table: OpenedTable, successor: Successor = any_successor
    ) -> OpenedTable:
        """Give a table in no group two new keys. The old keys stop working at once."""
        for current in self.attempts(table):
            if current.is_in_group:
                raise Impossible("This game is now in a group. Look again.", code="in-a-group")
            keys = next_keys(current.head.key, current.watch_key, successor)
            with suppress(WriteConflict):
                after = self._append(current, ReplaceLinks(current.key), None, **keys)
                self._announce(after.channel)
                return after
        raise TooManyConflicts

    def delete(self, table: OpenedTable) -> bool:
        """Delete a table with its log, unless it is in a group. Return whether it was deleted."""
        table.require_scorer()
        with writing():
            head = table_store.lock(table.head.id)
            is_deleted = head is not None and head.key == table.key and not head.group_id
            if is_deleted:
                table_store.delete(table.head.id)
        self._announce(table.channel)
        return is_deleted

    def _read(self, head: Head, cached: OpenedTable | None) -> OpenedTable:
        log = cached.log if cached else None
        if log and log.version > head.version and log.at(head.version).last_event.at == head.at:
            return OpenedTable(head.key, head, log.at(head.version))  # A write has just landed.
        rows = self._rows_after(head, log.version, log.last_event.at) if log else None
        if rows is None:
            log, rows = None, table_store.log(head.id)
        if (log := reduce(fold, (r for r in rows if r.version <= head.version), log)) is None:
            raise NoSuchTable
        # If the log has lost its last row, this makes every write fail until a restore mends it.
        head = head._replace(version=log.version, at=log.last_event.at)
        return self._put_in_cache(OpenedTable(head.key, head, _with_books_built(log)))

    def _cached(self, owner_id: int) -> OpenedTable | None:
        """A log that has come to hold too many corrected books is read afresh, which frees them."""
        cached = super()._cached(owner_id)
        return None if cached and cached.log.now.replayed.lines > MAX_REPLAYED // 2 else cached

    def _weight(self, opened: OpenedTable) -> int:
        return opened.log.weight

    def _append(
        self, opened: OpenedTable, change: Action, request: Request | None, **keys: str
    ) -> OpenedTable:
        now, group_id = time.time(), opened.head.group_id
        log = opened.log.apply(change, now)
        if isinstance(change, Change):
            log.book.check_limits()
        row = StoredAction(log.version, now, stored.dump(change))
        if group_id:
            scorecard = Scorecard.of(log)
            group, group_rows = self._tell_group(group_id, opened, log, scorecard)
            card_text = stored_groups.dump_scorecard(scorecard, log.version)
        with writing():
            if group_id:
                if group and group_rows:
                    group_store.append(group, group_rows)
                else:
                    members.advance_group(group_id, now, group.version if group else None)
                members.set_scorecards({opened.head.id: card_text})
            head = table_store.append(opened.head, [request.mark(row) if request else row], **keys)
        if group_id:
            head = head._replace(group_at=now)
            self._announce(-group_id)
        return self._put_in_cache(OpenedTable(head.key, head, _with_books_built(log)))

    def _tell_group(
        self, group_id: int, opened: OpenedTable, after: Log, scorecard: Scorecard
    ) -> tuple[Head | None, list[StoredAction]]:
        """Check a change against the table's group. Returns the group's head, and rows for its log.

        Most changes concern neither people nor payments. The group is then not read at all.
        """
        before, event, number = opened.log, after.last_event, opened.head.number
        is_alike = (
            before.table.names == after.table.names and before.now.header.coin == scorecard.coin
        )
        is_rename = isinstance((event.subject or event).action, Rename)
        if is_alike and not (is_rename or brings_payment(scorecard, event)):
            return None, []
        opened_group = self._group_by_id(group_id)
        group, head = opened_group.group, opened_group.head
        if number not in group.scorecards:
            raise WriteConflict
        actions = enumerate(follow_table(group, number, scorecard, event), head.version + 1)
        events = [GroupEvent(version, event.at, action) for version, action in actions]
        cards = {**group.scorecards, number: scorecard}
        check_group_change(group, Group(head.version, [*group.events, *events], cards))
        return head, [StoredAction(e.version, e.at, stored_groups.dump(e.action)) for e in events]

    def _undo(self, opened: OpenedTable, version: int) -> Action | None:
        log = opened.log
        event = log.at(version).last_event
        if event is log.done.last:
            return Undo()
        return None if event.subject or event in reversed(log.done) else self.no_change

    def _is_undo(self, opened: OpenedTable, version: int) -> bool:
        return opened.log.at(version).last_event.subject is not None


def fold(log: Log | None, row: StoredAction) -> Log:
    """The log with one more stored row. Raises Damaged if the row does not fit there."""
    expected = log.version + 1 if log else 1
    if row.version != expected:
        raise Damaged(expected)
    action = stored.load(row.action, log.game if log else None, row.version)
    try:
        if isinstance(action, Start):
            return Log.begin(action, row.at)
        assert log
        return log.apply(action, row.at)
    except (Refusal, LookupError) as error:
        raise Damaged(row.version) from error


def replay(rows: Sequence[StoredAction]) -> Log:
    """The log that all of a table's rows make."""
    return reduce(fold, rows[1:], fold(None, rows[0]))


def _with_books_built(log: Log) -> Log:
    """Build the books that the play screen reads, so that waiting requests do not each do so."""
    events = filter(None, (log.done.last, log.undone.last))
    try:
        _ = log.book, [(event.before.book, event.after.book) for event in events]
    except (Refusal, LookupError) as error:
        raise Damaged(log.version) from error
    return log
