"""CSV that a spreadsheet opens correctly."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

from companion.scoring.book import Book

Cell = str | int | Decimal | None

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def score_sheet_csv(book: Book) -> bytes:
    table = book.table
    players = range(len(table.names))
    hands: list[Sequence[Cell]] = [
        (hand.number, table.names[hand.dealer], *map(hand.scores.get, players))
        for hand in table.hands
    ]
    return _csv([("Hand", "Dealer", *table.names), *hands, ("Total", None, *table.totals)])


def settlement_csv(book: Book) -> bytes:
    names, coin = book.table.names, book.header.coin
    rows: list[Sequence[Cell]] = [
        ("From", "To", "Coins", *(("Amount", "Currency") if coin else ()))
    ]
    for payer, payee, coins in book.table.ledger.settlement().due:
        money = (coin.worth * coins, coin.currency) if coin else ()
        rows.append((names[payer], names[payee], coins, *money))
    return _csv(rows)


def _csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    # All text is quoted, so that a semicolon in a name starts no cell where that is the separator.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents.


def _inert(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
