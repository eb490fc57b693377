"""Reading a score sheet for `companion score` and `companion import`."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

import click

from companion.reports.terminal import printable
from companion.reports.wording import day_words
from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import Ambiguous, Refusal
from companion.scoring.basics.options import check_options
from companion.scoring.basics.words import cited, counted
from companion.scoring.log.book import Book
from companion.scoring.notation.tokens import tokenize
from companion.scoring.notation.values import read_changes
from companion.sheets.games.books import HEARTS, book_of, flaw_of
from companion.sheets.games.parsed import NumberKind, ParsedSheet, ReadSettings, SheetGame
from companion.sheets.games.reader import read_sheet
from companion.sheets.grid.dates import DAY_FIRST, MONTH_FIRST
from companion.sheets.grid.tabs import tabs_in_file

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = (
    click.option("--as-written", is_flag=True, help="Keep a sheet's impossible hands, unchecked."),
    click.option(
        "--numbers",
        type=click.Choice([numbers.value for numbers in NumberKind]),
        help="Whether a sheet has each hand's points, or running totals.",
    ),
    click.option("--game", type=click.IntRange(1), metavar="N", help="Only a sheet's Nth game."),
    click.option("--rules", metavar="TEXT", help="A sheet's house rules, as in a rules: line."),
    click.option(
        "--dates",
        type=click.Choice([DAY_FIRST, MONTH_FIRST]),
        help="How a sheet writes a date like 03/04/2026.",
    ),
)


def sheet_options(command: F) -> F:
    """Give a command the flags of `Flags`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


class SheetFlags(NamedTuple):
    """What the command line says of a sheet."""

    as_written: bool
    numbers: str | None
    game: int | None
    rules: str | None
    dates: str | None


class SheetBooks(NamedTuple):
    """A sheet's games and their dates, and by their places the books of those that are wanted."""

    games: list[SheetGame]
    days: list[Day | None]
    books: dict[int, Book]

    def renamed_books(self, called: Mapping[str, str]) -> dict[int, Book]:
        """The books, with some of the players called otherwise."""
        return {
            place: book_of(self.games[place], book.header.options, self.days[place], called)
            if called.keys() & book.names
            else book
            for place, book in self.books.items()
        }


class ImpossibleHands(Refusal):
    """Some hands cannot have happened. `lines` names each, with its row."""

    def __init__(self, lines: list[tuple[int, str]], advice: str) -> None:
        super().__init__(advice, lines[0][0], code="impossible-scores")
        self.lines = lines


def read_games(file: str, data: bytes, flags: SheetFlags, needs_one: bool) -> SheetBooks:
    """The games that were asked for. What is worth knowing about them goes to standard error."""
    rules = check_options(HEARTS.options, read_changes(tokenize(flags.rules or "")))
    choices = ReadSettings(
        numbers=NumberKind(flags.numbers) if flags.numbers else None, rules=rules
    )
    reading = read_sheet(tabs_in_file(file, data), choices)
    games, days = reading.games, reading.days(flags.dates)
    wanted = _wanted(reading, flags, needs_one)
    reading = reading._replace(games=[games[place] for place in wanted])
    for place in wanted:
        if (date := games[place].date) and date.day_first and date.month_first and not days[place]:
            raise Ambiguous(
                f"{cited(date.text)} could be {day_words(date.day_first)} or"
                f" {day_words(date.month_first)}. Say --dates {DAY_FIRST} or {MONTH_FIRST}.",
                games[place].hands[0].row,
            )
    _require_no_slips(reading, choices, flags.as_written)
    books = {place: book_of(games[place], choices.options, days[place]) for place in wanted}
    for note in reading.notes:
        click.echo(printable(f"{file}: {note}"), err=True)
    return SheetBooks(games, days, books)


def _wanted(reading: ParsedSheet, flags: SheetFlags, needs_one: bool) -> list[int]:
    count = len(reading.games)
    if reading.is_tied:
        raise Ambiguous(
            "The numbers fit as well as each hand's points as they do as running totals. Say"
            " --numbers points or --numbers totals."
        )
    if (flags.game or 0) > count or (needs_one and count > 1 and not flags.game):
        raise Ambiguous(
            f"This sheet has {counted(count, 'game')}. Say --game N, from 1 to {count}."
        )
    return [flags.game - 1] if flags.game else list(range(count))


def _require_no_slips(reading: ParsedSheet, choices: ReadSettings, as_written: bool) -> None:
    hands = (hand for game in reading.games for hand in game.hands if hand.unread or not as_written)
    flaws = [(hand, flaw_of(hand, choices.options)) for hand in hands]
    if lines := [(hand.row, f"At {hand.place}: {flaw}") for hand, flaw in flaws if flaw]:
        advice = f"{counted(len(lines), 'hand')} cannot have happened. Correct the sheet"
        if (rules := reading.best_rules(choices.rules)) != choices.rules:
            advice += f", try --rules {','.join(map('='.join, rules.items()))}"
        raise ImpossibleHands(lines, advice + ("." if as_written else ", or use --as-written."))
