"""What the practice hands of the games share. Each keeps its state in the page's address."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.reports.short_names import short_names
from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Names
from companion.scoring.basics.options import Options, with_defaults
from companion.scoring.log.book import Book
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.game import Game
from companion.scoring.table.header import Header
from companion.web.games.board_parts import Tile

LEARNER = 1
_STAND_INS = ("Ann", "Ben", "Cat", "Dan")


@dataclass(frozen=True)
class Lesson:
    """One screen of a practice hand."""

    names: Names
    tiles: Sequence[Tile]
    plays: Sequence[Sighting]
    """The cards on the table."""
    happened: str
    """What those cards mean."""
    advice: str
    """What the learner should do now."""
    held: Sequence[Card]
    state: Sequence[tuple[str, str]]
    """The query's fields that lead to this screen. The learner's next card is added as `card`."""
    is_mistake: bool = False
    can_pass: bool = False
    """Whether it is someone else's turn, so that the learner only taps Next."""
    is_over: bool = False


def four_names(names: Names = ()) -> Names:
    """Four names for an example: the table's own, and then stand-ins if there are too few."""
    return tuple(dict.fromkeys((*names, *_STAND_INS)))[:4]


def practice_book(game: Game, names: Names, options: Options) -> Book:
    """An empty book for four. The learner is called You, and sits on the dealer's left."""
    others = [name for name in four_names(short_names(names)) if name != "You"]
    players = (others[0], "You", *others[-2:])
    return Book.begin(Header(game, players, with_defaults(game.options, options)))
