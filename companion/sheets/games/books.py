"""From a sheet's games to books, and which of them a group has already."""

from collections.abc import Mapping

from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.basics.options import Options, check_options
from companion.scoring.basics.words import cited
from companion.scoring.games.hearts.entries import Written
from companion.scoring.games.hearts.paper import flaw_in, least_target, scores_of
from companion.scoring.games.registry import GAMES
from companion.scoring.log.book import Book
from companion.scoring.table.header import Header, check_players
from companion.sheets.games.parsed import SheetGame, SheetHand

HEARTS = GAMES["hearts"]


def flaw_of(hand: SheetHand, options: Options) -> str:
    """Why a hand cannot have happened, or nothing."""
    if hand.unread:
        return f"{cited(hand.unread)} is not a whole number."
    return "" if hand.is_unchecked else flaw_in(hand.points, options)


def names_of(game: SheetGame) -> list[str]:
    """A game's players. A column with no heading is named by its place."""
    return [name or f"Player {seat}" for seat, name in enumerate(game.names, 1)]


def totals_of(game: SheetGame) -> list[int]:
    """A game's final scores."""
    return list(map(sum, zip(*(hand.points for hand in game.hands), strict=True)))


def book_of(
    game: SheetGame, options: Options, day: Day | None, called: Mapping[str, str] | None = None
) -> Book:
    """A game's book, with any hand that cannot have happened kept as written."""
    hand, typed = game.hands[0], names_of(game)
    try:
        names = check_players(HEARTS, ((called or {}).get(name, name) for name in typed))
        target = {"target": str(least_target([each.points for each in game.hands], options))}
        options = {**options, **check_options(HEARTS.options, target)}
        book = Book.begin(Header(HEARTS, names, options, day=day))
        for hand in game.hands:
            if hand.unread:
                raise Impossible(
                    f"{flaw_of(hand, options)} Put it right.", code="impossible-scores"
                )
            is_written = hand.is_unchecked or flaw_in(hand.points, options)
            entry = Written.of(hand.points) if is_written else scores_of(hand.points)
            book = book.enter(entry, typed.index(hand.dealer) if hand.dealer in typed else None)
        book.check_limits()
    except Refusal as refusal:
        raise Refusal(f"At {hand.place}: {refusal}", hand.row, code=refusal.code) from None
    return book
