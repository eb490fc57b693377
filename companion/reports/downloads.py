"""The files that a table can be saved as."""

from collections.abc import Callable
from typing import NamedTuple

from companion.reports.spreadsheet import score_sheet_csv, settlement_csv
from companion.scoring.book import Book
from companion.scoring.game import Game


class Download(NamedTuple):
    file: str
    label: str
    media_type: str
    content: Callable[[Book], bytes]


DOWNLOADS = {
    "record": Download("record.txt", "Game record", "text/plain", lambda b: b.record().encode()),
    "scores": Download("scores.csv", "Score sheet (CSV)", "text/csv", score_sheet_csv),
    "settlement": Download("settlement.csv", "Settlement (CSV)", "text/csv", settlement_csv),
}


def downloads_for(game: Game) -> dict[str, Download]:
    return {name: d for name, d in DOWNLOADS.items() if game.for_coins or name != "settlement"}
