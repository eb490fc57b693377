"""Folding a table's actions into its present state, with what undo and redo would do."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self, assert_never

from companion.scoring.actions import (
    Action,
    Change,
    Correct,
    Describe,
    LetStand,
    Record,
    Redo,
    Rename,
    ReplaceLinks,
    Start,
    Undo,
)
from companion.scoring.book import Book, Line
from companion.scoring.chain import Chain
from companion.scoring.errors import Impossible
from companion.scoring.promises import Foul
from companion.scoring.seat_entries import Joins
from companion.scoring.table import Table


@dataclass(frozen=True, eq=False, slots=True)
class Snapshot:
    """Everything that undo puts back."""

    book: Book
    dim_played: bool = True
    let_stand: Chain[LetStand] = field(default_factory=Chain)

    def after(self, change: Change) -> Self:
        book = self.book
        match change:
            case Record(lines):
                return replace(self, book=book.replaying(lines))
            case Correct(_, start, stop, lines):
                rest = [step.line for step in book.steps][stop:]
                return replace(self, book=book.rewound(start).replaying((*lines, *rest)))
            case Rename():
                return replace(self, book=_renamed(book, change))
            case Describe(title, coin, dim_played):
                header = replace(book.header, title=title, coin=coin)
                return replace(self, book=book.with_header(header), dim_played=dim_played)
            case LetStand():
                return replace(self, let_stand=self.let_stand.push(change))
            case _:
                assert_never(change)


@dataclass(frozen=True, eq=False, slots=True)
class Move:
    """One step of undo."""

    change: Change
    before: Snapshot
    after: Snapshot


class Event(NamedTuple):
    action: Action
    at: float
    """Seconds since 1970, as the store gave them."""
    move: Move | None = None
    """The one that it made, undid or redid."""


@dataclass(frozen=True, eq=False, slots=True)
class Log:
    first: Book
    """As it was set up or imported."""
    now: Snapshot
    events: Chain[Event]
    done: Chain[Move] = field(default_factory=Chain)
    undone: Chain[Move] = field(default_factory=Chain)

    @classmethod
    def started(cls, start: Start, at: float = 0) -> Self:
        now, done = Snapshot(Book.begin(start.header)), Chain[Move]()
        for change in (Record((line,)) for line in start.lines):
            before, now = now, now.after(change)
            done = done.push(Move(change, before, now))
        return cls(now.book, now, Chain[Event]().push(Event(start, at)), done)

    @property
    def version(self) -> int:
        return len(self.events)

    @property
    def last_event(self) -> Event:
        return next(reversed(self.events))

    @property
    def book(self) -> Book:
        return self.now.book

    @property
    def table(self) -> Table[Any]:
        return self.now.book.table

    @property
    def open_fouls(self) -> list[Foul]:
        """Those of the latest hand on which the table has not yet decided."""
        hand = self.table.hands.last
        if hand is None or not hand.fouls:
            return []
        stood = set(self.now.let_stand)
        return [
            foul
            for foul in hand.fouls
            if foul not in hand.ruled_on and LetStand(hand.serial, *foul[:3]) not in stood
        ]

    def after(self, action: Action, at: float = 0) -> Self:
        """Refuses only an undo or redo with nothing to take. Entries are checked beforehand."""
        now, done, undone, move = self.now, self.done, self.undone, None
        match action:
            case Undo():
                if (move := done.last) is None:
                    raise Impossible("There is nothing to undo.")
                now, done, undone = move.before, done.pop(), undone.push(move)
            case Redo():
                if (move := undone.last) is None:
                    raise Impossible("There is nothing to redo.")
                now, done, undone = move.after, done.push(move), undone.pop()
            case Start() | ReplaceLinks() | Record(lines=()):
                pass
            case _:
                move = Move(action, now, now.after(action))
                now, done, undone = move.after, done.push(move), Chain()
        events = self.events.push(Event(action, at, move))
        return type(self)(self.first, now, events, done, undone)


def _renamed(book: Book, rename: Rename) -> Book:
    """Replayed from the start, since verdicts hold names in their words."""
    names = tuple(rename.name if p == rename.player else n for p, n in enumerate(book.header.names))
    lines: list[Line] = []
    for step in book.steps:
        entry = step.line.entry
        if isinstance(entry, Joins) and len(step.table.names) - 1 == rename.player:
            entry = replace(entry, name=rename.name)
        lines.append(step.line._replace(entry=entry))
    return Book.begin(replace(book.header, names=names)).replaying(lines)
