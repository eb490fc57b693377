"""The files that a table can be downloaded as. Each game's reporter lists those that it offers."""

from collections.abc import Callable
from typing import NamedTuple

from companion.reports.spreadsheet import paid_csv, score_sheet_csv, settlement_csv
from companion.scoring.log.book import Book


class Download(NamedTuple):
    """One kind of file."""

    format: str
    """The name to give to `companion export --format`."""
    file: str
    label: str
    content: Callable[[Book], bytes]


RECORD = Download("record", "record.txt", "Game record", lambda b: b.record().encode())
SCORES = Download("scores", "scores.csv", "Score sheet (CSV)", score_sheet_csv)
SETTLEMENT = Download("settlement", "settlement.csv", "Settlement (CSV)", settlement_csv)
PAYMENTS = Download("payments", "payments.csv", "Payments made (CSV)", paid_csv)

DOWNLOADS = (RECORD, SCORES, SETTLEMENT, PAYMENTS)
