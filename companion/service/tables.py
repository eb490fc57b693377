"""Starting, opening, changing and deleting tables."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from companion.scoring.formats import stored, stored_groups
from companion.scoring.formats.rows import Unloadable
from companion.scoring.groups.decisions import check_group_change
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
from companion.service.cache import LogCache
from companion.service.group_cache import GroupCache
from companion.service.keys import NoSuchTable
from companion.service.links import Link, Membership, Unopened
from companion.service.requests import Conflict, Request, digest, retry_on_conflict
from companion.storage import members
from companion.storage.errors import StorageError
from companion.storage.keys import new_key
from companion.storage.log_store import Head, StoredAction, group_store, table_store
from companion.storage.transactions import writing

Decision = Callable[[Log], Action]
"""Works out the action that a request means at a table, or raises a Refusal."""


class Receipt(NamedTuple):
    """What came of a request to change a table."""

    link: Link
    version: int
    """The version that the request made, which the table may since have passed."""


class _GroupUpdate(NamedTuple):
    """What a table's new row means for its group."""

    group_id: int
    scorecard: str
    checked_at: int | None
    """The group's version, if the row was checked against the group."""


class Service:
    """Starts, opens, changes and deletes stored tables, and keeps their folded logs at hand.

    Its methods use the database of the current app, so each app has a service of its own.
    """

    def __init__(self) -> None:
        self.on_change: Callable[[int], None] = lambda channel: None
        """Told of each change by its channel: a table's id, or the negative of a group's."""
        self._logs = LogCache()
        self.groups = GroupCache(self._logs)

    def versions(self, channels: Collection[int]) -> dict[int, int]:
        """The present version of each of these tables and groups that still exists."""
        group_ids = [-channel for channel in channels if channel < 0]
        groups = group_store.heads(group_ids) if group_ids else []
        tables = {head.id: head.version for head in table_store.heads(channels)}
        return tables | {-head.id: head.version for head in groups}

    def start(self, book: Book, once: bytes = b"") -> Link:
        """Store a new table with this header, and with the book's entries if it has any.

        `once` is a secret from which its key is made, so that asking twice makes one table.
        """
        book.check_limits()
        start, now = Start(book.header, book.lines_from(0)), time.time()
        log = Log.begin(start, now)
        key, first = new_key(once), StoredAction(1, now, stored.dump(start))
        try:
            with writing():
                head = table_store.create(key, new_key(), [first])
        except StorageError:
            if table_store.find(key):
                return self.open(key)
            raise
        return Link(head.key, head.watch_key, head.id, self._logs.keep(head.id, log))

    def open(self, key: str) -> Link:
        """Open a table by either of its keys."""
        if (head := table_store.find(key)) is None:
            raise NoSuchTable
        return self._link(head, key)

    def open_all(self, heads: Iterable[Head] | None = None) -> Iterator[Link | Unopened]:
        """Open these tables, or else every one from the oldest, by their scoring keys."""
        for head in table_store.heads() if heads is None else heads:
            try:
                yield self._link(head, head.key)
            except (Unloadable, NoSuchTable) as failure:
                yield Unopened(head.key, failure)

    def act(self, link: Link, request: Request, decide: Decision) -> Receipt:
        """Store what `decide` makes of the table, unless this request is already in its log."""
        link.require_scorer()
        request_id, content = digest(request.id), digest(request.content)

        def attempt(link: Link) -> Receipt:
            if earlier := table_store.find_request(link.table_id, request_id):
                if earlier.content != content:
                    raise Conflict("That id was already used for something else. Pick a new id.")
                return Receipt(self.open(link.key), earlier.version)
            request.require_version(link.log.version, "table")
            log = self._append(link, decide(link.log), request_id, content)
            return Receipt(replace(link, log=log), log.version)

        return retry_on_conflict(attempt, link, lambda: self.open(link.key))

    def withdraw(self, link: Link, request_id: str) -> Receipt:
        """See that a request does not stand: undo it, or spend its id in case it is on its way."""
        with suppress(Conflict):  # The id has been used for the request itself.
            return self.act(link, Request(request_id, None, ""), lambda _: Enter(()))
        earlier = table_store.find_request(link.table_id, digest(request_id))
        if earlier is None:
            raise NoSuchTable

        def undo(log: Log) -> Action:
            event = log.at(earlier.version).last_event
            if event is log.done.last:
                return Undo()
            if event.subject or event in reversed(log.done):
                raise Conflict(
                    "It had reached the table already, and can no longer simply be undone. Look at"
                    " the history, and correct it."
                )
            return Enter(())

        return self.act(self.open(link.key), Request(f"{request_id} undone", None, ""), undo)

    def next_table(self, link: Link) -> Link | None:
        """The table that followed this one, by the same kind of key, if that still opens it."""
        action = (
            link.log.at(link.log.play_again_version).last_event.action
            if link.log.play_again_version
            else None
        )
        with suppress(NoSuchTable):
            if isinstance(action, PlayAgain):
                following = self.open(action.key)
                return following if link.can_write else replace(following, key=following.watch_key)
        return None

    def replace_links(self, link: Link) -> Link:
        """Give a table two new keys. The old ones stop working at once."""
        link.require_scorer()
        key, watch_key = new_key(), new_key()
        log = retry_on_conflict(
            lambda link: self._append(link, ReplaceLinks(link.key), key=key, watch_key=watch_key),
            link,
            lambda: self.open(link.key),
        )
        return replace(link, key=key, watch_key=watch_key, log=log)

    def delete(self, link: Link) -> bool:
        """Delete a table with its whole log, and say whether it went. One in a group stays."""
        link.require_scorer()
        with writing():
            head = table_store.lock(link.table_id)
            is_deleted = head is not None and head.key == link.key and not head.group_id
            if is_deleted:
                table_store.delete(link.table_id)
        self._logs.forget(link.table_id)
        self.on_change(link.table_id)
        return is_deleted

    def _link(self, head: Head, key: str) -> Link:
        # Joining or leaving a group adds a row, so the log must be no newer than the head.
        log = self._logs.load(head).at(head.version)
        member = Membership(head.group_id, head.number, head.group_at) if head.group_id else None
        return Link(key, head.watch_key, head.id, log, member)

    def _append(
        self,
        link: Link,
        action: Action,
        request_id: str | None = None,
        content: str | None = None,
        **new_keys: str,
    ) -> Log:
        """Store one more action. Raises WriteConflict if another writer got there first."""
        now = time.time()
        log = link.log.apply(action, now)
        if isinstance(action, Change):
            log.book.check_limits()
        row = StoredAction(log.version, now, stored.dump(action), request_id, content)
        change = self._for_group(link.member, link.log, log) if link.member else None
        with writing():
            if change:
                members.advance_group(change.group_id, now, change.checked_at)
                members.set_scorecards({link.table_id: change.scorecard})
            table_store.append(link.head, [row], **new_keys)
        self._logs.keep(link.table_id, log)
        self.on_change(link.table_id)
        if change:
            self.on_change(-change.group_id)
        return log

    def _for_group(self, member: Membership, before: Log, after: Log) -> _GroupUpdate:
        """Check a table's change against its group, if it is one that the group could refuse."""
        card, version = Scorecard.of(after.book), None
        if (before.table.names, before.now.header.coin) != (after.table.names, card.coin):
            group = self.groups.by_id(member.group_id).group
            check_group_change(group, group.with_scorecard(member.number, card))
            version = group.version
        return _GroupUpdate(
            member.group_id, stored_groups.dump_scorecard(card, after.version), version
        )
