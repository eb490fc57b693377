"""The example and the practice hand that teach a game."""

from dataclasses import dataclass

from flask import abort, request

from companion.reports.games import reporter_of
from companion.reports.reporter import Reporter
from companion.scoring.basics.cards import BY_CODE, Card
from companion.scoring.basics.names import Names
from companion.scoring.basics.options import with_defaults
from companion.scoring.log.book import Book
from companion.scoring.log.practice import Practice, practise
from companion.scoring.table.game import Game
from companion.scoring.table.hand import Hand
from companion.scoring.table.header import Header
from companion.web.games import screens_of

LEARNER = 1
_STAND_INS = ("Ann", "Ben", "Cat", "Dan")


@dataclass(frozen=True)
class Lesson:
    """The practice hand so far. Its state is kept in the page's address."""

    practice: Practice
    hand: Hand
    say: Reporter
    advice: str

    @property
    def cards(self) -> list[Card]:
        """The learner's cards, sorted."""
        return [card for card in self.hand.deck if card in self.practice.held]


def four_names(names: Names = ()) -> Names:
    """Four names for an example: the table's own, and then stand-ins if there are too few."""
    return tuple(dict.fromkeys((*names, *_STAND_INS)))[:4]


def lesson_of(game: Game, names: Names) -> Lesson:
    """The practice hand after the cards listed in the request's query. Nothing is stored."""
    deal = [[BY_CODE[code] for code in cards.split()] for cards in screens_of(game).practice_deal]
    others = [name for name in four_names(names) if name != "You"]
    players = (others[0], "You", *others[-2:])
    book = Book.begin(Header(game, players, with_defaults(game.options, {})))
    codes = [*request.args.getlist("played")[:52], request.args.get("card", "")]
    tried = [BY_CODE[code] for code in codes if code in BY_CODE]
    practice = practise(book, deal or abort(404), LEARNER, tried)
    table, say = practice.book.table, reporter_of(practice.book)
    hand = table.hands.last or table.current_hand()
    return Lesson(practice, hand, say, _advice(practice, hand, say))


def _advice(practice: Practice, hand: Hand, say: Reporter) -> str:
    if hand.finished:
        moral = screens_of(practice.book.game).practice_moral
        return f"That is the hand: {say.figures(hand.scores)}. {moral}"
    if practice.broken_rule:
        return f"Not {practice.mistake}: {say.foul_rules[practice.broken_rule].rule}."
    if practice.due:
        not_that = f"Not {practice.mistake}. " if practice.mistake else ""
        return f"{not_that}You hold {practice.due}, so you must play it."
    return say.turn_advice(hand)
