"""What can be done to a table. Its log is a list of these, and only ever grows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from companion.scoring.book import Line, Step
from companion.scoring.cards import Card
from companion.scoring.coin import Coin
from companion.scoring.header import Header
from companion.scoring.names import Player


@dataclass(frozen=True)
class Start:
    header: Header
    lines: tuple[Line, ...] = ()
    """Those of an imported record, which are undone one at a time."""


@dataclass(frozen=True)
class Record:
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Correct:
    """Put `lines` in the place of the book's entries from `start` up to `stop`."""

    hand: int | None
    """None when an entry outside any hand, such as a payment, is struck out."""
    start: int
    stop: int
    lines: tuple[Line, ...]

    @classmethod
    def between(cls, hand: int, steps: Sequence[Step], start: int, lines: tuple[Line, ...]) -> Self:
        """The smallest change that makes `lines` of everything from `start` on."""
        stop, end = len(steps), len(lines)
        while stop > start and end and steps[stop - 1].line == lines[end - 1]:
            stop, end = stop - 1, end - 1
        return cls(hand, start, stop, lines[:end])


@dataclass(frozen=True)
class Rename:
    player: Player
    name: str


@dataclass(frozen=True)
class Describe:
    title: str
    coin: Coin | None
    dim_played: bool
    """Whether the card pad dims cards already played. It is no part of the record."""


@dataclass(frozen=True)
class LetStand:
    """The table saw a foul and did nothing about it."""

    serial: int
    player: Player
    rule: str
    card: Card


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class ReplaceLinks:
    """Changes no score, and cannot be undone."""


Change = Record | Correct | Rename | Describe | LetStand
Action = Start | Change | Undo | Redo | ReplaceLinks
