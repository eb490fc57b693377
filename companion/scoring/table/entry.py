"""An entry is one thing that the table is told: its wording, its fields and its effect."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, cast

from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.words import listed
from companion.scoring.table.hand import Hand
from companion.scoring.table.state import Table

H = TypeVar("H", bound=Hand)

PLAYER_SLOTS = ("player", "other", "after")


class ResultRow(NamedTuple):
    """One player's part of a result: `Ann 2 QS`."""

    player: Player
    number: int
    marks: tuple[str, ...] = ()
    """Cards by their codes, and the game's own marks."""


class Slots(dict[str, str]):
    """For each slot that an entry fills, the field that holds its value.

    A slot's name stands in the entry's phrases and is its key in stored JSON, so it may never
    change; a field can be renamed freely. The slots are `player`, `other` and `after` for players,
    `name` for a newcomer, and `card`, `cards`, `amount`, `number`, `rows` and `changes`.
    """


@dataclass(frozen=True)
class Entry(ABC):
    """One definition serves the reader, the writer, the store and the rules."""

    kind: ClassVar[str]
    """The entry's name in stored tables, which may never change."""
    phrases: ClassVar[tuple[str, ...]]
    """Its wordings. All are read; the first that has just the filled slots is written."""
    slots: ClassVar[Slots] = Slots()
    example: ClassVar[str]
    about_hand: ClassVar[bool] = True
    """False for what concerns the table, and so outlives a hand that is voided or corrected."""
    begins_hand: ClassVar[bool] = False
    """Whether the entry begins the next hand if none is open."""
    takes_turn: ClassVar[bool] = False
    """Whether the entry is the next step of the play, of which there can be only one."""
    reserves_words: ClassVar[bool] = True
    """False for an entry newer than the record itself, whose words old names may have used."""

    @classmethod
    def from_slots(cls, values: Mapping[str, Any]) -> Self:
        """Make an entry from the values of its slots."""
        return cls(**{cls.slots[slot]: value for slot, value in values.items()})

    @abstractmethod
    def apply(self, table: Table) -> Table:
        """The table afterwards. Raises Impossible if this cannot have happened."""

    def complete(self, table: Table) -> "Entry":
        """The entry with whatever was left to be understood filled in."""
        return self

    def needs_agreement(self, table: Table) -> bool:
        """Whether the players should be asked first, since the app cannot know that it is so."""
        return False

    def support(self, table: Table) -> int | None:
        """None unless the hand so far bears the entry out, and else a number for its `rework`."""
        return None

    def rework(self, table: Table, support: int | None) -> "Entry | None":
        """The entry as it should be made again after a correction before it, or None if not.

        `support` is what the entry's own `support` was in the hand as it stood.
        """
        return self

    def renumber(self, numbers: Mapping[Player, Player]) -> Self:
        """The entry with other numbers for its players."""
        values = self.filled
        for slot in values.keys() & PLAYER_SLOTS:
            values[slot] = numbers.get(values[slot], values[slot])
        if "rows" in values:
            values["rows"] = tuple(
                row._replace(player=numbers.get(row.player, row.player)) for row in values["rows"]
            )
        return self.from_slots(values)

    @property
    def filled(self) -> dict[str, Any]:
        """The value of each slot that has one."""
        values = ((slot, getattr(self, name)) for slot, name in self.slots.items())
        return {slot: value for slot, value in values if value is not None}

    @property
    def phrase(self) -> str:
        """The wording in which the entry is written."""
        slots = self.filled.keys()
        return next(p for p in self.phrases if set(re.findall(r"{(\w+)}", p)) == slots)

    def players(self) -> Iterator[Player]:
        """Everyone whom the entry names."""
        for slot, value in self.filled.items():
            if slot in PLAYER_SLOTS:
                yield value
            elif slot == "rows":
                yield from (row.player for row in value)


@dataclass(frozen=True)
class HandEntry(Entry, Generic[H]):
    """An entry that changes one hand: the latest, unless it is of a kind that begins the next."""

    def apply(self, table: Table) -> Table:
        hand = table.current_hand() if self.begins_hand else table.latest_hand()
        return table.with_hand(self.apply_to(cast(H, hand), table))

    @abstractmethod
    def apply_to(self, hand: H, table: Table) -> H:
        """The hand afterwards. Raises Impossible if this cannot have happened."""


@dataclass(frozen=True)
class Play(HandEntry[H]):
    """One or more cards. Each game says who may be left unnamed."""

    kind = "play"
    phrases = (
        "{player} plays {cards}",
        "{player} leads {cards}",
        "{player} {cards}",
        "plays {cards}",
        "{cards}",
    )
    slots = Slots(cards="cards", player="player")
    example = "Ann plays 2C"
    begins_hand = True
    takes_turn = True

    cards: tuple[Card, ...]
    player: Player | None = None

    def apply_to(self, hand: H, table: Table) -> H:
        if self.player is not None:
            hand.require_player(self.player, table.names)
        for index, card in enumerate(self.cards):
            if hand.finished:
                raise Impossible(
                    f"Hand {hand.number} ended before {card}. Give the next hand its own entry.",
                    code="hand-over",
                )
            hand = self.play(hand, index, table.names)
        return hand

    @abstractmethod
    def play(self, hand: H, index: int, names: Names) -> H:
        """The hand after this entry's card at `index`."""


@dataclass(frozen=True)
class Result(HandEntry[H]):
    """A hand's outcome, with a row for each of its players."""

    slots = Slots(rows="rows")
    begins_hand = True

    rows: tuple[ResultRow, ...]

    def apply_to(self, hand: H, table: Table) -> H:
        names, named = table.names, set[Player]()
        for row in self.rows:
            hand.require_player(row.player, names)
            if row.player in named:
                raise Impossible(
                    f"{names[row.player]} is named twice. Name each player once.",
                    code="named-twice",
                )
            named.add(row.player)
        if missing := [names[player] for player in hand.players if player not in named]:
            raise Impossible(
                f"There is no number for {listed(missing)}. Give one for each player.",
                code="player-missing",
            )
        return self.finish(hand, names)

    @abstractmethod
    def finish(self, hand: H, names: Names) -> H:
        """The hand with this result, whose rows are known to name each of its players once."""

    def plain_numbers(self) -> dict[Player, int]:
        """Each player's number, in a result that allows no marks."""
        if any(row.marks for row in self.rows):
            raise Impossible(
                "Give just a number for each player, and no cards.", code="wrong-marks"
            )
        return {row.player: row.number for row in self.rows}


def require_positive(amount: int) -> None:
    """Refuse an amount of nothing, or less."""
    if amount < 1:
        raise Impossible(f"An amount cannot be {amount}. Give 1 or more.", code="bad-amount")
