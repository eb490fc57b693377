"""Storing a group's actions, in one transaction with what they do to the group's tables."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.entries.payments import Pays
from companion.scoring.formats import stored, stored_groups
from companion.scoring.groups.actions import (
    AddTable,
    GroupAction,
    GroupEvent,
    InRound,
    NewLinks,
    PersonId,
    RemoveTable,
    ValueCoins,
)
from companion.scoring.groups.decisions import check_group_change
from companion.scoring.groups.following import completed
from companion.scoring.groups.group import Group
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.log.actions import (
    Action,
    ChangeGroup,
    NextRound,
    PlayAgain,
    ReplaceLinks,
    Start,
    UseGroupCoin,
)
from companion.scoring.log.book import Book
from companion.scoring.log.origins import Arrival
from companion.scoring.money.coin import Coin
from companion.service.logs import Request
from companion.service.opened import OpenedGroup, OpenedTable
from companion.storage import members
from companion.storage.keys import Successor, new_key, next_keys
from companion.storage.log_store import Addition, Head, StoredAction, group_store, table_store
from companion.storage.transactions import writing


class TableEdit(NamedTuple):
    """An action to store at one of a group's tables, together with an action on the group."""

    table: OpenedTable
    action: Action


class GroupChange(NamedTuple):
    """An action on a group, with whatever it does to the group's tables."""

    action: GroupAction
    table: Book | OpenedTable | None = None
    """For AddTable, a book to start a new table from, or a table that is stored already."""
    follows: Collection[int] = ()
    """The numbers of earlier tables, whose phones are offered the new table or its round."""
    edits: Sequence[TableEdit] = ()
    successor: Successor | None = None
    """For NewLinks, gives the key that replaces an old one."""


def add_table(
    table: Book | OpenedTable,
    day: Day,
    people: Mapping[Arrival, PersonId] | None = None,
    source: str = "",
    former_number: int = 0,
    in_round: InRound | None = None,
) -> GroupChange:
    """The change that adds a table. The table is dated `day` unless it has a date of its own.

    Any players who are not in `people` are the group's people of the same names.
    """
    book = table if isinstance(table, Book) else table.log.book
    day, is_earlier = book.header.day or day, book is not table
    action = AddTable(
        book.game.id, book.names, day, people or {}, source, is_earlier, former_number, (), in_round
    )
    return GroupChange(action, table)


def group_after(group: Group, changes: Sequence[GroupChange], at: float = 0) -> Group:
    """A group as it would be after some changes. Tables that they take out are still in it."""
    events, cards = list(group.events), dict(group.scorecards)
    for version, change in enumerate(changes, group.version + 1):
        action, table = change.action, change.table
        if isinstance(action, AddTable) and isinstance(table, Book):
            cards[version] = Scorecard.of_new(table, at)
            action = completed(group, action, table, cards[version])
        elif isinstance(action, AddTable) and isinstance(table, OpenedTable):
            cards[version] = Scorecard.of(table.log)
            action = completed(group, action, table.log.book, cards[version])
        for edited, edit in change.edits:
            cards[edited.head.number] = Scorecard.of(edited.log.apply(edit, at))
        events.append(GroupEvent(version, at, action))
    return Group(group.version + len(changes), events, cards)


def write_changes(
    before: OpenedGroup | None,
    changes: Sequence[GroupChange],
    request: Request | None = None,
    key: str = "",
) -> tuple[OpenedGroup, list[int]]:
    """Check some changes, and store all of them or none. With no group, create one under `key`.

    Returns the group as it then is, and the ids of the stored tables that were changed.
    """
    now = time.time()
    old = before.group if before else Group(1, [GroupEvent(1, now, changes[0].action)], {})
    group = group_after(old, changes if before else changes[1:], now)
    events = group.events[-len(changes) :]
    check_group_change(old, group)
    rows = [StoredAction(e.version, now, stored_groups.dump(e.action)) for e in events]
    if request:
        rows[-1] = request.mark(rows[-1])
    with writing():
        if before is None:
            head = group_store.create(key or new_key(), new_key(), rows)
        else:
            successor = changes[-1].successor
            keys = next_keys(before.key, before.watch_key, successor) if successor else {}
            head = group_store.append(before.head, rows, **keys)
        coin = next((e.action.coin for e in events if isinstance(e.action, ValueCoins)), group.coin)
        tables = _TableWriter(head, group, before, coin)
        for event, change in zip(events, changes, strict=True):
            tables.apply(event.version, change)
        tables.share_coin()
    if tables.cards != group.scorecards:
        group = Group(group.version, group.events, tables.cards)
    return OpenedGroup(head.key, head, group, tables.heads), tables.changed_ids


