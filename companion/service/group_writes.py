"""Storing a group's actions in one transaction with what they do to its tables."""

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
from companion.service.group_cache import Loaded
from companion.service.links import Link
from companion.storage import members
from companion.storage.keys import new_key
from companion.storage.log_store import Addition, Head, StoredAction, group_store, table_store
from companion.storage.transactions import writing


class Move(NamedTuple):
    """An action on a group, with the table that it adds, if any."""

    action: GroupAction
    table: Book | Link | None = None
    """A book to start a table from, or a table that is stored already."""
    follows: int | None = None
    """The number of a table whose phones are to be offered the new one."""


def adding(
    table: Book | Link,
    day: Day,
    matches: Mapping[str, str] | None = None,
    source: str = "",
    is_founding: bool = False,
) -> Move:
    """The move that adds a table, which is dated `day` unless it has a date of its own."""
    book = table if isinstance(table, Book) else table.log.book
    day = book.header.day or day
    return Move(AddTable(book.game.id, book.names, day, matches or {}, source, is_founding), table)


class Committed(NamedTuple):
    """What a transaction left behind."""

    head: Head
    tables: list[int]
    """The ids of the stored tables that it changed."""


def write(
    before: Loaded | None,
    moves: Sequence[Move],
    request: tuple[str, str] | None = None,
    key: str = "",
) -> Committed:
    """Check some moves, and store them all or none. With no group they found one, under `key`."""
    now, start = time.time(), before.head.version if before else 0
    events = [GroupEvent(start + n, now, move.action) for n, move in enumerate(moves, 1)]
    cards = {
        event.version: Scorecard.of(table if isinstance(table, Book) else table.log.book)
        for event, (_, table, _) in zip(events, moves, strict=True)
        if table
    }
    old = before.group if before else Group(1, events[:1], {})
    group = Group(
        events[-1].version, [*(old.events if before else ()), *events], {**old.scorecards, **cards}
    )
    check_group_change(old, group)
    rows = [StoredAction(e.version, now, stored_groups.dump(e.action)) for e in events]
    if request:
        rows[-1] = rows[-1]._replace(request=request[0], content=request[1])
    with writing():
        if before is None:
            head = group_store.create(key or new_key(), new_key(), rows)
        elif isinstance(moves[-1].action, NewLinks):
            head = group_store.append(before.head, rows, key=new_key(), watch_key=new_key())
        else:
            head = group_store.append(before.head, rows)
        tables = _Tables(head, group, before)
        for event, move in zip(events, moves, strict=True):
            tables.follow(event.version, move)
    return Committed(head, tables.changed)


class _Tables:
    """A group's tables, during a transaction."""

    def __init__(self, head: Head, group: Group, before: Loaded | None) -> None:
        self._group_head, self._group = head, group
        self._heads = dict(before.tables) if before else {}
        self.changed: list[int] = []
        if before:
            self._store_cards({number: self._heads[number] for number in before.outdated})

    def follow(self, number: int, move: Move) -> None:
        """Do to the tables what one move says."""
        group, name = self._group_head, self._group.name
        match move:
            case AddTable(), Book() as book, follows:
                book.check_limits()
                key, start = new_key(), stored.dump(Start(book.header, book.lines_from(0)))
                table = table_store.create(key, new_key(), [StoredAction(1, group.at, start)])
                members.add(group.id, table.id, number, self._card(number, 1))
                if follows:
                    self._note({follows: PlayAgain(key)})
            case AddTable(), Link() as link, _:
                self._heads[number] = link.head
                self._note({number: ChangeGroup(name, is_joined=True)})
                members.add(
                    group.id, link.table_id, number, self._card(number, link.log.version + 1)
                )
            case RemoveTable(gone, is_deleted), _, _:
                self._note({gone: ChangeGroup(name, is_joined=False)})
                (table_store.delete if is_deleted else members.remove)(self._heads[gone].id)
            case NewLinks(), _, _:
                self._note({n: ReplaceLinks(self._heads[n].key) for n in self._group.scorecards})

    def _note(self, actions: Mapping[int, Action]) -> None:
        """Log an action at each of some tables. None changes a score, so none needs a replay."""
        additions = []
        for number, action in actions.items():
            head = self._heads[number]
            row = StoredAction(head.version + 1, self._group_head.at, stored.dump(action))
            is_replacing = isinstance(action, ReplaceLinks)
            new_keys = {"key": new_key(), "watch_key": new_key()} if is_replacing else {}
            additions.append(Addition(head, [row], new_keys))
        heads = table_store.append_to_each(additions)
        self._store_cards(dict(zip(actions, heads, strict=True)))
        self.changed += [head.id for head in heads]

    def _store_cards(self, heads: Mapping[int, Head]) -> None:
        members.set_scorecards({head.id: self._card(n, head.version) for n, head in heads.items()})

    def _card(self, number: int, version: int) -> str:
        return stored_groups.dump_scorecard(self._group.scorecards[number], version)
