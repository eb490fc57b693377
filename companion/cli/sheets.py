"""Reading a score sheet for `companion score` and `companion import`."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

import click

from companion.reports.terminal import printable
from companion.reports.wording import day_words
from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import Ambiguous, Impossible
from companion.scoring.basics.options import Options
from companion.scoring.basics.words import cited, counted
from companion.scoring.log.book import Book
from companion.scoring.notation.values import read_rules
from companion.sheets.games.books import HEARTS, book_of, flaw_of
from companion.sheets.games.evidence import guess_rules
from companion.sheets.games.parsed import NumberKind, ParsedSheet, ReadSettings, SheetGame
from companion.sheets.games.reader import NotHearts, TwoReadings, read_sheet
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
    """A decorator that gives a command the flags in `SheetFlags`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


class SheetFlags(NamedTuple):
    """The command-line flags that say how to read a sheet."""

    as_written: bool
    numbers: str | None
    game: int | None
    rules: str | None
    dates: str | None


class SheetBooks(NamedTuple):
    """All of a sheet's games and dates, and the books of the wanted games by their index."""

    games: list[SheetGame]
    days: list[Day | None]
    books: dict[int, Book]
    rules: Options

    def book(self, index: int, renames: Mapping[str, str]) -> Book | None:
        """A wanted game's book, with the group's names for its players."""
        if (book := self.books.get(index)) and renames.keys() & book.names:
            book = book_of(self.games[index], self.rules, self.days[index], renames)
        return book


def read_games(file: str, data: bytes, flags: SheetFlags, needs_one: bool) -> SheetBooks:
    """Read the games that the flags ask for, and print any notes on standard error."""
    rules = read_rules(HEARTS.options, flags.rules or "")
    numbers = NumberKind(flags.numbers) if flags.numbers else None
    settings = ReadSettings(numbers=numbers, rules=rules, anyway=flags.as_written)
    parsed = _read(file, data, settings)
    games, days = parsed.games, parsed.days(flags.dates)
    wanted = _wanted_games(parsed, flags, needs_one)
    parsed = parsed._replace(games=[games[index] for index in wanted])
    for index in wanted:
        if odd := games[index].odd_name:
            raise Ambiguous(
                f"At {odd.place}: {cited(odd.typed)} is here in place of {cited(odd.usual)}, who is"
                " in the game's other hands. Write the same name in every hand.",
                odd.rows[0],
            )
        if (date := games[index].date) and date.day_first and date.month_first and not days[index]:
            raise Ambiguous(
                f"{cited(date.text)} could be {day_words(date.day_first)} or"
                f" {day_words(date.month_first)}. Say --dates {DAY_FIRST} or {MONTH_FIRST}.",
                games[index].hands[0].row,
            )
    _require_possible_hands(file, parsed, settings, flags.as_written)
    books = {index: book_of(games[index], rules, days[index]) for index in wanted}
    for note in parsed.notes:
        click.echo(printable(f"{file}: {note}"), err=True)
    return SheetBooks(games, days, books, rules)


def _read(file: str, data: bytes, settings: ReadSettings) -> ParsedSheet:
    try:
        return read_sheet(tabs_in_file(file, data), settings)
    except NotHearts as refusal:
        raise NotHearts(
            f"{refusal}{' To read it anyway, use --as-written.' * refusal.can_read_anyway}"
        ) from None
    except TwoReadings as refusal:
        raise TwoReadings(
            f"{refusal} Delete the other columns, or bring the sheet in on the app's home page,"
            " where you can point at them."
        ) from None


def _wanted_games(parsed: ParsedSheet, flags: SheetFlags, needs_one: bool) -> list[int]:
    """The indexes of the games to use. Raises Ambiguous if another flag is needed."""
    count = len(parsed.games)
    if parsed.is_tied:
        raise Ambiguous(
            "The numbers fit as well as each hand's points as they do as running totals. Say"
            " --numbers points or --numbers totals."
        )
    if (flags.game or 0) > count or (needs_one and count > 1 and not flags.game):
        raise Ambiguous(
            f"This sheet has {counted(count, 'game')}. Say --game N, from 1 to {count}."
        )
    return [flags.game - 1] if flags.game else list(range(count))


def _require_possible_hands(
    file: str, parsed: ParsedSheet, settings: ReadSettings, as_written: bool
) -> None:
    """Print each impossible hand on standard error, and raise Impossible if there are any."""
    hands = parsed.hands
    flaws = [(h, flaw_of(h, settings.rules)) for h in hands if h.bad_cell or not as_written]
    if lines := [(hand.row, f"At {hand.place}: {flaw}") for hand, flaw in flaws if flaw]:
        for row, words in lines:
            click.echo(printable(f"{file}:{row}: {words}"), err=True)
        advice = f"{counted(len(lines), 'hand')} cannot have happened. Correct the sheet"
        if (rules := guess_rules(hands, settings.rules)) != settings.rules:
            advice += f", try --rules {','.join(map('='.join, rules.items()))}"
        advice += "." if as_written else ", or use --as-written."
        raise Impossible(advice, lines[0][0], code="impossible-scores")
