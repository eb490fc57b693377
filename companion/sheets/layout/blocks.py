"""A block of scores, which looks the same whatever the shape of the sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.sheets.grid.cells import Cell


class Line(NamedTuple):
    """A row of a block, which may be a hand."""

    number: int
    """Its row in the file, from 1, or its column where the players have rows."""
    scores: Sequence[Cell]
    others: Sequence[Cell]
    """The rest of the row, from left to right."""
    says_total: bool = False

    @property
    def has_scores(self) -> bool:
        """Whether it has a number for anyone, or something in the place of one."""
        return any(cell.number is not None or cell.may_be_a_score for cell in self.scores)


class Block(NamedTuple):
    """The scores under one row of names."""

    names: Sequence[str]
    lines: list[Line]
    headings: Sequence[Cell]
    """Those of the lines' other cells."""
    left: int
    """How many of those come before the scores."""
    titles: Sequence[str]
    """What is written above the names, nearest first."""
    notes: list[int]
    """Its rows that have something under the names, but neither scores nor names."""
