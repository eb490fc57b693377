"""What can be done to a table. Its log is a list of these, and only ever grows."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from companion.scoring.basics.cards import Card
from companion.scoring.basics.dates import Day
from companion.scoring.basics.names import Names, Player
from companion.scoring.log.book import Book, Line
from companion.scoring.money.coin import Coin
from companion.scoring.table.header import Header


@dataclass(frozen=True)
class Start:
    """Set a table up."""

    header: Header
    lines: tuple[Line, ...] = ()
    """The lines of an imported record, which are undone one at a time."""


@dataclass(frozen=True)
class Enter:
    """Add lines to the book. They are undone together."""

    lines: tuple[Line, ...]


class Scope(StrEnum):
    """What a correction is of. The values are stored."""

    HAND = "hand"
    REMOVED = "removed"
    INSERTED = "inserted"
    ENTRY = "entry"
    """One entry outside any hand, such as a payment, which is struck out."""
    SEATS = "seats"
    NAME = "name"

    def renumber(self, corrected: int | None, number: int) -> int:
        """The number that a hand has after a correction of hand `corrected`, or 0 if it is gone."""
        if corrected is None or number < corrected or self is Scope.HAND:
            return number
        if self is Scope.INSERTED:
            return number + 1
        return 0 if number == corrected else number - 1


@dataclass(frozen=True)
class Correct:
    """Put `lines` in the place of the book's lines from `start` up to `stop`."""

    scope: Scope
    hand: int | None
    """The number of the hand that is replaced, removed or inserted."""
    start: int
    stop: int
    lines: tuple[Line, ...]
    names: Names | None = None
    """The header's new players, if they change. The lines are then the whole book."""

    @classmethod
    def between(cls, before: Book, after: Book, scope: Scope, hand: int | None) -> Self:
        """The smallest change that makes one book of another."""
        old, new = before.lines_from(0), after.lines_from(0)
        if before.header.names != after.header.names:
            return cls(scope, hand, 0, len(old), new, after.header.names)
        start = _count_alike(old, new)
        same_end = _count_alike(old[start:][::-1], new[start:][::-1])
        return cls(scope, hand, start, len(old) - same_end, new[start : len(new) - same_end])


def _count_alike(some: Sequence[Line], others: Sequence[Line]) -> int:
    """How many lines two sequences begin with in common."""
    pairs = enumerate(zip(some, others, strict=False))
    return next((i for i, (one, other) in pairs if one != other), min(len(some), len(others)))


@dataclass(frozen=True)
class Rename:
    """Give a player another name, in the past as well."""

    player: Player
    name: str


@dataclass(frozen=True)
class ChangeSettings:
    """Change the settings that no score depends on."""

    title: str
    coin: Coin | None
    dim_played: bool
    """Whether the card pad dims cards already played. It is no part of the record."""
    day: Day | None


@dataclass(frozen=True)
class LetStand:
    """Note that the table saw a foul and did nothing about it."""

    serial: int
    """The serial number of the foul's hand."""
    player: Player
    rule: str
    card: Card


@dataclass(frozen=True)
class Undo:
    """Take back the last change that stands."""


@dataclass(frozen=True)
class Redo:
    """Restore the change that was last undone."""


@dataclass(frozen=True)
class ReplaceLinks:
    """Note that the table got new keys. It changes no score, and cannot be undone."""

    former: str = ""
    """The scoring key that it had, by which a copy elsewhere still knows it."""


@dataclass(frozen=True)
class PlayAgain:
    """Note that the players went on to a new table. It changes no score, and cannot be undone."""

    key: str
    """The new table's scoring key, as it was then."""


@dataclass(frozen=True)
class ChangeGroup:
    """Note that the table joined a group, or left it. It changes no score, and cannot be undone."""

    name: str
    is_joined: bool


Change = Enter | Correct | Rename | ChangeSettings | LetStand
"""The actions that can be undone."""

Action = Start | Change | Undo | Redo | ReplaceLinks | PlayAgain | ChangeGroup
