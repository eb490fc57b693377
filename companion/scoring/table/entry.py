"""The base classes of entries. An entry is one recorded fact, such as a card or a result."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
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
    """What follows the number: card codes, and words from the game's `marks`."""


class Slots(dict[str, str]):
    """Maps each slot of an entry to the name of the dataclass field that holds its value.

    A slot is a placeholder in the entry's phrases, such as `{player}`. Its name is also a key in
    stored JSON, so it may never change, while a field can be renamed freely. The slots are
    `player`, `other` and `after` for players, `name` for a newcomer, and `card`, `cards`, `amount`,
    `number`, `choice`, `rows` and `changes`.
    """


@dataclass(frozen=True)
class Entry(ABC):
    """One recorded fact. A subclass defines how it is read, written, stored and applied."""

    kind: ClassVar[str]
    """The entry's name in stored tables, which may never change."""
    phrases: ClassVar[tuple[str, ...]]
    """The entry's wordings. All are read. The first with exactly the filled slots is written."""
    slots: ClassVar[Slots] = Slots()
    choices: ClassVar[tuple[str, ...]] = ()
    """The words that can fill the entry's `choice` slot."""
    example: ClassVar[str]
    """A valid wording, for error messages. Use the names Ann, Ben, Cat and Dan."""
    about_hand: ClassVar[bool] = True
    """False for an entry, such as a payment, that stays when a hand is voided or corrected."""
    begins_hand: ClassVar[bool] = False
    """Whether the entry begins the next hand if none is open."""
    gives_result: ClassVar[bool] = False
    """Whether the entry is a hand's result, or a part of it, so that another result replaces it."""
    takes_turn: ClassVar[bool] = False
    """Whether the entry uses up a turn, so that two of them sent at once conflict."""
    reserves_words: ClassVar[bool] = True
    """Set this to False in every new entry, because stored names may contain its words."""

    @classmethod
    def from_slots(cls, values: Mapping[str, Any]) -> Self:
        """Make an entry from the values of its slots."""
        return cls(**{cls.slots[slot]: value for slot, value in values.items()})

    @abstractmethod
    def apply(self, table: Table) -> Table:
        """The table after this entry. Raises Impossible if the entry breaks the rules."""

    def complete(self, table: Table) -> "Entry":
        """The entry with omitted values filled in from the table, such as whose turn it is."""
        return self

    def needs_agreement(self, table: Table) -> bool:
        """Whether to ask the players before recording the entry, as the app cannot verify it."""
        return False

    def support(self, table: Table) -> int | None:
        """A number that `rework` needs from the uncorrected table, or None if there is none."""
        return None

    def rework(self, table: Table, support: int | None) -> "Entry | None":
        """The entry adapted to a correction earlier in the book, or None to drop the entry.

        `table` is the corrected table just before the entry. `support` is what the entry's
        `support` method returned at the same point before the correction.
        """
        return self

    def renumber(self, numbers: Mapping[Player, Player]) -> Self:
        """The entry with each player's number replaced as `numbers` says."""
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
        """The value of each slot that is not None, by the slot's name."""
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
    """An entry that changes the latest hand, or begins the next hand if `begins_hand` is set."""

    def apply(self, table: Table) -> Table:
        hand = table.current_hand() if self.begins_hand else table.latest_hand()
        return table.with_hand(self.apply_to(cast(H, hand), table))

    @abstractmethod
    def apply_to(self, hand: H, table: Table) -> H:
        """The hand after this entry. Raises Impossible if the entry breaks the rules."""


@dataclass(frozen=True)
class Play(HandEntry[H]):
    """An entry that plays one or more cards. Each game decides when the player may be omitted."""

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
        """The hand after `self.cards[index]` is played."""


@dataclass(frozen=True)
class Result(HandEntry[H]):
    """An entry that gives a hand's outcome, with a row for each of the hand's players."""

    slots = Slots(rows="rows")
    gives_result = True
    begins_hand = True

    rows: tuple[ResultRow, ...]

    @classmethod
    def from_numbers(cls, numbers: Iterable[int]) -> Self:
        """The result with these numbers, in seat order, and no marks."""
        return cls(tuple(ResultRow(player, number) for player, number in enumerate(numbers)))

    def rework(self, table: Table, support: int | None) -> Entry | None:
        """Drop the result if the corrected cards end the hand by themselves."""
        return None if table.open_hand is None and table.latest_hand().followed else self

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
        """The hand with this result. The rows are already known to name each player once."""

    def plain_numbers(self) -> dict[Player, int]:
        """Each player's number. Raises Impossible if any row has marks."""
        if any(row.marks for row in self.rows):
            raise Impossible(
                "Give just a number for each player, and no cards.", code="wrong-marks"
            )
        return {row.player: row.number for row in self.rows}


def require_positive(amount: int) -> None:
    """Raise Impossible if an amount is less than 1."""
    if amount < 1:
        raise Impossible(f"An amount cannot be {amount}. Give 1 or more.", code="bad-amount")
