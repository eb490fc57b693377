"""An entry is one thing that the table is told: its wording, its fields and its effect."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from companion.scoring.cards import Card
from companion.scoring.errors import Impossible
from companion.scoring.hand import Hand
from companion.scoring.names import Player
from companion.scoring.table import Table
from companion.scoring.words import listed

PLAYER_FIELDS = ("player", "other", "after")
LAST_TRICK = "last"


class Row(NamedTuple):
    """One player's part of a tally: `Ann 2 QS`."""

    player: Player
    number: int
    marks: tuple[str, ...] = ()
    """Cards by their codes, and LAST_TRICK."""


@dataclass(frozen=True)
class Entry(ABC):
    """The name of a field says how it is read, written and stored.

    The names are `player`, `other` and `after` for players, `name` for a newcomer, and `card`,
    `cards`, `amount`, `number`, `rows` and `changes`.
    """

    kind: ClassVar[str]
    """Its name in stored tables, which may never change."""
    phrases: ClassVar[tuple[str, ...]]
    """Its wordings. All are read; the first that has just the filled fields is written."""
    example: ClassVar[str]
    about_hand: ClassVar[bool] = True
    """False for what concerns the table, and so outlives a hand that is voided or corrected."""

    @abstractmethod
    def apply(self, table: Table[Any]) -> Table[Any]:
        """The table afterwards. Raises Impossible if this cannot have happened."""

    def completed(self, table: Table[Any]) -> Self:
        """The entry with whatever was left to be understood filled in."""
        return self

    def question(self, table: Table[Any]) -> str | None:
        """What the players should be asked first, if the app cannot know it."""
        return None

    @property
    def filled(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    @property
    def phrase(self) -> str:
        fields = self.filled.keys()
        return next(p for p in self.phrases if set(re.findall(r"{(\w+)}", p)) == fields)

    def players(self) -> Iterator[Player]:
        for name, value in self.filled.items():
            if name in PLAYER_FIELDS:
                yield value
            elif name == "rows":
                yield from (row.player for row in value)


@dataclass(frozen=True)
class Play(Entry):
    """One or more cards. Each game says who may be left unnamed."""

    kind = "play"
    phrases = (
        "{player} plays {cards}",
        "{player} leads {cards}",
        "{player} {cards}",
        "plays {cards}",
        "{cards}",
    )
    example = "Ann plays 2C"

    cards: tuple[Card, ...]
    player: Player | None = None

    def apply(self, table: Table[Any]) -> Table[Any]:
        hand = table.current_hand()
        if self.player is not None:
            hand.require_player(self.player, table.names)
        for index, card in enumerate(self.cards):
            if hand.finished:
                raise Impossible(
                    f"Hand {hand.number} ended before {card}. Give the next hand its own entry."
                )
            hand = self.play(hand, card, index)
        return table.with_hand(hand)

    @abstractmethod
    def play(self, hand: Any, card: Card, index: int) -> Hand:
        """The hand after this entry's card at `index`."""


@dataclass(frozen=True)
class Result(Entry):
    """A hand's outcome, with a row for each of its players."""

    rows: tuple[Row, ...]

    def apply(self, table: Table[Any]) -> Table[Any]:
        hand = table.current_hand()
        by_player: dict[Player, Row] = {}
        for row in self.rows:
            hand.require_player(row.player, table.names)
            if row.player in by_player:
                raise Impossible(
                    f"{table.names[row.player]} is named twice. Name each player once."
                )
            by_player[row.player] = row
        if missing := [table.names[p] for p in hand.players if p not in by_player]:
            raise Impossible(f"There is no number for {listed(missing)}. Give one for each player.")
        return table.with_hand(self.finish(hand, by_player))

    @abstractmethod
    def finish(self, hand: Any, rows: Mapping[Player, Row]) -> Hand: ...

    def plain_numbers(self, rows: Mapping[Player, Row]) -> dict[Player, int]:
        if any(row.marks for row in rows.values()):
            raise Impossible(f"Give just a number for each player, like {self.example}.")
        return {player: row.number for player, row in rows.items()}


def require_positive(amount: int) -> None:
    if amount < 1:
        raise Impossible(f"An amount cannot be {amount}. Give 1 or more.")
