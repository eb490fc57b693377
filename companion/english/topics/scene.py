"""What a topic is, what it is given, and what it returns or raises."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum, auto
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar, cast

from companion.english.words.terms import Kind, Label, SentenceReading, Term
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import listed
from companion.scoring.groups.debts import MoneyAtTable
from companion.scoring.log.book import Book
from companion.scoring.money.coin import Coin
from companion.scoring.money.settlement import Payment
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import Hand
from companion.scoring.table.state import Table

T = TypeVar("T")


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

    `choices` are the answers, and the message is a question only if there are some. `part` is what
    the sentence gave of a result. `left_over` are the words, as typed, that no reading used.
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


class MissingFact(Unclear):
    """A reading lacks one fact. The interpreter tries it again with each of the `answers`.

    The message says what to do if none of them makes it whole.
    """

    def __init__(
        self, question: str, advice: str, answers: Mapping[str, Any], part: PartialResult | None
    ) -> None:
        super().__init__(advice, part)
        self.question, self.answers = question, answers


class Scene(NamedTuple):
    """The context of a sentence: the table's book, and the player who is speaking."""

    book: Book
    speaker: Player | None
    in_group: MoneyAtTable | None = None
    correcting: Hand | None = None
    """The recorded hand that the sentence is read as correcting. `book` then ends before it."""
    answers: Mapping[str, Any] = MappingProxyType({})
    """The answers that are being tried, by question."""

    @property
    def table(self) -> Table:
        """The state of the table."""
        return self.book.table

    @property
    def coin(self) -> Coin | None:
        """What a coin is worth."""
        return self.book.header.coin or (self.in_group.coin if self.in_group else None)

    @property
    def due(self) -> Sequence[Payment]:
        """The payments that Settle up lists."""
        return self.in_group.due if self.in_group else self.table.ledger.settlement.due

    def named(self, players: Iterable[Player], last: str = "and") -> str:
        """The players' names as a list in words: `Ann, Ben and Cat`."""
        return listed((self.book.names[player] for player in players), last)

    def ask(
        self,
        question: str,
        advice: str,
        answers: Mapping[str, T],
        part: PartialResult | None = None,
    ) -> T:
        """The answer that is being tried. Raises `MissingFact` the first time that it is asked.

        `answers` has each possible answer by the label of its button.
        """
        if question not in self.answers:
            raise MissingFact(question, advice, answers, part)
        if self.answers[question] not in answers.values():
            raise Unclear(advice, part)
        return cast(T, self.answers[question])

    def who(
        self, did_what: str, among: Iterable[Player] = (), part: PartialResult | None = None
    ) -> Player:
        """Ask which player did something, such as `took Q♠`. By default, it is anyone seated."""
        players = list(among) or self.table.seating.seated
        answers = {self.book.names[player]: player for player in players}
        return self.ask(f"Who {did_what}?", f"Say who {did_what}.", answers, part)

    def only_one(self, players: Sequence[Player | None], did_what: str) -> Player:
        """The only player in a list. If there are none or several, ask who did it."""
        known = [player for player in players if player is not None]
        return known[0] if len(known) == 1 else self.who(did_what, known)


class Support(IntEnum):
    """How well a guess stands without the words that are left over."""

    NONE = auto()
    WHOLE = auto()
    """It is a whole result or a request, though some of it may have been worked out."""
    STATED = auto()
    """Each player's number was said."""
    ADDS_UP = auto()
    """The numbers that were said add up exactly, as few misread ones would."""


class Guess(NamedTuple):
    """One possible meaning of a reading: entries, or why not. More doubt means less likely."""

    entries: Sequence[Entry] | Refusal
    doubt: float = 0
    support: Support = Support.NONE
    uses: Sequence[Term] = ()
    """Terms that it accounts for besides the topic's, such as a newcomer's name."""


Guesser = Callable[[SentenceReading, Scene], Iterable[Guess]]
SMALL_WORDS = (
    Kind.PLAYER, Kind.HIM, Kind.MY, Kind.AND, Kind.PAUSE, Kind.GET, Kind.JUST, Kind.TO, Kind.FROM,
    Kind.UNIT, Kind.THIS_HAND, Kind.EARLIER,
)  # fmt: skip


class Topic(NamedTuple):
    """One thing that a sentence can say, such as a fine."""

    guess: Guesser
    """Yields nothing if the reading is about something else, and may raise `Unclear`."""
    uses: tuple[Label, ...]
    """The terms that it accounts for. Any other fact rules it out; any other word is left over."""


def topic(*uses: Label) -> Callable[[Guesser], Topic]:
    """Make a function a topic that uses these kinds and roles, besides names and small words."""
    return lambda guess: Topic(guess, (*uses, *SMALL_WORDS))
