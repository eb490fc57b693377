"""A table's log: its actions applied in order, giving the present state and undo and redo."""

from dataclasses import dataclass, field, replace
from typing import Self

from companion.scoring.basics.chain import Chain
from companion.scoring.basics.errors import Impossible
from companion.scoring.entries.common import Dealt, Void
from companion.scoring.log.actions import (
    Action,
    Change,
    ChangeGroup,
    Correct,
    Enter,
    NextRound,
    PlayAgain,
    Redo,
    ReplaceLinks,
    Start,
    Undo,
    UseGroupCoin,
)
from companion.scoring.log.book import Book
from companion.scoring.log.snapshot import Snapshot
from companion.scoring.money.coin import Coin
from companion.scoring.referee.evidence import Foul
from companion.scoring.table.entry import Entry, Result
from companion.scoring.table.game import Game
from companion.scoring.table.hand import Hand
from companion.scoring.table.state import Table

LATE_HAND_SECONDS = 15 * 60


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Event:
    """An action with its time, and the snapshots of the table before and after it."""

    action: Action
    version: int
    at: float
    """The time of the action, in seconds since 1970."""
    before: Snapshot
    after: Snapshot
    subject: "Event | None" = None
    """For an undo or a redo, the event that it takes back or restores."""

    @property
    def is_change(self) -> bool:
        """Whether the event is one that undo can take back."""
        return isinstance(self.action, Change) and self.after is not self.before

    @property
    def entries(self) -> list[Entry]:
        """The entries that the event adds, apart from a note that the hand has been dealt."""
        lines = self.action.lines if isinstance(self.action, Enter) else ()
        return [line.entry for line in lines if not isinstance(line.entry, Dealt)]

    @property
    def hand(self) -> int | None:
        """The number of the hand that all the event's entries are in, if there is such a hand."""
        if not self.entries or any(isinstance(entry, Void) for entry in self.entries):
            return None
        book = self.after.book
        serials = {step.serial for step in book.steps_from(len(self.before.book.steps))}
        return len(book.table.hands) if len(serials) == 1 and None not in serials else None

    @property
    def is_result(self) -> bool:
        """Whether the event enters the result of one hand, and nothing outside that hand."""
        return bool(self.hand) and any(isinstance(entry, Result) for entry in self.entries)


