"""The registry of each game's own reporter. A game with none gets the plain one."""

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
    """The class that words a game."""
    return REPORTERS.get(game.id, Reporter)


def reporter_of(book: Book) -> Reporter:
    """The reporter for a book's game and names."""
    return reporter_type(book.game)(book)
