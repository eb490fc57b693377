"""Writes scores and payments as CSV that a spreadsheet opens correctly."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from companion.reports.statement import payments_in
from companion.scoring.basics.names import Names
from companion.scoring.log.book import Book
from companion.scoring.money.coin import Coin
from companion.scoring.money.settlement import Payment

Cell = str | int | Decimal | None

_FORMULA = re.compile("'*[-=+@＝＋－＠]")


def score_sheet_csv(book: Book) -> bytes:
    """A row for each hand, and the totals. A last column marks any hands that are unchecked."""
    table = book.table
    players = range(len(table.names))
    hands: list[Sequence[Cell]] = [
        (
            hand.number,
            table.names[hand.dealer],
            *map(hand.scores.get, players),
            *(() if hand.is_checked else ("unchecked",)),
        )
        for hand in table.hands
    ]
    note = () if all(hand.is_checked for hand in table.hands) else ("Note",)
    return to_csv([("Hand", "Dealer", *table.names, *note), *hands, ("Total", None, *table.totals)])


def settlement_csv(book: Book) -> bytes:
    """A row for each payment that is still due."""
    return payments_csv(book.names, book.header.coin, book.table.ledger.settlement().due)


def paid_csv(book: Book) -> bytes:
    """A row for each payment that was made."""
    return payments_csv(book.names, book.header.coin, payments_in(book))


def payments_csv(
    names: Names,
    coin: Coin | None,
    payments: Iterable[Payment],
    values: Iterable[Coin | None] = (),
    **more: Iterable[Cell],
) -> bytes:
    """A row for each payment, with the `more` columns first. `values` override `coin` by row."""
    values = iter(values)
    rows: list[Sequence[Cell]] = [
        (*more, "From", "To", "Coins", *(("Amount", "Currency") if coin else ()))
    ]
    for (payer, payee, coins), *first in zip(payments, *more.values(), strict=True):
        own = coin and (next(values, None) or coin).in_whole_units
        money = (own.worth * coins, own.currency) if own else ()
        rows.append((*first, names[payer], names[payee], coins, *money))
    return to_csv(rows)


def to_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """The rows as a CSV file, in which no text can be taken for a formula."""
    text = io.StringIO()
    # All text is quoted, since some locales would take a semicolon in a name for a separator.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_escape_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the BOM to read accents.


def _escape_formula(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    """A cell without the apostrophe that `to_csv` puts before text that looks like a formula."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
