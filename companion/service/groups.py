"""Creating, reading, changing and deleting groups, and moving tables in and out of them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from companion.scoring.basics.dates import Day
from companion.scoring.entries.payments import Pays
from companion.scoring.formats import stored_groups
from companion.scoring.formats.groups_by_name import NamedAction, Row, identified
from companion.scoring.formats.rows import Damaged
from companion.scoring.groups.actions import (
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
from companion.scoring.log.actions import ChangeGroup, PlayAgain, ReplaceLinks
from companion.scoring.log.book import Book
from companion.service.errors import NoSuchGroup, NoSuchTable, TooManyConflicts
from companion.service.group_writes import GroupChange, add_table, write_changes
from companion.service.logs import Logs, Request
from companion.service.opened import OpenedGroup, OpenedTable
from companion.service.tables import Tables
from companion.storage import members
from companion.storage.errors import StorageError, WriteConflict
from companion.storage.keys import Successor, any_successor, new_key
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
        """Open a table's group: to keep score if that key is in `known_keys`, or else to watch."""
        if table.head.group_id is None:
            return None
        opened = self.by_id(table.head.group_id)
        may_score = table.can_write and opened.key in known_keys
        return opened if may_score else replace(opened, key=opened.watch_key)

    def with_its_coin(self, table: OpenedTable) -> OpenedTable:
        """A table for display only, with its group's coin even if it has yet to be given that.

        Format 2 changed a group's coin without its tables', which catch up at its next write.
        """
        log, group_id = table.log, table.head.group_id
        if not (group_id and log.game.has(Pays)):
            return table
        # A group that is out of date will do as a first check, and saves reading it at every tap.
        if (self._cached(group_id) or self.by_id(group_id)).group.coin == log.now.header.coin:
            return table
        return replace(table, log=log.shown_with(self.by_id(group_id).group.coin))

    def next_table(self, table: OpenedTable) -> OpenedTable | None:
        """The table that Play again made from this one, unless the two have parted since.

        They part if the later table is deleted, or gets new keys without this one.
        """
        event = table.log.moved_on
        if not (event and isinstance(event.action, PlayAgain)):
            return None
        head = table_store.find(event.action.key)
        if head is None and (group := self.of_table(table)):
            made_then = (
                n for n in group.tables if (e := group.group.event(n)) and e.at == event.at
            )
            head = next((group.tables[number] for number in made_then), None)
            return head and self.follow(table, head)
        return head and self._tables.open(head.key if table.can_write else head.watch_key)

    def follow(self, table: OpenedTable, later: Head) -> OpenedTable | None:
        """Open a later table of the same group, with the kind of key that opened `table`.

        Gives None if the later table's links were replaced while the earlier one's were not.
        """
        opened = self._tables.open(later.key if table.can_write else later.watch_key)
        return opened if _links_made_at(opened) in (0, _links_made_at(table)) else None

    def start_table(self, group: OpenedGroup, book: Book, today: Day) -> OpenedTable:
        """Store a new table in a group. A table with no date of its own is dated today."""
        book = replace(book, header=replace(book.header, day=book.header.day or today))
        group, number = self.act(group, None, lambda _: [add_table(book, today)])
        return self._tables.open(group.table_key(number))

    def create_from_table(
        self, table: OpenedTable, name: NameGroup, once: bytes = b""
    ) -> OpenedTable:
        """Make a group from a table, unless the table is in a group by now. Return the table.

        The group's key is made from `group_key_secret`, so whoever has `once` can work it out.
        """
        for current in self._tables.attempts(table):
            if current.is_in_group:
                return current
            with suppress(WriteConflict):
                changes = [add_table(current, day_begun(current))]
                self.create(name, changes, group_key_secret(current, once))
        raise TooManyConflicts

    def play_again(
        self, table: OpenedTable, book: Book, seen: int | None, name: NameGroup, once: bytes = b""
    ) -> OpenedTable:
        """Start the table that follows this one, unless another phone just has.

        `seen` is the version of `table` that the phone showed. `name` and `once` are for a group.
        """
        for current in self._tables.attempts(table):
            if following := self.next_table(current):
                header = replace(following.log.now.header, day=book.header.day)
                has, wanted = ([h.scores for h in b.table.hands] for b in (following.log, book))
                moved_on = current.log.moved_on
                is_unused = header == book.header and has == wanted
                if is_unused or (seen is not None and moved_on and moved_on.version > seen):
                    return following
            if current.head.group_id is None:
                self.create_from_table(current, name, once)
                continue
            group, number = self.by_id(current.head.group_id), current.head.number
            if number in group.tables and group.tables[number].version == current.log.version:
                change = add_table(book, day_begun(current))._replace(follows=[number])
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
            removal = RemoveTable(number, delete, current.head.version)
            changes, coin = [GroupChange(removal)], opened.group.coin
            if coin != opened.group.with_scorecard(number, None).coin:
                changes.insert(0, GroupChange(ValueCoins(coin)))  # The value outlasts the table.
            if number in opened.tables and self.write(opened, changes):
                return
        raise TooManyConflicts

    def replace_links(
        self, group: OpenedGroup, successor: Successor = any_successor
    ) -> OpenedGroup:
        """Give a group and all its tables new keys."""
        change = GroupChange(NewLinks(group.key), successor=successor)
        return self.act(group, None, lambda _: [change]).opened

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
        later = [_parsed(row) for row in rows or ()]
        if rows is None or any(isinstance(action, NamedAction) for _, _, action in later):
            events = events_in(group_store.log(head.id))
        else:
            events += identified(later, local_day)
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
                cards[number] = Scorecard.of(self._tables.load(table).log)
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


def events_in(log: Sequence[StoredAction]) -> list[GroupEvent]:
    """The events in a group's whole log. Raises Unloadable if a row cannot be read."""
    return identified(list(map(_parsed, log)), local_day)


def _parsed(row: StoredAction) -> Row:
    return row.version, row.at, stored_groups.load(row.action, row.version)


def local_day(at: float) -> Day:
    """The date of a time, in the server's time zone."""
    return datetime.fromtimestamp(at).astimezone().date()


def day_begun(table: OpenedTable) -> Day:
    """The date on which a table was started."""
    return local_day(table.log.at(1).last_event.at)


def group_key_secret(table: OpenedTable, once: bytes) -> bytes:
    """The secret for the key of a group that is made from a table. A later group gets another."""
    return once and once + f" {len(times_taken_out(table))}".encode()


def times_taken_out(table: OpenedTable) -> list[float]:
    """When a table was taken out of a group, oldest first. The group's row has the same time."""
    actions = ((event.action, event.at) for event in table.log.events)
    return [
        at for action, at in actions if isinstance(action, ChangeGroup) and not action.is_joined
    ]


def _links_made_at(table: OpenedTable) -> float:
    events = reversed(table.log.events)
    return next((event.at for event in events if isinstance(event.action, ReplaceLinks)), 0)
