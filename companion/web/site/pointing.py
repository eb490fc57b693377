"""The screen on which the user points at a sheet's names and scores."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.words import counted
from companion.sheets.games.assembling import column_letters
from companion.sheets.grid.cells import read_cell
from companion.sheets.grid.tabs import Tab
from companion.sheets.layout.search import Pointed, Position

TABS_SHOWN, ROWS_SHOWN, COLUMNS_SHOWN = 12, 15, 30


class ShownCell(NamedTuple):
    """One cell that can be tapped."""

    value: str
    """What the form sends for it: its tab, row and column."""
    address: str
    text: str


class ShownTab(NamedTuple):
    """The first rows of a tab that have anything in them, each with its number."""

    name: str
    rows: list[tuple[int, list[ShownCell]]]


def first_rows(tabs: Sequence[Tab]) -> list[ShownTab]:
    """The cells to show, for each tab that is not empty."""
    shown = []
    for number, tab in islice(((n, tab) for n, tab in enumerate(tabs) if tab.rows), TABS_SHOWN):
        filled = list(islice((r for r, row in enumerate(tab.rows) if row), ROWS_SHOWN))
        columns = range(min(max(len(tab.rows[r]) for r in filled), COLUMNS_SHOWN))
        rows = [(r + 1, [_shown(number, tab, r, column) for column in columns]) for r in filled]
        shown.append(ShownTab(tab.name, rows))
    return shown


def pointed_at(values: Sequence[str], tabs: Sequence[Tab]) -> Pointed:
    """The cells that were tapped. Those with words are the names, and the rest are the scores."""
    shown = {cell.value: cell for tab in first_rows(tabs) for _, row in tab.rows for cell in row}
    tapped, names, scores = set[int](), list[Position](), list[Position]()
    for value, cell in shown.items():
        if value in values:
            tab, row, column = map(int, value.split("-"))
            tapped.add(tab)
            (names if read_cell(cell.text).is_word else scores).append((row, column))
    if len(tapped) > 1:
        raise Unreadable("Those cells are on different tabs. Tap cells of one tab.")
    if not scores:
        raise Unreadable("No score is tapped. Tap each player's score in one hand.")
    if min(len(set(side)) for side in zip(*scores, strict=True)) > 1:
        raise Unreadable("Those scores are not in one row or one column. Tap just one hand's.")
    if len(names) != len(scores) and (names or len(scores) < 3):
        raise Unreadable(
            f"That is {counted(len(names), 'name')} and {counted(len(scores), 'score')}. Tap one"
            " score for each name."
        )
    return Pointed(tapped.pop(), tuple(names), tuple(scores))


def _shown(number: int, tab: Tab, row: int, column: int) -> ShownCell:
    text = "".join(tab.rows[row][column : column + 1])
    return ShownCell(f"{number}-{row}-{column}", f"{column_letters(column + 1)}{row + 1}", text)
