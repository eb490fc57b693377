"""A table as it stood after some changes, worked out only when it is looked at.

A correction makes every later entry's outcome anew. So a book is built from its final lines, in
one pass however many corrections led there, and only a few such books are kept at a time.
"""

from collections.abc import Sequence
from dataclasses import replace
from threading import RLock
from typing import NamedTuple, assert_never
from weakref import WeakKeyDictionary, WeakSet

from companion.scoring.basics.chain import Chain
from companion.scoring.entries.common import Void
from companion.scoring.entries.seats import Joins
from companion.scoring.log.actions import Change, ChangeSettings, Correct, Enter, LetStand, Rename
from companion.scoring.log.book import Book, Line
from companion.scoring.table.header import Header

SPARE_ERAS = 2
"""How many eras keep their books besides the present one. An era runs from one correction to the
next, and its books share their steps."""


class _Contents(NamedTuple):
    book: Book
    let_stand: Chain[LetStand]


class _Shelf:
    """The snapshots of one table that have their contents, by the snapshot that began their era."""

    def __init__(self) -> None:
        self.lock = RLock()
        self.present: WeakSet[Snapshot] = WeakSet()
        self.eras: WeakKeyDictionary[Snapshot, WeakSet[Snapshot]] = WeakKeyDictionary()

    def make_room_for(self, era: "Snapshot") -> "WeakSet[Snapshot]":
        filled = self.eras.pop(era, None) or WeakSet()
        spare = [other for other in self.eras if other not in self.present]
        while len(spare) + (era not in self.present) > SPARE_ERAS:
            for snapshot in self.eras.pop(spare.pop(0)):
                snapshot._contents = None
        self.eras[era] = filled
        return filled


class Snapshot:
    """Everything that undo puts back. It never changes, though it may forget and rebuild."""

    __slots__ = (
        "__weakref__", "_change", "_contents", "_length", "_parent", "_players", "_root", "_shelf",
        "dim_played", "header",
    )  # fmt: skip

    def __init__(self, header: Header) -> None:
        """The snapshot of a table with no entries."""
        self.header, self.dim_played = header, True
        self._length, self._players = 0, len(header.names)
        # Nothing here refers back to itself, so a log is freed as soon as it is let go.
        self._parent: Snapshot | None = None
        self._root: Snapshot | None = None
        self._shelf = _Shelf()
        self._change: Change = Enter(())
        self._contents: _Contents | None = _Contents(Book.begin(header), Chain())

    @property
    def book(self) -> Book:
        """The entries as they then stood."""
        return (self._contents or self._build()).book

    @property
    def let_stand(self) -> Chain[LetStand]:
        """The fouls about which the table had decided to do nothing."""
        return (self._contents or self._build()).let_stand

    @property
    def settings(self) -> ChangeSettings:
        """The settings as they stand, as the action that would make them so."""
        return ChangeSettings(self.header.title, self.header.coin, self.dim_played, self.header.day)

    def make_present(self) -> None:
        """Build this snapshot's book, and keep its era whatever else is looked at."""
        with self._shelf.lock:
            self._shelf.present = WeakSet([self._era])
            self._build()

    def apply(self, change: Change) -> "Snapshot":
        """The snapshot after a change that has been checked."""
        new = Snapshot.__new__(Snapshot)
        new.header, new.dim_played = _header_after(self.header, change), self.dim_played
        new._length, new._players = self._length, self._players
        new._parent, new._root, new._shelf = self, self._era, self._shelf
        new._change, new._contents = change, None
        match change:
            case Enter(lines):
                new._count_in(lines)
            case Correct(start=start, stop=stop):
                if not start <= stop <= self._length:
                    raise IndexError("The book has no such lines.")
                new._root, new._length = None, self._length - (stop - start)
                new._players = max(self._players, len(new.header.names))
                new._count_in(change.lines)
            case Rename(player=player) | LetStand(player=player) if player >= self._players:
                raise IndexError("The book has no such player.")
            case ChangeSettings():
                new.dim_played = change.dim_played
        return new

    @property
    def _era(self) -> "Snapshot":
        """The snapshot just after the last correction, or else the first."""
        return self._root or self

    def _count_in(self, lines: Sequence[Line]) -> None:
        self._length += len(lines)
        self._players += sum(isinstance(line.entry, Joins) for line in lines)

    def _build(self) -> _Contents:
        with self._shelf.lock:
            path, known = [], self
            while (contents := known._contents) is None:
                path.append(known)
                assert known._parent
                known = known._parent
            if not path:
                return contents
            path.reverse()
            filled = self._shelf.make_room_for(self._era)
            skipped = path.index(self._era) if self._era in path else 0
            for snapshot in path[skipped:]:
                if snapshot is self._era:
                    changes = [earlier._change for earlier in path[: skipped + 1]]
                    contents = _after_corrections(contents, changes, snapshot.header)
                else:
                    contents = _after(contents, snapshot._change, snapshot.header)
                snapshot._contents = contents
                filled.add(snapshot)
            return contents


