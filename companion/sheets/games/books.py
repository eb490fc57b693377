"""Turning a sheet's game into a book that can be stored."""

from collections.abc import Mapping

from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.basics.options import Options, check_options
from companion.scoring.basics.words import cited
from companion.scoring.games.hearts.entries import Scores, Written
from companion.scoring.games.hearts.paper import MOST_PLAYERS, flaw_in, least_target
from companion.scoring.games.registry import GAMES
from companion.scoring.log.book import Book
from companion.scoring.table.header import Header, check_players
from companion.sheets.games.parsed import SheetGame, SheetHand

HEARTS = GAMES["hearts"]


def flaw_of(hand: SheetHand, options: Options) -> str:
    """The reason why a hand is impossible, or an empty string if it needs no correction."""
    if len(hand.points) > MOST_PLAYERS:
        return ""  # No correction would help, since `book_of` refuses the whole game.
    if hand.bad_cell:
        return f"{cited(hand.bad_cell)} is not a whole number."
    return "" if hand.is_unchecked else flaw_in(hand.points, options)


def names_of(game: SheetGame) -> list[str]:
    """The names of a game's players. A column with no heading gets a name like "Player 4"."""
    return [name or f"Player {seat}" for seat, name in enumerate(game.names, 1)]


def totals_of(game: SheetGame) -> list[int]:
    """A game's final scores."""
    return list(map(sum, zip(*(hand.points for hand in game.hands), strict=True)))


def book_of(
    game: SheetGame, options: Options, day: Day | None, renames: Mapping[str, str] | None = None
) -> Book:
    """The book of a game, in which an impossible hand is kept as written.

    `renames` maps names in the sheet to the names to use. A Refusal names the row at fault.
    """
    hand, sheet_names = game.hands[0], names_of(game)
    try:
        names = check_players(HEARTS, ((renames or {}).get(name, name) for name in sheet_names))
        target = {"target": str(least_target([each.points for each in game.hands], options))}
        options = {**options, **check_options(HEARTS.options, target)}
        book = Book.begin(Header(HEARTS, names, options, day=day))
        for hand in game.hands:
            if hand.bad_cell:
                raise Impossible(
                    f"{flaw_of(hand, options)} Put it right.", code="impossible-scores"
                )
            is_written = hand.is_unchecked or flaw_in(hand.points, options)
            entry = (Written if is_written else Scores).from_numbers(hand.points)
            book = book.enter(
                entry, sheet_names.index(hand.dealer) if hand.dealer in sheet_names else None
            )
        book.check_limits()
    except Refusal as refusal:
        raise Refusal(f"At {hand.place}: {refusal}", hand.row, code=refusal.code) from None
    return book
