"""A reporter for each game. A game that has none here uses the base `Reporter`."""

from companion.reports.games.hearts import HeartsReporter
from companion.reports.games.nazareen import NazareenReporter
from companion.reports.reporter import Reporter
from companion.scoring.log.book import Book
from companion.scoring.table.game import Game

REPORTERS: dict[str, type[Reporter]] = {
    "hearts": HeartsReporter,
    "queen-nazareen": NazareenReporter,
}


def reporter_type(game: Game) -> type[Reporter]:
    """The reporter class for a game."""
    return REPORTERS.get(game.id, Reporter)


def reporter_of(book: Book) -> Reporter:
    """The reporter for a book's game and names."""
    return reporter_type(book.game)(book)
