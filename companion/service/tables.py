"""Starting, opening, changing and deleting tables."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Self

from companion.config import Config
from companion.scoring.formats import stored, stored_groups
from companion.scoring.formats.rows import Unloadable
from companion.scoring.groups.decisions import check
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
from companion.service.requests import Conflict, Request, digest, until_first
from companion.storage.errors import StorageError
from companion.storage.group_store import GroupStore
from companion.storage.keys import could_be_key, new_key
from companion.storage.schema import open_for_reading, open_for_writing
from companion.storage.store import Head, Stir, Store, StoredAction

Decision = Callable[[Log], Action]
"""Works out the action that a request means at a table, or raises a Refusal."""


class Receipt(NamedTuple):
    """What came of a request to change a table."""

    link: Link
    version: int
    """The version that the request made, which the table may since have passed."""


class Service:
    """Starts, opens, changes and deletes stored tables, and keeps their folded logs at hand."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.on_change: Callable[[int], None] = lambda channel: None
        """Told of each change by its channel: a table's id, or the negative of a group's."""
        self._logs = LogCache(store)
        self.group_store = GroupStore(store.database)
        self.groups = GroupCache(self.group_store, self._logs)

    @classmethod
    def connect(cls, config: Config, only_reads: bool = False) -> Self:
        """Open the configured database, and bring it up to date."""
        return cls(Store((open_for_reading if only_reads else open_for_writing)(config)))

    def close(self) -> None:
        """Let go of the database."""
        self.store.database.close()

    def versions(self, channels: Collection[int]) -> dict[int, int]:
        """The present version of each of these tables and groups that still exists."""
        group_ids = [-channel for channel in channels if channel < 0]
        groups = self.group_store.heads(group_ids) if group_ids else []
        return self.store.versions(channels) | {-head.id: head.version for head in groups}

    def start(self, book: Book, once: bytes = b"") -> Link:
        """Store a new table with this header, and with the book's entries if it has any.

        `once` is a secret from which its key is made, so that asking twice makes one table.
        """
        book.check_limits()
        start, now = Start(book.header, book.lines_from(0)), time.time()
        log = Log.begin(start, now)
        key = new_key(once)
        try:
            head = self.store.create(key, new_key(), StoredAction(1, now, stored.dump(start)))
        except StorageError:
            if self.store.find(key):
                return self.open(key)
            raise
        return Link(head.key, head.watch_key, head.id, self._logs.keep(head.id, log))

    def open(self, key: str) -> Link:
        """Open a table by either of its keys."""
        head = self.store.find(key) if could_be_key(key) else None
        if head is None:
            raise NoSuchTable
        return self._link(head, key)

    def open_all(self, heads: Iterable[Head] | None = None) -> Iterator[Link | Unopened]:
        """Open these tables, or else every one from the oldest, by their scoring keys."""
        for head in self.store.heads() if heads is None else heads:
            try:
                yield self._link(head, head.key)
            except (Unloadable, NoSuchTable) as failure:
                yield Unopened(head.key, failure)

    def act(self, link: Link, request: Request, decide: Decision) -> Receipt:
        """Store what `decide` makes of the table, unless this request is already in its log."""
        link.require_scorer()
        request_id, content = digest(request.id), digest(request.content)

        def attempt(link: Link) -> Receipt | None:
            if earlier := self.store.find_request(link.table_id, request_id):
                if earlier.content != content:
                    raise Conflict("That id was already used for something else. Pick a new id.")
                return Receipt(self.open(link.key), earlier.version)
            request.require_version(link.log.version, "table")
            log = self._append(link, decide(link.log), request_id, content)
            return Receipt(replace(link, log=log), log.version) if log else None

        return until_first(attempt, link, lambda: self.open(link.key))

    def withdraw(self, link: Link, request_id: str) -> Receipt:
        """See that a request does not stand: undo it, or spend its id in case it is on its way."""
        with suppress(Conflict):  # The id has been used for the request itself.
            return self.act(link, Request(request_id, None, ""), lambda _: Enter(()))
        earlier = self.store.find_request(link.table_id, digest(request_id))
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
        action = link.log.at(link.log.went_on).last_event.action if link.log.went_on else None
        with suppress(NoSuchTable):
            if isinstance(action, PlayAgain):
                following = self.open(action.key)
                return following if link.can_write else replace(following, key=following.watch_key)
        return None

    def replace_links(self, link: Link) -> Link:
        """Give a table two new keys. The old ones stop working at once."""
        link.require_scorer()
        key, watch_key = new_key(), new_key()
        log = until_first(
            lambda link: self._append(link, ReplaceLinks(link.key), key=key, watch_key=watch_key),
            link,
            lambda: self.open(link.key),
        )
        return replace(link, key=key, watch_key=watch_key, log=log)

    def delete(self, link: Link) -> bool:
        """Delete a table with its whole log, unless it is in a group."""
        link.require_scorer()
        is_deleted = self.store.delete(link.key)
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
    ) -> Log | None:
        """Store one more action. Returns None if another writer got there first."""
        now = time.time()
        log = link.log.apply(action, now)
        if isinstance(action, Change):
            log.book.check_limits()
        row = StoredAction(log.version, now, stored.dump(action), request_id, content)
        stir = self._stir(link.member, link.log, log) if link.member else None
        if not self.store.append(link.table_id, link.log.last_event.at, row, stir, **new_keys):
            return None
        self._logs.keep(link.table_id, log)
        self.on_change(link.table_id)
        if stir:
            self.on_change(-stir.group_id)
        return log

    def _stir(self, member: Membership, before: Log, after: Log) -> Stir:
        """Check a table's change against its group, if it is one that the group could refuse."""
        card, version = Scorecard.of(after.book), None
        if (before.table.names, before.now.header.coin) != (after.table.names, card.coin):
            group = self.groups.by_id(member.group_id).group
            check(group, group.with_card(member.number, card))
            version = group.version
        return Stir(member.group_id, stored_groups.dump_card(card, after.version), version)
