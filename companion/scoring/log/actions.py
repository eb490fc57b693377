"""The actions on a table. A table's log is an append-only list of these."""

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
    """The kind of change that a correction makes. Logs store these values, so never rename one."""

    HAND = "hand"
    REMOVED = "removed"
    INSERTED = "inserted"
    ENTRY = "entry"
    """One entry outside any hand, such as a payment, which is struck out."""
    SEATS = "seats"
    NAME = "name"

    def renumber(self, corrected: int | None, number: int) -> int:
        """The new number of hand `number` after hand `corrected` is corrected, or 0 if removed."""
        if corrected is None or number < corrected or self is Scope.HAND:
            return number
        if self is Scope.INSERTED:
            return number + 1
        return 0 if number == corrected else number - 1


@dataclass(frozen=True)
class Correct:
    """Replace the book's lines from index `start` up to `stop` with `lines`."""

    scope: Scope
    hand: int | None
    """The number of the hand that is replaced, removed or inserted."""
    start: int
    stop: int
    lines: tuple[Line, ...]
    names: Names | None = None
    """The header's new players, if they change. In that case `lines` is the whole book."""

    @classmethod
    def between(cls, before: Book, after: Book, scope: Scope, hand: int | None) -> Self:
        """The smallest correction that turns the book `before` into the book `after`."""
        old, new = before.lines_from(0), after.lines_from(0)
        if before.header.names != after.header.names:
            return cls(scope, hand, 0, len(old), new, after.header.names)
        start = common_prefix_length(old, new)
        same_end = common_prefix_length(old[start:][::-1], new[start:][::-1])
        return cls(scope, hand, start, len(old) - same_end, new[start : len(new) - same_end])


def common_prefix_length(some: Sequence[object], others: Sequence[object]) -> int:
    """How many items at the start of two sequences are equal."""
    pairs = enumerate(zip(some, others, strict=False))
    return next((i for i, (one, other) in pairs if one != other), min(len(some), len(others)))


@dataclass(frozen=True)
class Rename:
    """Give a player another name, in earlier entries as well."""

    player: Player
    name: str
    is_same_person: bool = True
    """False if the seat is given to whoever has that name in the table's group."""


@dataclass(frozen=True)
class ChangeSettings:
    """Change the settings that no score depends on."""

    title: str
    coin: Coin | None
    dim_played: bool
    """Whether the card pad dims cards already played. It is not written in the record."""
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
    """Take back the last change that has not been undone."""


@dataclass(frozen=True)
class Redo:
    """Restore the change that was last undone."""


@dataclass(frozen=True)
class ReplaceLinks:
    """Note that the table got new keys. It changes no score, and cannot be undone."""

    former: str = ""
    """The table's previous scoring key, by which a copy on another server can be matched."""


@dataclass(frozen=True)
class PlayAgain:
    """Note that the players went on to a new table. It changes no score, and cannot be undone."""

    key: str
    """The scoring key that the new table had when it was started."""


@dataclass(frozen=True)
class NextRound:
    """Note that the table's night went on to a round. It changes no score, and cannot be undone."""

    number: int
    day: Day
    """The night's date. A scorer can change the table's own, and so must not be led by that."""


@dataclass(frozen=True)
class ChangeGroup:
    """Note that the table joined a group, or left it. It changes no score, and cannot be undone."""

    name: str
    is_joined: bool


@dataclass(frozen=True)
class UseGroupCoin:
    """Take the value of the group's coin. It cannot be undone, and it outlasts every undo."""

    coin: Coin | None


Change = Enter | Correct | Rename | ChangeSettings | LetStand
"""The actions that can be undone."""

Action = (
    Start | Change | Undo | Redo | ReplaceLinks | PlayAgain | NextRound | ChangeGroup | UseGroupCoin
)
