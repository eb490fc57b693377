"""Creating, reading, changing and deleting groups, and moving tables in and out of them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from companion.scoring.basics.dates import Day
from companion.scoring.formats import stored_groups
from companion.scoring.formats.rows import Damaged
from companion.scoring.groups.actions import (
    AddTable,
    Discard,
    GroupEvent,
    NameGroup,
    NewLinks,
    RemoveTable,
    TakeBack,
    ValueCoins,
)
from companion.scoring.groups.decisions import can_take_back
from companion.scoring.groups.group import Group
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.log.book import Book
from companion.service.errors import NoSuchGroup, NoSuchTable, TooManyConflicts
from companion.service.group_writes import GroupChange, add_table, write_changes
from companion.service.logs import Logs, Request
from companion.service.opened import OpenedGroup, OpenedTable
from companion.service.tables import Tables
from companion.storage import members
from companion.storage.errors import StorageError, WriteConflict
from companion.storage.keys import new_key
from companion.storage.log_store import Head, StoredAction, group_store, table_store
from companion.storage.transactions import writing

GroupChanges = Sequence[GroupChange]


class Groups(Logs[OpenedGroup, GroupChanges]):
    """The stored groups. Any change to a group or to one of its tables gives it a new version."""

    store, not_found, cache_size = group_store, NoSuchGroup, 20_000
    no_change = (GroupChange(Discard()),)

    def __init__(self, announce: Callable[[int], None], tables: Tables) -> None:
        super().__init__(announce)
        self._tables = tables

    def create(self, name: NameGroup, changes: GroupChanges = (), once: bytes = b"") -> OpenedGroup:
        """Store a new group. Its key is made from `once`, so that asking twice makes one group."""
        key = new_key(once)
        try:
            return self._append(None, [GroupChange(name), *changes], None, key)
        except StorageError:
            if group_store.find(key):
                return self.open(key)
            raise

    def by_id(self, group_id: int) -> OpenedGroup:
        """Open a group by its id, with its scoring key."""
        for head in group_store.heads([group_id]):
            return self.load(head)
        raise NoSuchGroup

    def of_table(self, table: OpenedTable, known_keys: Sequence[str] = ()) -> OpenedGroup | None:
        """Open a table's group. Anyone at the table can watch the group.

        A scorer can also keep score in the group, if the group was made from this table or if the
        group's scoring key is among `known_keys`.
        """
        if table.head.group_id is None:
            return None
        opened = self.by_id(table.head.group_id)
        added = opened.group.event(table.head.number)
        is_founder = added and isinstance(added.action, AddTable) and added.action.is_founding
        may_score = table.can_write and (is_founder or opened.key in known_keys)
        return opened if may_score else replace(opened, key=opened.watch_key)

    def start_table(self, group: OpenedGroup, book: Book, today: Day) -> OpenedTable:
        """Store a new table in a group. A table with no date of its own is dated today."""
        book = replace(book, header=replace(book.header, day=book.header.day or today))
        group, number = self.act(group, None, lambda _: [add_table(book, today)])
        return self._tables.open(group.table_key(number))

    def create_from_table(self, table: OpenedTable, name: NameGroup) -> OpenedTable:
        """Make a group from a table, unless the table is in a group by now. Return the table."""
        for current in self._tables.attempts(table):
            if current.is_in_group:
                return current
            with suppress(WriteConflict):
                self.create(name, [add_table(current, day_begun(current), is_founding=True)])
        raise TooManyConflicts

    def play_again(
        self, table: OpenedTable, book: Book, seen: int | None, name: NameGroup
    ) -> OpenedTable:
        """Start the table that follows this one, unless another phone just has.

        `seen` is the version of `table` that the phone showed. `name` is for a new group.
        """
        for current in self._tables.attempts(table):
            if following := self._tables.next_table(current):
                header = replace(following.log.now.header, day=book.header.day)
                is_unused = header == book.header and not following.log.table.hands
                if is_unused or (seen is not None and current.log.play_again_version > seen):
                    return following
            if current.head.group_id is None:
                self.create_from_table(current, name)
                continue
            group, number = self.by_id(current.head.group_id), current.head.number
            if number in group.tables and group.tables[number].version == current.log.version:
                change = add_table(book, day_begun(current))._replace(follows=number)
                if written := self.write(group, [change]):
                    return self._tables.open(written.opened.table_key(written.version))
        raise TooManyConflicts

    def remove_table(self, table: OpenedTable, delete: bool) -> None:
        """Take a table out of its group, if it has one. With `delete`, delete the table too."""
        for current in self._tables.attempts(table):
            if current.head.group_id is None:
                if not delete or self._tables.delete(current):
                    return
                continue
            opened, number = self.by_id(current.head.group_id), current.head.number
            changes, coin = [GroupChange(RemoveTable(number, delete))], opened.group.coin
            if coin != opened.group.with_scorecard(number, None).coin:
                changes.insert(0, GroupChange(ValueCoins(coin)))  # The value outlasts the table.
            if number in opened.tables and self.write(opened, changes):
                return
        raise TooManyConflicts

    def replace_links(self, group: OpenedGroup) -> OpenedGroup:
        """Give a group new keys. Its tables get new keys too, since the group links to them."""
        return self.act(group, None, lambda _: [GroupChange(NewLinks(group.key))]).opened

    def delete(self, group: OpenedGroup) -> None:
        """Delete a group with all its tables."""
        group.require_scorer()
        with writing():
            head = group_store.lock(group.head.id)
            if head is None or head.key != group.key:
                raise NoSuchGroup
            table_ids = [member.head.id for member in members.of_group(head.id)]
            for table_id in table_ids:
                table_store.delete(table_id)
            group_store.delete(head.id)
        for channel in (group.channel, *table_ids):
            self._announce(channel)

    def _read(self, head: Head, cached: OpenedGroup | None) -> OpenedGroup:
        # The log is read after the tables, so that it has the row that added each table.
        its_tables, events = members.of_group(head.id), list(cached.group.events if cached else ())
        rows = self._rows_after(head, events[-1].version, events[-1].at) if events else None
        if rows is None:
            events, rows = [], group_store.log(head.id)
        events += map(event_in, rows)
        if not events:
            raise NoSuchGroup
        if not isinstance(events[0].action, NameGroup):
            raise Damaged(1, "group")
        cards, outdated = dict[int, Scorecard](), set[int]()
        for number, text, table in its_tables:
            if card := stored_groups.load_scorecard(text, table.version):
                cards[number] = card
                continue
            with suppress(NoSuchTable):  # The table has just been deleted.
                cards[number] = Scorecard.of(self._tables.load(table).log.book)
                outdated.add(number)
        group, heads = Group(head.version, events, cards), {t.number: t.head for t in its_tables}
        return self._put_in_cache(OpenedGroup(head.key, head, group, heads, frozenset(outdated)))

    def _weight(self, opened: OpenedGroup) -> int:
        return len(opened.group.events) + len(opened.tables)

    def _append(
        self,
        opened: OpenedGroup | None,
        change: GroupChanges,
        request: Request | None,
        key: str = "",
    ) -> OpenedGroup:
        if opened and not change:
            return opened
        after, table_ids = write_changes(opened, change, request, key)
        for table_id in table_ids:
            self._announce(table_id)
        return self._put_in_cache(after)

    def _undo(self, opened: OpenedGroup, version: int) -> GroupChanges | None:
        event = opened.group.event(version)
        if not event or version in opened.group.taken_back:
            return self.no_change
        return [GroupChange(TakeBack(version))] if can_take_back(opened.group, event) else None

    def _is_undo(self, opened: OpenedGroup, version: int) -> bool:
        return any(event.version == version for event in opened.group.taken_back.values())


def event_in(row: StoredAction) -> GroupEvent:
    """The event in a row of a group's log. Raises Unloadable if the row cannot be read."""
    return GroupEvent(row.version, row.at, stored_groups.load(row.action, row.version))


def day_begun(table: OpenedTable) -> Day:
    """The date, in the server's time zone, on which a table was started."""
    return datetime.fromtimestamp(table.log.at(1).last_event.at).astimezone().date()
