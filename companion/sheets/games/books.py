"""Checking a sheet's hands against the rules, and turning its games into books."""

from collections.abc import Iterator, Mapping

from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import Impossible, OverLimit, Refusal
from companion.scoring.basics.options import Options, changed_options
from companion.scoring.basics.words import cited, counted
from companion.scoring.entries.common import ChangeOptions, Dealt, Fined, Ruling
from companion.scoring.games.hearts.entries import Forfeits, Scores, Written
from companion.scoring.games.hearts.options import TARGET, pack_for
from companion.scoring.games.hearts.paper import MOST_PLAYERS, Points, flaw_in, least_target
from companion.scoring.games.registry import GAMES
from companion.scoring.log.book import Book
from companion.scoring.table.entry import Entry
from companion.scoring.table.header import Header, check_players
from companion.sheets.games.parsed import SheetGame, SheetHand, options_from

HEARTS = GAMES["hearts"]


def flaw_of(hand: SheetHand, rules: Options) -> str:
    """The reason why a hand is impossible, or an empty string if it needs no correction."""
    if len(hand.points) > MOST_PLAYERS:
        return ""  # No correction would help, since `book_of` refuses the whole game.
    if hand.bad_cell:
        return f"{cited(hand.bad_cell)} is not a whole number."
    options = options_from(hand.rules, rules)
    if hand.is_unchecked or _is_forfeit(hand, options):
        return ""
    return flaw_in(_before_fines(hand), options)


def names_of(game: SheetGame) -> list[str]:
    """The names of a game's players. A column with no heading gets a name like "Player 4"."""
    return [name or f"Player {seat}" for seat, name in enumerate(game.names, 1)]


def totals_of(game: SheetGame) -> list[int]:
    """A game's final scores."""
    return list(map(sum, zip(*(hand.points for hand in game.hands), strict=True)))


def raised_target(game: SheetGame, rules: Options) -> int | None:
    """The lowest target that lets every hand stand, if play went on past the one that was set."""
    if game.last_rules != game.hands[0].rules:
        return None  # The sheet says how the rules changed.
    options = options_from(game.last_rules, rules)
    target = least_target([hand.points for hand in game.hands], options)
    return None if target == int(options["target"]) else target


def book_of(
    game: SheetGame, rules: Options, day: Day | None, renames: Mapping[str, str] | None = None
) -> Book:
    """The book of a game, in which an impossible hand is kept as written.

    `renames` maps names in the sheet to the names to use. A Refusal names the row at fault.
    """
    hand, sheet_names = game.hands[0], names_of(game)
    try:
        names = check_players(HEARTS, ((renames or {}).get(name, name) for name in sheet_names))
        if target := raised_target(game, rules):
            rules = {**rules, "target": _checked_target(target, game)}
        book = Book.begin(Header(HEARTS, names, options_from(hand.rules, rules), day=day))
        for hand in game.hands:
            book = _with_options(book, options_from(hand.rules, rules))
            dealer = sheet_names.index(hand.dealer) if hand.dealer in sheet_names else None
            for entry in _entries(hand, rules):
                book = book.enter(entry, dealer if entry.begins_hand else None)
        book = _with_options(book, options_from(game.last_rules, rules))
    except Refusal as refusal:
        raise Refusal(f"At {hand.place}: {refusal}", hand.row, code=refusal.code) from None
    return book


def _checked_target(target: int, game: SheetGame) -> str:
    if TARGET.numbers and target not in TARGET.numbers:
        raise OverLimit(
            f"This game goes on for {counted(len(game.hands), 'hand')}, past"
            f" {TARGET.numbers[-1]:,} points. If it is several games, leave a blank row after each."
        )
    return str(target)


def _with_options(book: Book, options: Options) -> Book:
    changes = changed_options(book.table.options, options)
    return book.enter(ChangeOptions(changes)) if changes else book


def _entries(hand: SheetHand, rules: Options) -> Iterator[Entry]:
    flaw = flaw_of(hand, rules)
    if hand.bad_cell:
        raise Impossible(f"{flaw} Put it right.", code="impossible-scores")
    yield from (entry for entry in hand.noted if not isinstance(entry, Ruling))
    is_forfeit = _is_forfeit(hand, options_from(hand.rules, rules))
    result = Written if hand.is_unchecked or flaw else Scores
    yield Dealt() if is_forfeit else result.from_numbers(_before_fines(hand))
    rulings = Ruling if is_forfeit else Fined
    yield from (entry for entry in hand.noted if isinstance(entry, rulings))


def _before_fines(hand: SheetHand) -> Points:
    points = list(hand.points)
    for entry in hand.noted:
        if isinstance(entry, Fined):
            points[entry.player] -= entry.amount
    return tuple(points)


def _is_forfeit(hand: SheetHand, options: Options) -> bool:
    """Whether a forfeit is noted beside the hand, and the hand's points are that forfeit's."""
    if not (losers := {entry.player for entry in hand.noted if isinstance(entry, Forfeits)}):
        return False
    lost = pack_for(options).all_points
    return all(n == lost * (player in losers) for player, n in enumerate(_before_fines(hand)))
