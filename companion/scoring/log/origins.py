"""When each player and each payment of a book was first entered.

A correction can renumber the players and write old lines again, and a name can pass from one player
to another. So these facts are followed through the log's actions. No book has to be built for that.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from companion.scoring.entries.payments import Pays
from companion.scoring.entries.seats import Joins
from companion.scoring.log.actions import Correct, Enter, Rename, Scope
from companion.scoring.log.book import Book, Line
from companion.scoring.log.fold import Event, Log
from companion.scoring.money.ledger import PaymentMade


class Arrival(NamedTuple):
    """Identifies a player at a table for good, through renames, corrections, undo and redo."""

    version: int
    """The version of the table at which the player arrived."""
    name: str
    """The name under which they arrived."""


@dataclass
class _Player:
    name: str
    arrival: Arrival


class Origins:
    """The arrivals and the payments of a table as it now stands."""

    def __init__(self, log: Log) -> None:
        self._log, start = log, next(iter(log.events))
        self._first = [_Player(name, Arrival(1, name)) for name in start.before.header.names]
        self._newcomers: list[_Player] = []
        self._lines: list[tuple[Line, Event]] = []
        for event in log.done:
            match event.action:
                case Enter(lines):
                    self._lines += [(line, event) for line in lines]
                    self._newcomers += _joining(lines, event, {})
                case Correct() as correct:
                    self._correct(correct, event)
                case Rename(number, name, is_same_person):
                    for player in (*self._first, *self._newcomers)[number : number + 1]:
                        player.name = name
                        if not is_same_person:
                            player.arrival = Arrival(event.version, name)

    @property
    def arrivals(self) -> dict[str, Arrival]:
        """Each player's arrival, by the name that they have now."""
        return {player.name: player.arrival for player in (*self._newcomers, *self._first)}

    @property
    def payments(self) -> list[PaymentMade]:
        """The payments and the forgiven debts, in the order of the book."""
        return list(self._payments_by_line().values())

    def strike_out(self, made: PaymentMade) -> Correct:
        """The action that removes one of the `payments`, whatever has followed it."""
        index = max(index for index, paid in self._payments_by_line().items() if paid == made)
        return Correct(Scope.ENTRY, None, index, index + 1, ())

    def _payments_by_line(self) -> dict[int, PaymentMade]:
        lines = enumerate(zip(self._log.book.steps, self._lines, strict=True))
        return {
            index: PaymentMade(
                e.payment, e.is_forgiven, made.version, made.at, made.after.header.coin
            )
            for index, (step, (_, made)) in lines
            if isinstance(e := step.line.entry, Pays) and not step.fault
        }

    def _correct(self, correct: Correct, event: Event) -> None:
        """Replace some lines. A player or a payment that is written again keeps its origin."""
        old, by_name = self._lines[correct.start : correct.stop], self.arrivals
        if correct.names:
            self._first = [_player(name, event, by_name) for name in correct.names]
        joining, gone = _joining(correct.lines, event, by_name), _count_joins(old)
        if joining or gone:
            earlier = _count_joins(self._lines[: correct.start])
            self._newcomers[earlier : earlier + gone] = joining
        made = defaultdict[object, deque[Event]](deque)
        for line, origin in old:
            made[_payment_key(line)].append(origin)
        self._lines[correct.start : correct.stop] = [
            (line, same.popleft() if (same := made[_payment_key(line)]) else event)
            for line in correct.lines
        ]


_Found = tuple[dict[str, Arrival], list[PaymentMade]]
_found: WeakKeyDictionary[Event, _Found] = WeakKeyDictionary()


def arrivals_and_payments(log: Log) -> _Found:
    """Those of `Origins`. Most entries change neither, and then the log is not walked again."""
    last, before = log.done.last, log.done.pop().last
    found = _found.pop(before, None) if before else None
    if not (found and last and _brings_neither(last)):
        origins = Origins(log)
        found = origins.arrivals, origins.payments
    if last:
        _found[last] = found
    return found


def _brings_neither(event: Event) -> bool:
    lines = event.action.lines if isinstance(event.action, Enter) else ()
    return bool(lines) and not any(isinstance(line.entry, Joins | Pays) for line in lines)


def first_payments(book: Book, at: float) -> list[PaymentMade]:
    """The payments in a book with which a table is started at this time."""
    entries = (step.line.entry for step in book.steps if not step.fault)
    made = (entry for entry in entries if isinstance(entry, Pays))
    return [PaymentMade(paid.payment, paid.is_forgiven, 1, at, book.header.coin) for paid in made]


def _player(name: str, event: Event, known: dict[str, Arrival]) -> _Player:
    return _Player(name, known.get(name) or Arrival(event.version, name))


def _joining(lines: Sequence[Line], event: Event, known: dict[str, Arrival]) -> list[_Player]:
    return [_player(entry.name, event, known) for entry, _ in lines if isinstance(entry, Joins)]


def _count_joins(lines: Sequence[tuple[Line, Event]]) -> int:
    return sum(isinstance(line.entry, Joins) for line, _ in lines)


def _payment_key(line: Line) -> object:
    """What stays the same when a payment is written again. Its players' numbers may not."""
    return (line.entry.kind, line.entry.coins) if isinstance(line.entry, Pays) else None
