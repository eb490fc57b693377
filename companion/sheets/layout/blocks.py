"""A block of scores, which looks the same whatever the shape of the sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.sheets.grid.cells import Cell


class BlockRow(NamedTuple):
    """One row of a block. It may turn out to be a hand, a row of totals or a title."""

    number: int
    """The row's number in the file, from 1. If each player has a row, the column's number."""
    scores: Sequence[Cell]
    others: Sequence[Cell]
    """The row's other cells, from left to right."""
    is_total: bool = False
    """Whether the headings above the row say that it holds totals."""
    sources: Sequence[int] = ()
    """In long form, the row in the file of each of the scores, or 0 if that player has no row."""

    @property
    def has_scores(self) -> bool:
        """Whether any player has a number in this row, or text that may stand for a score."""
        return any(cell.number is not None or cell.may_be_a_score for cell in self.scores)


class Block(NamedTuple):
    """The scores under one row of names. A block may hold several games."""

    names: Sequence[str]
    rows: list[BlockRow]
    headings: Sequence[Cell]
    """The heading over each of a row's other cells."""
    columns_before: int
    """How many of a row's other cells are to the left of the scores."""
    titles: Sequence[str]
    """The text above the names, nearest first."""
    stray_rows: list[int]
    """The rows whose cells under the names are not blank, but hold neither scores nor names."""
    passed_over: int = 0
    """How many other columns of numbers could have been taken for scores."""
    notes: Sequence[str] = ()
    """Sentences for the user about cells that were not taken for names or scores."""
    has_rival: bool = False
    """Whether other cells fit just as well as the names or as the scores."""
