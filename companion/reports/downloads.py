"""The files that a table can be downloaded as, and CSV that a spreadsheet opens correctly."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from companion.scoring.basics.names import Names
from companion.scoring.basics.options import changed_options, with_defaults
from companion.scoring.entries.common import Ruling
from companion.scoring.entries.passing import NextPass
from companion.scoring.log.book import Book
from companion.scoring.log.fold import Log
from companion.scoring.log.origins import Origins
from companion.scoring.money.coin import Coin
from companion.scoring.money.settlement import Payment
from companion.scoring.notation.writer import write_changes, write_entry
from companion.scoring.table.entry import Entry

Cell = str | int | Decimal | None

NOTE_COLUMNS = "Note", "Date", "Rules"
UNCHECKED = "unchecked"

_FORMULA = re.compile("'*[-=+@＝＋－＠]")


class Download(NamedTuple):
    """One kind of file. Each game's reporter lists those that it offers."""

    format: str
    """The name to give to `companion export --format`."""
    file: str
    label: str
    content: Callable[[Log], bytes]


def score_sheet_csv(book: Book) -> bytes:
    """A row for each hand, and the totals.

    A match can be imported again, so it also has the NOTE_COLUMNS if it needs any of them.
    """
    table = book.table
    players = range(len(table.names))
    rows: list[Sequence[Cell]] = [
        ("Hand", "Dealer", *table.names),
        *((h.number, table.names[h.dealer], *map(h.scores.get, players)) for h in table.hands),
        ("Total", None, *table.totals),
    ]
    if book.game.target_option and any(map(any, notes := list(_note_cells(book)))):
        rows = [(*row, *more) for row, more in zip(rows, [NOTE_COLUMNS, *notes], strict=True)]
    return to_csv(rows)


def _note_cells(book: Book) -> Iterator[tuple[str, str, str]]:
    """The NOTE_COLUMNS of each hand and then of the totals. Rules are given where they change."""
    table, day = book.table, book.header.day
    rulings = defaultdict[int | None, list[Entry]](list)
    for step in book.steps:
        if isinstance(step.line.entry, Ruling) and not step.fault:
            rulings[step.serial].append(step.line.entry)
    options, passes = with_defaults(book.game.options, {}), table.ruleset.passes(len(table.names))

    for hand in table.hands:
        entries: list[Entry] = [NextPass(hand.passes[0])] if hand.passes != passes else []
        entries = [*entries, *rulings[hand.serial]] if hand.finished else []
        notes = [write_entry(entry, book.game, book.names) for entry in entries]
        notes += [] if hand.is_checked else [UNCHECKED]
        yield (
            "; ".join(notes),
            str(day or ""),
            write_changes(changed_options(options, hand.options)),
        )
        options, passes, day = hand.options, hand.passes[1:] + hand.passes[:1], None
    yield "", str(day or ""), write_changes(changed_options(options, table.options))


def settlement_csv(due: Iterable[Payment], names: Names, coin: Coin | None) -> bytes:
    """A row for each payment that is still due."""
    return to_csv([payment_columns(coin), *(payment_cells(line, names, coin) for line in due)])


def _still_to_pay(log: Log) -> bytes:
    return settlement_csv(log.table.ledger.settlement.due, log.table.names, log.now.header.coin)


def _paid_csv(log: Log) -> bytes:
    """A row for each payment that was made, at the value that a coin had then."""
    names, coin = log.table.names, log.now.header.coin
    made = (paid for paid in Origins(log).payments if not paid.is_forgiven)
    first = next((event.after.header.coin for event in log.revaluations), None) or coin
    rows = (payment_cells(paid.payment, names, coin and (paid.coin or first)) for paid in made)
    return to_csv([payment_columns(coin), *rows])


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


RECORD = Download(
    "record", "record.txt", "The whole game (text)", lambda log: log.book.record().encode()
)
SCORES = Download(
    "scores", "scores.csv", "Score sheet (CSV)", lambda log: score_sheet_csv(log.book)
)
SETTLEMENT = Download("settlement", "settlement.csv", "Still to pay (CSV)", _still_to_pay)
PAYMENTS = Download("payments", "payments.csv", "Payments made (CSV)", _paid_csv)

DOWNLOADS = (RECORD, SCORES, SETTLEMENT, PAYMENTS)
