"""Finding the players' columns in a section, by trying which columns make its rows into hands."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from operator import add, sub
from typing import NamedTuple

from companion.scoring.games.hearts.paper import (
    MOST_PLAYERS,
    NEAR_SUMS,
    Likeness,
    likeness_of,
    looks_possible,
)
from companion.sheets.layout.sections import Columns, Section, has_scores

Column = Sequence[int | None]

MOST_COLUMNS = 30
"""A club's sheet has a column for everyone, of whom a few play each game."""
LOWEST_TARGET = 50
"""A game may have ended once a player has this many points."""


class Fit(NamedTuple):
    """How well the rows of some columns pass for hands."""

    likeness: int
    """The sum of each row's rating, which is higher the more the row is like a hand."""
    hands: int
    """How many of the rows are possible hands."""
    rows: int
    """How many of the rows have any points."""


class Candidate(NamedTuple):
    """Evenly spaced columns that may hold the players' scores."""

    columns: Columns
    fit: Fit
    labels: int
    """How many of the columns have no heading, or a heading such as `Total`."""

    @property
    def rank(self) -> tuple[int, int, int]:
        """A sort key: higher is likelier. In a tie, a named column of zeros counts as a player."""
        return self.fit.likeness, -self.labels, len(self.columns)

    @property
    def is_likely(self) -> bool:
        """Whether a third of the rows are possible hands, or they are near misses under names."""
        is_named = not self.labels and len(self.columns) > 2
        is_near = self.fit.likeness >= Likeness.MISCOUNTED * self.fit.rows
        return 3 * self.fit.hands >= self.fit.rows or (is_named and is_near)


def fit_of(columns: Sequence[Column], are_totals: bool) -> Fit:
    """How well these columns pass for running totals, or else for each hand's points."""
    rows = zip(*columns, strict=True)
    hands = _differences(rows) if are_totals else ([n or 0 for n in row] for row in rows)
    found = [likeness_of(points) for points in hands if any(points)]
    possible = sum(each >= Likeness.BY_A_VARIANT for each in found)
    return Fit(sum(found), possible, len(found))


def candidates_in(section: Section, are_totals: bool) -> list[Candidate]:
    """The candidates in a section that have any row like a hand, likeliest first."""
    rows, heading = [row for row in section.rows if has_scores(row)], section.heading
    numbers = {
        index: [None if are_totals and cell.is_dash else cell.number for cell in column]
        for index, column in enumerate(zip(*rows, strict=True))
        if any(cell.number is not None for cell in column)
    }
    found = [
        Candidate(
            columns,
            fit_of([numbers[column] for column in columns], are_totals),
            sum(heading[column].is_label or not heading[column].text for column in columns),
        )
        for columns in _columns_with_hand_sums(numbers, len(rows), are_totals)
    ]
    return sorted((c for c in found if c.fit.likeness), key=lambda c: c.rank, reverse=True)


def choose_columns(candidates: Sequence[Candidate], section: Section) -> list[Columns]:
    """The columns of the likeliest candidate and of any clear games beside it, left to right."""
    chosen, taken = list[Candidate](), set[int]()

    def first_row(candidate: Candidate) -> list[int | None]:
        return [section.rows[0][column].number or None for column in candidate.columns]

    for candidate in (candidate for candidate in candidates if candidate.is_likely):
        span, (_, hands, rows) = (
            {*range(candidate.columns[0], candidate.columns[-1] + 1)},
            candidate.fit,
        )
        is_sure = len(candidate.columns) > 2 and hands >= min(rows, max(3, rows / 2))
        # A game's points and its running totals share their first row. Take only one of the two.
        is_repeat = chosen and first_row(candidate) == first_row(chosen[0]) and hands < rows
        if not chosen or (is_sure and not is_repeat and not span & taken):
            chosen.append(candidate)
            taken |= span
    return sorted(candidate.columns for candidate in chosen)


def _columns_with_hand_sums(
    numbers: dict[int, list[int | None]], rows: int, are_totals: bool
) -> Iterator[Columns]:
    """The sets of columns whose rows add up as hands do. This is a quick filter before rating."""
    indexes = list(numbers)
    counts = {index: rows - column.count(None) for index, column in numbers.items()}
    points = {index: _points(column, are_totals) for index, column in numbers.items()}
    for first in range(len(indexes)):
        for stride in (1, 2, 3):
            columns = indexes[first : first + stride * MOST_COLUMNS : stride]
            sums, count = [0] * rows, 0
            for width, column in enumerate(columns, 1):
                if (count := count + counts[column]) > (MOST_PLAYERS + 1) * rows:
                    break
                sums = list(map(add, sums, points[column]))
                hits = sum(map(NEAR_SUMS.__contains__, sums))
                if width > 1 and (4 * hits * width >= count or sums[0] in NEAR_SUMS):
                    yield tuple(columns[:width])


def _differences(rows: Iterator[tuple[int | None, ...]]) -> Iterator[list[int]]:
    """Each hand's points, from running totals. A blank is no change; a new game starts from 0."""
    totals: list[int] = []
    for row in rows:
        alone = [number or 0 for number in row]
        if not (totals and any(alone)) or (max(totals) >= LOWEST_TARGET and looks_possible(alone)):
            totals = [0] * len(row)
        before = totals
        totals = [old if new is None else new for old, new in zip(before, row, strict=True)]
        yield list(map(sub, totals, before))


def _points(column: Column, are_totals: bool) -> list[int]:
    """Each hand's points in one column. In running totals, a blank means no change."""
    if not are_totals:
        return [number or 0 for number in column]
    carried = accumulate(column, lambda old, new: old if new is None else new, initial=0)
    return [(new or 0) - (old or 0) for old, new in pairwise(carried)]
