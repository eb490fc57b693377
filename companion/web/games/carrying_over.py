"""The part of a set-up form that starts a table from the totals of a match that is under way."""

from collections.abc import Sequence
from typing import Any

from wtforms import RadioField

from companion.reports.wording import pass_words
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.limits import MAX_NUMBER
from companion.scoring.basics.names import Player
from companion.scoring.entries.common import Deals
from companion.scoring.entries.passing import NextPass
from companion.scoring.log.book import Book
from companion.web.forms.fields import WholeNumber, labelled
from companion.web.games import screens_of


def total_field(name: str) -> Any:
    """The field for one player's total so far."""
    allowed, message = range(-MAX_NUMBER, MAX_NUMBER + 1), "Give each total as a whole number."
    return WholeNumber(name, allowed, message, optional=True)


def pass_field() -> Any:
    """The field for the next pass. Its data is "" if nothing was picked, and None if not sent."""
    choices = labelled({way: pass_words(way).capitalize() for way in NextPass.choices})
    return RadioField("Which pass is next?", choices=choices, validate_choice=False)


def ready_to_deal(book: Book, totals: Sequence[int], way: str | None, dealer: Player) -> Book:
    """A new book with any totals so far as its first hand, and with its next pass and dealer."""
    if any(totals):
        if (entry := screens_of(book.game).carries_over) is None:
            raise Unreadable(f"{book.game.title} cannot start from totals. Clear them first.")
        book = book.enter(entry.from_numbers(totals))
        if way == "":
            raise Unreadable("Say which pass is next, under the totals.")
    if way in NextPass.choices and book.table.passes[:1] not in ((), (way,)):
        book = book.enter(NextPass(way))
    return book if dealer == book.table.seating.next_dealer else book.enter(Deals(dealer))
