"""The files that a table can be downloaded as, and CSV that a spreadsheet opens correctly."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from companion.reports.statement import payments_in
from companion.scoring.basics.names import Names
from companion.scoring.log.book import Book
from companion.scoring.money.coin import Coin
from companion.scoring.money.settlement import Payment

Cell = str | int | Decimal | None

_FORMULA = re.compile("'*[-=+@＝＋－＠]")


class Download(NamedTuple):
    """One kind of file. Each game's reporter lists those that it offers."""

    format: str
    """The name to give to `companion export --format`."""
    file: str
    label: str
    content: Callable[[Book], bytes]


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
    return _payments_csv(book, book.table.ledger.settlement().due)


def paid_csv(book: Book) -> bytes:
    """A row for each payment that was made."""
    return _payments_csv(book, payments_in(book))


def _payments_csv(book: Book, payments: Iterable[Payment]) -> bytes:
    coin = book.header.coin
    return to_csv([payment_columns(coin), *(payment_cells(p, book.names, coin) for p in payments)])


def payment_columns(coin: Coin | None) -> list[Cell]:
    """The headings for `payment_cells`."""
    return ["From", "To", "Coins", *(("Amount", "Currency") if coin else ())]


def payment_cells(payment: Payment, names: Names, coin: Coin | None) -> list[Cell]:
    """The cells for a payment, with its amount in money if a coin has a value."""
    whole = coin and coin.in_whole_units
    money = (whole.worth * payment.coins, whole.currency) if whole else ()
    return [names[payment.payer], names[payment.payee], payment.coins, *money]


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


RECORD = Download("record", "record.txt", "The whole game (text)", lambda b: b.record().encode())
SCORES = Download("scores", "scores.csv", "Score sheet (CSV)", score_sheet_csv)
SETTLEMENT = Download("settlement", "settlement.csv", "Still to pay (CSV)", settlement_csv)
PAYMENTS = Download("payments", "payments.csv", "Payments made (CSV)", paid_csv)

DOWNLOADS = (RECORD, SCORES, SETTLEMENT, PAYMENTS)
