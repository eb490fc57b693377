"""The types that a topic is given, and the types that it returns or raises."""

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
    """The part of a hand's result that a sentence gave: numbers, and who took which prize."""

    numbers: Mapping[Player, int]
    takers: Mapping[str, Player]


class Unclear(Refusal):
    """A sentence has no meaning, several, or an incomplete one. The message is the question."""

    code = "unclear"

    def __init__(self, question: str, part: PartialResult | None = None) -> None:
        super().__init__(question)
        self.part = part


class Scene(NamedTuple):
    """The context of a sentence: the table's book, and the player who is speaking."""

    book: Book
    speaker: Player | None
    group_coin: Coin | None = None
    """What a coin is worth in the table's group."""

    @property
    def table(self) -> Table:
        """The state of the table."""
        return self.book.table

    def named(self, players: Iterable[Player], last: str = "and") -> str:
        """The players' names as a list in words: `Ann, Ben and Cat`."""
        return listed((self.book.names[player] for player in players), last)

    def only_one(self, players: Sequence[Player | None], question: str) -> Player:
        """The only player in a list. If there are none or several, ask with a list of choices."""
        known = [player for player in players if player is not None]
        if len(known) != 1:
            raise Unclear(f"{question}: {self.named(known or self.table.seating.seated, 'or')}?")
        return known[0]


class Guess(NamedTuple):
    """One possible meaning of a reading: entries, or a question. More doubt means less likely."""

    entries: Sequence[Entry] | Unclear
    doubt: float = 0


Topic = Callable[[SentenceReading, Scene], Iterable[Guess]]
"""A function that guesses what a reading means. It yields nothing if the reading is about
something else. To ask a question, it raises `Unclear`."""
