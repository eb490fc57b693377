"""A table as it stood after some changes. Its book is built when first read, and then kept.

A correction changes the outcome of every later line. So the changes are first made to the bare
lines, which are then replayed once, however many corrections there were.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from companion.scoring.basics.chain import Chain
from companion.scoring.basics.limits import MAX_ENTRIES
from companion.scoring.entries.common import Void
from companion.scoring.entries.seats import Joins
from companion.scoring.log.actions import Change, ChangeSettings, Correct, Enter, LetStand, Rename
from companion.scoring.log.book import Book, Line
from companion.scoring.money.coin import Coin
from companion.scoring.table.header import Header

MAX_REPLAYED = 8 * MAX_ENTRIES
"""Once a log's corrections have replayed this many lines, further replays are not kept."""
_NO_CHANGE = Enter(())


class _Contents(NamedTuple):
    book: Book
    let_stand: Chain[LetStand]


@dataclass
class ReplayCount:
    """How many lines have been replayed for a log's corrections. All its snapshots share one."""

    lines: int = 0


@dataclass(eq=False, repr=False, slots=True)
class Snapshot:
    """Everything that undo puts back: the book, the settings and the fouls that were let stand."""

    header: Header
    dim_played: bool
    replayed: ReplayCount
    _line_count: int
    _player_count: int
    _parent: "Snapshot | None" = None
    _change: Change = _NO_CHANGE
    _contents: _Contents | None = None

    @classmethod
    def begin(cls, header: Header) -> Self:
        """The snapshot of a table with no entries."""
        empty = _Contents(Book.begin(header), Chain())
        return cls(header, True, ReplayCount(), 0, len(header.names), _contents=empty)

    @property
    def book(self) -> Book:
        """The book as it stood at this point."""
        return (self._contents or self._build()).book

    @property
    def let_stand(self) -> Chain[LetStand]:
        """The fouls about which the table had decided to do nothing."""
        return (self._contents or self._build()).let_stand

    @property
    def settings(self) -> ChangeSettings:
        """The settings at this point, in the form of the action that would set them."""
        return ChangeSettings(self.header.title, self.header.coin, self.dim_played, self.header.day)

    def apply(self, change: Change) -> "Snapshot":
        """The snapshot after a change. Raises IndexError if a line or player does not exist."""
        header, dim_played = _header_after(self.header, change), self.dim_played
        lines, players = self._line_count, self._player_count
        match change:
            case Correct(start=start, stop=stop):
                if not start <= stop <= lines:
                    raise IndexError("The book has no such lines.")
                lines, players = lines - (stop - start), max(players, len(header.names))
            case Rename(player=player) | LetStand(player=player) if player >= players:
                raise IndexError("The book has no such player.")
            case ChangeSettings():
                dim_played = change.dim_played
        if isinstance(change, Enter | Correct):
            lines += len(change.lines)
            players += sum(isinstance(line.entry, Joins) for line in change.lines)
        return Snapshot(header, dim_played, self.replayed, lines, players, self, change)

    def with_coin(self, coin: Coin | None) -> "Snapshot":
        """The snapshot with another value for a coin."""
        return self.apply(replace(self.settings, coin=coin))

    def _build(self) -> _Contents:
        """Work forward from the nearest built snapshot, skipping to the last correction."""
        path, built = list[Snapshot](), self
        while (contents := built._contents) is None:
            path.append(built)
            assert built._parent
            built = built._parent
        path.reverse()
        changes = [snapshot._change for snapshot in path]
        last = max((i for i, c in enumerate(changes) if isinstance(c, Correct)), default=-1)
        is_kept = last < 0 or self.replayed.lines < MAX_REPLAYED
        for snapshot in path[max(last, 0) :]:
            if isinstance(snapshot._change, Correct):
                contents, count = _after_corrections(contents, changes[: last + 1], snapshot.header)
                self.replayed.lines += count
            else:
                contents = _after(contents, snapshot._change, snapshot.header)
            if is_kept:  # If another thread has built the snapshot meanwhile, its book stays.
                contents = snapshot._contents = snapshot._contents or contents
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
    """The contents after one change that is not a correction."""
    book, let_stand = contents
    match change:
        case Enter(lines):
            return _Contents(book.replay(lines), let_stand)
        case Rename(player, name):
            return _Contents(book.rename(player, name), let_stand)
        case ChangeSettings():
            return _Contents(replace(book, header=header), let_stand)
        case LetStand():
            return _Contents(book, let_stand.push(change))
    raise TypeError(change)


def _after_corrections(
    contents: _Contents, changes: Sequence[Change], header: Header
) -> tuple[_Contents, int]:
    """The contents after any changes, and how many lines had to be replayed to get them."""
    book, let_stand = contents
    lines, unchanged = list(book.lines_from(0)), len(book.steps)
    header_players = len(book.header.names)
    for change in changes:
        match change:
            case Enter():
                lines += change.lines
            case Rename(player, name):
                unchanged = 0
                if player >= header_players:
                    _rename_newcomer(lines, player - header_players, name)
            case LetStand():
                let_stand = let_stand.push(change)
            case Correct(start=start, stop=stop, names=names):
                serials = _serials(lines) if let_stand else []
                lines[start:stop] = change.lines
                let_stand = let_stand and _renumber(let_stand, change, serials, _serials(lines))
                unchanged = 0 if names else min(unchanged, start)
                header_players = len(names) if names else header_players
    begun = replace(book.rewind(unchanged), header=header) if unchanged else Book.begin(header)
    return _Contents(begun.replay(lines[unchanged:]), let_stand), len(lines) - unchanged


def _rename_newcomer(lines: list[Line], place: int, name: str) -> None:
    """Change the name in the Joins line of the newcomer at this place in order of arrival."""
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


def _renumber(
    let_stand: Chain[LetStand], correct: Correct, old: list[int], new: list[int]
) -> Chain[LetStand]:
    """The fouls that were let stand, with the serial numbers that a correction gave their hands."""
    numbers = {serial: number for number, serial in enumerate(old, 1)}
    renumbered = Chain[LetStand]()
    for foul in let_stand:
        number = correct.scope.renumber(correct.hand, numbers.get(foul.serial, 0))
        if 0 < number <= len(new):
            renumbered = renumbered.push(replace(foul, serial=new[number - 1]))
    return renumbered