class _TableWriter:
    """Writes to a group's tables during the group's transaction, and keeps track of their heads."""

    def __init__(
        self, head: Head, group: Group, before: OpenedGroup | None, coin: Coin | None
    ) -> None:
        self._group_head, self._name, self._coin = head, group.name, coin
        self.cards = dict(group.scorecards)
        self.heads = dict(before.tables) if before else {}
        self.changed_ids: list[int] = []
        if before:
            self._store_cards({number: self.heads[number] for number in before.outdated})

    def apply(self, number: int, change: GroupChange) -> None:
        """Carry out one change at the tables. `number` is the version of the change's action."""
        group = self._group_head
        for table, _ in change.edits:  # The write fails if the table has changed since it was read.
            known = self.heads[table.head.number]
            self.heads[table.head.number] = known._replace(
                version=table.log.version, at=table.head.at
            )
        self._append({table.head.number: edit for table, edit in change.edits})
        match change.action, change.table:
            case AddTable(day=day, in_round=in_round), Book() as book:
                key = self._start(number, book)
                offer = NextRound(in_round.round, day) if in_round else PlayAgain(key)
                self._append(dict.fromkeys(change.follows, offer))
            case AddTable(), OpenedTable(head=head):
                self.heads[number] = head
                self._append({number: ChangeGroup(self._name, is_joined=True)})
                members.add(group.id, head.id, number, self._card(number, head.version + 1))
            case RemoveTable(gone, is_deleted), _:
                self._append({gone: ChangeGroup(self._name, is_joined=False)})
                (table_store.delete if is_deleted else members.remove)(self.heads.pop(gone).id)
                del self.cards[gone]
            case NewLinks(), _:
                self._append(
                    {n: ReplaceLinks(self.heads[n].key) for n in self.cards}, change.successor
                )

    def share_coin(self) -> None:
        """Give the group's coin to each table that is played for coins and has another, or none."""
        coin = self._coin
        others = [n for n, card in self.cards.items() if card.game.has(Pays) and card.coin != coin]
        self.cards |= {number: self.cards[number]._replace(coin=coin) for number in others}
        self._append(dict.fromkeys(others, UseGroupCoin(coin)))

    def _start(self, number: int, book: Book) -> str:
        """Store a new table, and return its scoring key."""
        if book.game.has(Pays) and book.header.coin != self._coin:
            book = replace(book, header=replace(book.header, coin=self._coin))
            self.cards[number] = Scorecard.of_new(book, self._group_head.at)
        book.check_limits()
        key, start = new_key(), stored.dump(Start(book.header, book.lines_from(0)))
        head = table_store.create(key, new_key(), [StoredAction(1, self._group_head.at, start)])
        self.heads[number] = head
        members.add(self._group_head.id, head.id, number, self._card(number, 1))
        return key

    def _append(self, actions: Mapping[int, Action], successor: Successor | None = None) -> None:
        """Log an action at each of some tables. Their scorecards are ready, so none is replayed."""
        additions = []
        for number, action in actions.items():
            head = self.heads[number]
            row = StoredAction(head.version + 1, self._group_head.at, stored.dump(action))
            keys = next_keys(head.key, head.watch_key, successor) if successor else {}
            additions.append(Addition(head, [row], keys))
        heads = dict(zip(actions, table_store.append_to_each(additions), strict=True))
        self._store_cards(heads)
        self.heads |= heads
        self.changed_ids += [head.id for head in heads.values()]

    def _store_cards(self, heads: Mapping[int, Head]) -> None:
        members.set_scorecards({head.id: self._card(n, head.version) for n, head in heads.items()})

    def _card(self, number: int, version: int) -> str:
        return stored_groups.dump_scorecard(self.cards[number], version)
