"""What a topic knows, and what it may answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from companion.english.words.terms import SentenceReading
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import listed
from companion.scoring.log.book import Book
from companion.scoring.money.coin import Coin
from companion.scoring.table.entry import Entry
from companion.scoring.table.state import Table


class PartialResult(NamedTuple):
    """As much of a hand's result as was said."""

    numbers: Mapping[Player, int]
    takers: Mapping[str, Player]


class Unclear(Refusal):
    """A sentence has no meaning here, or several, or only part of one. It says what to ask."""

    code = "unclear"

    def __init__(self, question: str, part: PartialResult | None = None) -> None:
        super().__init__(question)
        self.part = part


class Scene(NamedTuple):
    """The table at which something is said, and who says it."""

    book: Book
    speaker: Player | None
    group_coin: Coin | None = None
    """What a coin is worth in the table's group."""

    @property
    def table(self) -> Table:
        """The state of the table."""
        return self.book.table

    def named(self, players: Iterable[Player], last: str = "and") -> str:
        """`Ann, Ben and Cat`."""
        return listed((self.book.names[player] for player in players), last)

    def one(self, players: Sequence[Player | None], question: str) -> Player:
        """The one player who can be meant. Otherwise the question is asked, with the choices."""
        known = [player for player in players if player is not None]
        if len(known) != 1:
            raise Unclear(f"{question}: {self.named(known or self.table.seating.seated, 'or')}?")
        return known[0]


class Guess(NamedTuple):
    """What a reading may mean. The higher its doubt, the less likely that is."""

    entries: Sequence[Entry] | Unclear
    doubt: float = 0


Topic = Callable[[SentenceReading, Scene], Iterable[Guess]]
"""Yields nothing for a reading that is about something else, and may raise Unclear."""