def _header_after(header: Header, change: Change) -> Header:
    match change:
        case Rename(player, name) if player < len(header.names):
            return replace(
                header, names=(*header.names[:player], name, *header.names[player + 1 :])
            )
        case ChangeSettings(title, coin, _, day):
            return replace(header, title=title, coin=coin, day=day)
        case Correct(names=names) if names:
            return replace(header, names=names)
    return header


def _after(contents: _Contents, change: Change, header: Header) -> _Contents:
    book, let_stand = contents
    match change:
        case Enter(lines):
            return _Contents(book.replay(lines), let_stand)
        case Rename(player, name):
            return _Contents(book.rename(player, name), let_stand)
        case ChangeSettings():
            return _Contents(book.with_header(header), let_stand)
        case LetStand():
            return _Contents(book, let_stand.push(change))
        case Correct():
            return _after_corrections(contents, [change], header)
        case _:
            assert_never(change)


def _after_corrections(contents: _Contents, changes: Sequence[Change], header: Header) -> _Contents:
    """Make the changes to the bare lines, and replay only what comes of them all."""
    book, let_stand = contents
    lines, unchanged = list(book.lines_from(0)), len(book.steps)
    founders = len(book.header.names)
    for change in changes:
        match change:
            case Enter():
                lines += change.lines
            case Rename(player, name):
                unchanged = 0
                if player >= founders:
                    _rename_newcomer(lines, player - founders, name)
            case LetStand():
                let_stand = let_stand.push(change)
            case Correct(start=start, stop=stop, names=names):
                serials = _serials(lines) if let_stand else []
                lines[start:stop] = change.lines
                let_stand = let_stand and _follow(let_stand, change, serials, _serials(lines))
                unchanged, founders = (
                    (0, len(names)) if names else (min(unchanged, start), founders)
                )
    begun = book.rewind(unchanged).with_header(header) if unchanged else Book.begin(header)
    return _Contents(begun.replay(lines[unchanged:]), let_stand)


def _rename_newcomer(lines: list[Line], place: int, name: str) -> None:
    joins = [(i, line.entry) for i, line in enumerate(lines) if isinstance(line.entry, Joins)]
    index, entry = joins[place]
    lines[index] = Line(replace(entry, name=name))


def _serials(lines: Sequence[Line]) -> list[int]:
    """The serial numbers of the hands that these lines begin and do not void."""
    serials, deals = list[int](), 0
    for entry, dealer in lines:
        if dealer is not None:
            serials.append(deals := deals + 1)
        elif isinstance(entry, Void):
            del serials[-1:]
    return serials


def _follow(
    let_stand: Chain[LetStand], correct: Correct, old: list[int], new: list[int]
) -> Chain[LetStand]:
    """Have each foul that was let stand follow its hand, whose serial number may have changed."""
    numbers, followed = {serial: number for number, serial in enumerate(old, 1)}, Chain[LetStand]()
    for foul in let_stand:
        number = correct.scope.renumber(correct.hand, numbers.get(foul.serial, 0))
        if 0 < number <= len(new):
            followed = followed.push(replace(foul, serial=new[number - 1]))
    return followed
