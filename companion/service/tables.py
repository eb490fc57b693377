"""Starting, reading, changing and deleting tables."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from companion.scoring.basics.errors import Refusal
from companion.scoring.formats import stored, stored_groups
from companion.scoring.formats.rows import Damaged
from companion.scoring.groups.decisions import check_group_change
from companion.scoring.groups.group import Group
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.log.actions import (
    Action,
    Change,
    Enter,
    PlayAgain,
    ReplaceLinks,
    Start,
    Undo,
)
from companion.scoring.log.book import Book
from companion.scoring.log.fold import Log
from companion.scoring.log.snapshot import MAX_REPLAYED
from companion.service.errors import NoSuchTable
from companion.service.logs import Logs, Request
from companion.service.opened import OpenedTable
from companion.storage import members
from companion.storage.errors import StorageError
from companion.storage.keys import new_key, new_keys
from companion.storage.log_store import Head, StoredAction, table_store
from companion.storage.transactions import writing


class Tables(Logs[OpenedTable, Action]):
    """The stored tables. A change to a table is one action."""

    store, not_found, cache_size, no_change = table_store, NoSuchTable, 100_000, Enter(())

    def __init__(self, announce: Callable[[int], None], group_by_id: Callable[[int], Group]):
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

    def next_table(self, table: OpenedTable) -> OpenedTable | None:
        """The table that Play again made from this one, unless it is gone or has new keys."""
        version = table.log.play_again_version
        action = table.log.at(version).last_event.action if version else None
        with suppress(NoSuchTable):
            if isinstance(action, PlayAgain):
                following = self.open(action.key)
                return following if table.can_write else replace(following, key=following.watch_key)
        return None

    def replace_links(self, table: OpenedTable) -> OpenedTable:
        """Give a table two new keys. The old keys stop working at once."""
        return self.act(table, None, lambda _: ReplaceLinks(table.key)).opened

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

    def _append(self, opened: OpenedTable, change: Action, request: Request | None) -> OpenedTable:
        now, group_id = time.time(), opened.head.group_id
        log = opened.log.apply(change, now)
        if isinstance(change, Change):
            log.book.check_limits()
        row = StoredAction(log.version, now, stored.dump(change))
        keys = new_keys() if isinstance(change, ReplaceLinks) else {}
        if group_id:
            scorecard = Scorecard.of(log.book)
            group_version = self._check_against_group(group_id, opened, log, scorecard)
            card_text = stored_groups.dump_scorecard(scorecard, log.version)
        with writing():
            if group_id:
                members.advance_group(group_id, now, group_version)
                members.set_scorecards({opened.head.id: card_text})
            head = table_store.append(opened.head, [request.mark(row) if request else row], **keys)
        if group_id:
            head = head._replace(group_at=now)
            self._announce(-group_id)
        return self._put_in_cache(OpenedTable(head.key, head, _with_books_built(log)))

    def _check_against_group(
        self, group_id: int, opened: OpenedTable, after: Log, scorecard: Scorecard
    ) -> int | None:
        """Check new names or a new coin against the group, and return the version that was used."""
        before = opened.log
        if (before.table.names, before.now.header.coin) == (after.table.names, scorecard.coin):
            return None
        group = self._group_by_id(group_id)
        check_group_change(group, group.with_scorecard(opened.head.number, scorecard))
        return group.version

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


def _with_books_built(log: Log) -> Log:
    """Build the books that the play screen reads, so that waiting requests do not each do so."""
    events = filter(None, (log.done.last, log.undone.last))
    try:
        _ = log.book, [(event.before.book, event.after.book) for event in events]
    except (Refusal, LookupError) as error:
        raise Damaged(log.version) from error
    return log
