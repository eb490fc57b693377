"""Storing a group's actions, in one transaction with what they do to the group's tables."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.formats import stored, stored_groups
from companion.scoring.groups.actions import (
    AddTable,
    GroupAction,
    GroupEvent,
    NewLinks,
    RemoveTable,
)
from companion.scoring.groups.decisions import check_group_change
from companion.scoring.groups.group import Group
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.log.actions import Action, ChangeGroup, PlayAgain, ReplaceLinks, Start
from companion.scoring.log.book import Book
from companion.service.logs import Request
from companion.service.opened import OpenedGroup, OpenedTable
from companion.storage import members
from companion.storage.keys import new_key, new_keys
from companion.storage.log_store import Addition, Head, StoredAction, group_store, table_store
from companion.storage.transactions import writing


class GroupChange(NamedTuple):
    """An action on a group, with the table that the action adds, if it adds one."""

    action: GroupAction
    table: Book | OpenedTable | None = None
    """A book to start a new table from, or a table that is stored already."""
    follows: int | None = None
    """The number of an earlier table, whose phones are offered the new table."""


def add_table(
    table: Book | OpenedTable,
    day: Day,
    matches: Mapping[str, str] | None = None,
    source: str = "",
    is_founding: bool = False,
) -> GroupChange:
    """The change that adds a table. The table is dated `day` unless it has a date of its own."""
    book = _book_of(table)
    day = book.header.day or day
    action = AddTable(book.game.id, book.names, day, matches or {}, source, is_founding)
    return GroupChange(action, table)


def write_changes(
    before: OpenedGroup | None,
    changes: Sequence[GroupChange],
    request: Request | None = None,
    key: str = "",
) -> tuple[OpenedGroup, list[int]]:
    """Check some changes, and store all of them or none. With no group, create one under `key`.

    Returns the group as it then is, and the ids of the stored tables that were changed.
    """
    now, start = time.time(), before.head.version if before else 0
    events = [GroupEvent(start + n, now, change.action) for n, change in enumerate(changes, 1)]
    old = before.group if before else Group(1, events[:1], {})
    all_events, cards = [*(old.events if before else ()), *events], dict(old.scorecards)
    for event, change in zip(events, changes, strict=True):
        if change.table:
            cards[event.version] = Scorecard.of(_book_of(change.table))
    group = Group(events[-1].version, all_events, cards)
    check_group_change(old, group)
    rows = [StoredAction(e.version, now, stored_groups.dump(e.action)) for e in events]
    if request:
        rows[-1] = request.mark(rows[-1])
    with writing():
        if before is None:
            head = group_store.create(key or new_key(), new_key(), rows)
        else:
            keys = new_keys() if isinstance(changes[-1].action, NewLinks) else {}
            head = group_store.append(before.head, rows, **keys)
        tables = _TableWriter(head, group, before)
        for event, change in zip(events, changes, strict=True):
            tables.apply(event.version, change)
    if cards.keys() - tables.heads.keys():  # Some tables were taken out.
        group = Group(group.version, all_events, {n: cards[n] for n in cards if n in tables.heads})
    return OpenedGroup(head.key, head, group, tables.heads), tables.changed_ids


def _book_of(table: Book | OpenedTable) -> Book:
    return table if isinstance(table, Book) else table.log.book


class _TableWriter:
    """Writes to a group's tables during the group's transaction, and keeps track of their heads."""

    def __init__(self, head: Head, group: Group, before: OpenedGroup | None) -> None:
        self._group_head, self._group = head, group
        self.heads = dict(before.tables) if before else {}
        self.changed_ids: list[int] = []
        if before:
            self._store_cards({number: self.heads[number] for number in before.outdated})

    def apply(self, number: int, change: GroupChange) -> None:
        """Carry out one change at the tables. `number` is the version of the change's action."""
        group, name = self._group_head, self._group.name
        match change:
            case AddTable(), Book() as book, follows:
                book.check_limits()
                key, start = new_key(), stored.dump(Start(book.header, book.lines_from(0)))
                table = table_store.create(key, new_key(), [StoredAction(1, group.at, start)])
                self.heads[number] = table
                members.add(group.id, table.id, number, self._card(number, 1))
                if follows:
                    self._append({follows: PlayAgain(key)})
            case AddTable(), OpenedTable(head=table), _:
                self.heads[number] = table
                self._append({number: ChangeGroup(name, is_joined=True)})
                members.add(group.id, table.id, number, self._card(number, table.version + 1))
            case RemoveTable(gone, is_deleted), _, _:
                self._append({gone: ChangeGroup(name, is_joined=False)})
                (table_store.delete if is_deleted else members.remove)(self.heads.pop(gone).id)
            case NewLinks(), _, _:
                self._append({n: ReplaceLinks(self.heads[n].key) for n in self._group.scorecards})

    def _append(self, actions: Mapping[int, Action]) -> None:
        """Log an action at each of some tables. None changes a score, so no table is replayed."""
        additions = []
        for number, action in actions.items():
            head = self.heads[number]
            row = StoredAction(head.version + 1, self._group_head.at, stored.dump(action))
            keys = new_keys() if isinstance(action, ReplaceLinks) else {}
            additions.append(Addition(head, [row], keys))
        heads = dict(zip(actions, table_store.append_to_each(additions), strict=True))
        self._store_cards(heads)
        self.heads |= heads
        self.changed_ids += [head.id for head in heads.values()]

    def _store_cards(self, heads: Mapping[int, Head]) -> None:
        members.set_scorecards({head.id: self._card(n, head.version) for n, head in heads.items()})

    def _card(self, number: int, version: int) -> str:
        return stored_groups.dump_scorecard(self._group.scorecards[number], version)
