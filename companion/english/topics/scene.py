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


class Choice(NamedTuple):
    """One answer to a question about a sentence. The rules accept it."""

    entries: str
    """Text in the record's grammar. It can be entered now, unless `corrects` is set."""
    label: str = ""
    """A short answer, such as a player's name. If it is empty, the screen words the entries."""
    corrects: int | None = None
    """The number of a recorded hand, whose result `entries` replace."""


class Unclear(Refusal):
    """A sentence has no sure meaning. The message is one short sentence for the players.

    `choices` are the answers, if they can be listed. `part` is what the sentence gave of a result.
    `left_over` are the words, as typed, that no reading used.
    """

    code = "unclear"

    def __init__(
        self,
        message: str,
        part: PartialResult | None = None,
        *,
        choices: Iterable[Choice] = (),
        left_over: Iterable[str] = (),
    ) -> None:
        super().__init__(message)
        self.part, self.choices, self.left_over = part, tuple(choices), tuple(left_over)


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
