"""The score sheet as the screens show it."""

from collections import Counter
from typing import NamedTuple

from companion.reports.games import reporter_of
from companion.scoring.basics.names import Player
from companion.scoring.log.book import Book


class SheetCell(NamedTuple):
    """One player's score in one hand."""

    score: str
    total: str
    """The player's total after the hand."""
    marks: list[str]


class SheetLine(NamedTuple):
    """One hand. It has a cell for each player who has a score in it."""

    number: int
    note: str
    cells: dict[Player, SheetCell]


def sheet_lines(book: Book) -> list[SheetLine]:
    """A line for each hand, oldest first."""
    say, totals, lines = reporter_of(book), Counter[Player](), []
    for hand in book.table.hands:
        totals.update(hand.scores)
        cells = {
            player: SheetCell(say.score(score), say.score(totals[player]), say.marks(hand, player))
            for player, score in hand.scores.items()
            if hand.finished or score or player in hand.fines
        }
        lines.append(SheetLine(hand.number, say.hand_note(hand), cells))
    return lines