@dataclass(frozen=True, eq=False, slots=True)
class Log:
    """Everything that has been done to a table."""

    events: Chain[Event]
    done: Chain[Event]
    """The changes that are in effect. Undo takes back the last."""
    undone: Chain[Event] = field(default_factory=Chain)
    """The changes that redo could restore."""
    previous: "Log | None" = field(default=None, repr=False)
    """The log before its last event."""
    moved_on: Event | None = None
    """The last event that says where the players went from here: a PlayAgain or a NextRound."""
    line_count: int = 0
    """How many lines all the actions hold, including those that were undone or replaced."""
    revaluations: Chain[Event] = field(default_factory=Chain)
    """The events by which the table took its group's coin."""

    @classmethod
    def begin(cls, start: Start, at: float = 0) -> Self:
        """The log of a table that has just been set up or imported."""
        empty = now = Snapshot.begin(start.header)
        done = Chain[Event]()
        for change in (Enter((line,)) for line in start.lines):
            before, now = now, now.apply(change)
            done = done.push(Event(change, 1, at, before, now))
        return cls(
            Chain[Event]().push(Event(start, 1, at, empty, now)), done, line_count=len(start.lines)
        )

    @property
    def version(self) -> int:
        """How many actions there have been."""
        return len(self.events)

    @property
    def weight(self) -> int:
        """The most rows and steps that the log now holds in memory. Reading old books adds more."""
        return self.version + self.line_count + self.now.replayed.lines

    @property
    def last_event(self) -> Event:
        """The newest event. A log always has one."""
        assert self.events.last
        return self.events.last

    @property
    def now(self) -> Snapshot:
        """The present snapshot."""
        return self.last_event.after

    @property
    def book(self) -> Book:
        """The present book."""
        return self.now.book

    @property
    def game(self) -> Game:
        """The game that is played."""
        return self.now.header.game

    @property
    def table(self) -> Table:
        """The present state of the table."""
        return self.book.table

    def since(self, version: int) -> "list[Log]":
        """The log as it stood at this version and at each later one, oldest first."""
        logs: list[Log] = [self]
        while logs[-1].previous and logs[-1].version > version:
            logs.append(logs[-1].previous)
        return logs[::-1]

    def at(self, version: int) -> "Log":
        """The log as it stood at this version."""
        return self.since(version)[0]

    @property
    def open_fouls(self) -> list[tuple[Hand, Foul]]:
        """The proven fouls on which the table has not yet decided, newest first."""
        stood = {(foul.serial, foul.rule, foul.card) for foul in self.now.let_stand}
        return [
            (hand, foul)
            for hand in reversed(self.table.hands)
            for foul in reversed(hand.fouls)
            if foul not in hand.ruled_on and (hand.serial, foul.rule, foul.card) not in stood
        ]

    def open_fouls_in(self, hand: Hand) -> list[Foul]:
        """The `open_fouls` of one hand, newest first."""
        return [foul for other, foul in self.open_fouls if other is hand]

    @property
    def offers_next_table(self) -> bool:
        """Whether the players have moved to a new table, and have not since played on at this one.

        A hand that is recorded here soon after Play again was only entered late.
        """
        then = self.moved_on
        return then is not None and (
            then.after.book.table.deals == self.table.deals
            or self.last_event.at - then.at < LATE_HAND_SECONDS
        )

    @property
    def next_round(self) -> NextRound | None:
        """The round that the players went on to, if that is where they went."""
        action = self.moved_on and self.moved_on.action
        return action if isinstance(action, NextRound) else None

    def apply(self, action: Action, at: float = 0) -> Self:
        """The log with one more action.

        Raises Impossible if there is nothing to undo or redo. Entries are not checked here: the
        functions in `decisions` check them first.
        """
        now, done, undone, version = self.now, self.done, self.undone, self.version + 1
        revaluations = self.revaluations
        match action:
            case Undo():
                if (subject := done.last) is None:
                    raise Impossible("There is nothing to undo.", code="nothing-to-undo")
                event = Event(
                    action, version, at, now, self._revalued(subject, subject.before), subject
                )
                done, undone = done.pop(), undone.push(subject)
            case Redo():
                if (subject := undone.last) is None:
                    raise Impossible("There is nothing to redo.", code="nothing-to-redo")
                event = Event(
                    action, version, at, now, self._revalued(subject, subject.after), subject
                )
                done, undone = done.push(subject), undone.pop()
            case UseGroupCoin(coin):
                event = Event(action, version, at, now, now.with_coin(coin))
                revaluations = revaluations.push(event)
            case Start() | ReplaceLinks() | PlayAgain() | NextRound() | ChangeGroup() | Enter(()):
                event = Event(action, version, at, now, now)
            case _:
                event = Event(action, version, at, now, now.apply(action))
                done, undone = done.push(event), Chain()
        again = event if isinstance(action, PlayAgain | NextRound) else self.moved_on
        lines = self.line_count + (len(action.lines) if isinstance(action, Enter | Correct) else 0)
        return type(self)(self.events.push(event), done, undone, self, again, lines, revaluations)

    def shown_with(self, coin: Coin | None) -> Self:
        """The log as if a coin now had this value. Nothing may be added to it."""
        last = self.last_event
        shown = replace(last, after=last.after.with_coin(coin))
        if last.after is last.before:
            shown = replace(shown, before=shown.after)
        done = self.done.pop().push(shown) if self.done.last is last else self.done
        return replace(self, events=self.events.pop().push(shown), done=done)

    def _revalued(self, subject: Event, snapshot: Snapshot) -> Snapshot:
        """A snapshot from before or after an event, with any coin that the group has set since."""
        latest = self.revaluations.last
        is_older = latest and latest.version > subject.version
        return snapshot.with_coin(latest.after.header.coin) if latest and is_older else snapshot
