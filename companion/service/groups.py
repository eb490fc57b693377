"""Founding, opening, changing and deleting groups."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.formats.rows import Unloadable
from companion.scoring.groups.actions import (
    AddTable,
    Discard,
    GroupAction,
    NameGroup,
    NewLinks,
    RemoveTable,
    TakeBack,
    ValueCoins,
)
from companion.scoring.groups.decisions import can_take_back
from companion.scoring.groups.group import Group
from companion.scoring.log.book import Book
from companion.service.group_cache import Loaded
from companion.service.group_writes import Committed, Move, adding, write
from companion.service.keys import NoSuchGroup, NoSuchTable
from companion.service.links import GroupLink, Link, Unopened
from companion.service.requests import Conflict, Request, digest, retry_on_conflict
from companion.service.tables import Service
from companion.storage import members
from companion.storage.errors import StorageError, WriteConflict
from companion.storage.keys import new_key
from companion.storage.log_store import group_store, table_store
from companion.storage.transactions import writing

GroupDecision = Callable[[Group], GroupAction | list[Move]]
"""Works out what a request means for a group, or raises a Refusal."""


class GroupReceipt(NamedTuple):
    """What came of a request to change a group."""

    link: GroupLink
    version: int
    """The last version that the request made. For a new table, that is its number."""


class Groups:
    """The use cases of groups, and those of tables that involve one."""

    def __init__(self, tables: Service) -> None:
        self._tables, self._cache = tables, tables.groups

    def found(self, name: NameGroup, moves: Sequence[Move] = (), once: bytes = b"") -> GroupLink:
        """Store a new group. `once` makes its key, so that asking twice makes one group."""
        key = new_key(once)
        try:
            self._write(None, [Move(name), *moves], key=key)
        except StorageError:
            if not group_store.find(key):
                raise
        return self.open(key)

    def open(self, key: str) -> GroupLink:
        """Open a group by either of its keys."""
        return _link(self._load(key), key)

    def open_all(self) -> Iterator[GroupLink | Unopened]:
        """Open every group from the oldest, by its scoring key."""
        for head in group_store.heads():
            try:
                yield _link(self._cache.load(head), head.key)
            except (Unloadable, NoSuchTable) as failure:
                yield Unopened(head.key, failure)

    def of_table(self, table: Link, known_keys: Sequence[str] = ()) -> GroupLink | None:
        """A table's group. It is for watching, unless its scoring key is among those known.

        The scorers of the table that a group was made from are its founders, and may score too.
        """
        if table.member is None:
            return None
        loaded = self._cache.by_id(table.member.group_id)
        added = {event.version: action for event, action in loaded.group.actions(AddTable)}
        is_founder = table.member.number in added and added[table.member.number].is_founding
        may_score = table.can_write and (is_founder or loaded.head.key in known_keys)
        return _link(loaded, loaded.head.key if may_score else loaded.head.watch_key)

    def act(self, link: GroupLink, request: Request | None, decide: GroupDecision) -> GroupReceipt:
        """Store what `decide` makes of the group, unless this request is already in its log."""
        link.require_scorer()
        digests = (digest(request.id), digest(request.content)) if request else None

        def attempt(loaded: Loaded) -> GroupReceipt:
            if digests and (earlier := group_store.find_request(loaded.head.id, digests[0])):
                if earlier.content != digests[1]:
                    raise Conflict("That id was already used for something else. Pick a new id.")
                return GroupReceipt(self.open(link.key), earlier.version)
            if request:
                request.require_version(loaded.head.version, "group")
            decided = decide(loaded.group)
            moves = decided if isinstance(decided, list) else [Move(decided)]
            if not moves:
                return GroupReceipt(_link(loaded, link.key), loaded.head.version)
            head = self._write(loaded, moves, digests).head
            return GroupReceipt(self.open(head.key), head.version)

        return retry_on_conflict(attempt, self._load(link.key), lambda: self._load(link.key))

    def withdraw(self, link: GroupLink, request_id: str) -> GroupReceipt:
        """See that a request does not stand: take it back, or spend its id in case it is coming."""
        with suppress(Conflict):  # The id has been used for the request itself.
            return self.act(link, Request(request_id, None, ""), lambda _: Discard())
        earlier = group_store.find_request(link.head.id, digest(request_id))

        def undo(group: Group) -> GroupAction:
            event = earlier and group.event(earlier.version)
            if not event or event.version in group.taken_back:
                return Discard()
            if not can_take_back(group, event):
                raise Conflict("It had reached the group already. Look at its history.")
            return TakeBack(event.version)

        return self.act(link, Request(f"{request_id} undone", None, ""), undo)

    def start_table(self, link: GroupLink, book: Book, today: Day) -> Link:
        """Store a new table in a group. With no date of its own it is today's."""
        book = book.with_header(replace(book.header, day=book.header.day or today))
        link, number = self.act(link, None, lambda _: [adding(book, today)])
        return self._tables.open(link.table_key(number))

    def keep(self, table: Link, name: NameGroup) -> Link:
        """Make a group from a table, unless it is in one by now."""
        table.require_scorer()

        def attempt(table: Link) -> Link:
            if table.member is None:
                self._write(None, [Move(name), adding(table, day_begun(table), is_founding=True)])
            return self._tables.open(table.key)

        return retry_on_conflict(attempt, table, lambda: self._tables.open(table.key))

    def play_again(self, table: Link, book: Book, seen: int | None, name: NameGroup) -> Link:
        """Start the table that follows this one in its group, unless another phone just has."""
        table.require_scorer()

        def attempt(table: Link) -> Link:
            if following := self._tables.next_table(table):
                header = replace(following.log.now.header, day=book.header.day)
                is_unused = header == book.header and not following.log.table.hands
                if is_unused or (seen is not None and table.log.play_again_version > seen):
                    return following
            if table.member is None:
                self.keep(table, name)
                raise WriteConflict  # It has a group now, so it is opened again.
            loaded, number = self._cache.by_id(table.member.group_id), table.member.number
            if number not in loaded.tables or loaded.tables[number].version != table.log.version:
                raise WriteConflict
            move = adding(book, day_begun(table))._replace(follows=number)
            head = self._write(loaded, [move]).head
            return self._tables.open(self.open(head.key).table_key(head.version))

        return retry_on_conflict(attempt, table, lambda: self._tables.open(table.key))

    def remove_table(self, table: Link, delete: bool) -> None:
        """Take a table out of any group that it is in, and perhaps delete it with its whole log."""
        table.require_scorer()

        def attempt(table: Link) -> None:
            if table.member is None:
                if delete and not self._tables.delete(table):
                    raise WriteConflict
                return
            loaded, number = self._cache.by_id(table.member.group_id), table.member.number
            if number not in loaded.tables:
                raise WriteConflict
            moves, coin = [Move(RemoveTable(number, delete))], loaded.group.coin
            if coin != loaded.group.with_scorecard(number, None).coin:
                moves.insert(0, Move(ValueCoins(coin)))  # Its value outlasts the table.
            self._write(loaded, moves)

        retry_on_conflict(attempt, table, lambda: self._tables.open(table.key))

    def replace_links(self, link: GroupLink) -> GroupLink:
        """Give a group new keys, and its tables too, since the old ones showed theirs."""
        return self.act(link, None, lambda _: NewLinks(link.key)).link

    def delete(self, link: GroupLink) -> None:
        """Delete a group with all its tables."""
        link.require_scorer()
        with writing():
            head = group_store.lock(link.head.id)
            if head is None or head.key != link.key:
                raise NoSuchGroup
            tables = [member.head.id for member in members.of_group(head.id)]
            for table_id in tables:
                table_store.delete(table_id)
            group_store.delete(head.id)
        self._announce(Committed(head, tables))

    def _load(self, key: str) -> Loaded:
        if (head := group_store.find(key)) is None:
            raise NoSuchGroup
        return self._cache.load(head)

    def _write(
        self,
        before: Loaded | None,
        moves: Sequence[Move],
        request: tuple[str, str] | None = None,
        key: str = "",
    ) -> Committed:
        return self._announce(write(before, moves, request, key))

    def _announce(self, committed: Committed) -> Committed:
        for channel in (-committed.head.id, *committed.tables):
            self._tables.on_change(channel)
        return committed


def day_begun(table: Link) -> Day:
    """The server's date when a table was started."""
    return datetime.fromtimestamp(table.log.at(1).last_event.at).astimezone().date()


def _link(loaded: Loaded, key: str) -> GroupLink:
    return GroupLink(key, loaded.head.watch_key, loaded.head, loaded.group, loaded.tables)
