"""Finding the players' columns in a section, by trying which columns make its rows into hands."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import add
from typing import NamedTuple

from companion.sheets.layout.sections import Columns, Section, has_scores

Column = Sequence[int | None]

MOST_COLUMNS = 30
"""A club's sheet has a column for everyone, of whom a few play each game."""


class Fit(NamedTuple):
    """How well the rows of some columns pass for hands."""

    likeness: int
    """The sum of each row's rating, which is higher the more the row is like a hand."""
    hands: int
    """How many of the rows are possible hands."""
    rows: int
    """How many of the rows have any points."""
    is_near: bool
    """Whether the rows are, on average, no further from hands than a miscount would be."""


class HandRules(NamedTuple):
    """What the search for scores needs to know about the game, to tell hands from other numbers."""

    are_totals: bool
    """Whether the numbers are running totals, rather than each hand's points."""
    most_players: int
    lowest_target: int
    """A game may have ended once a player has this many points."""
    hand_sums: Container[int]
    """Every sum that a hand's points can have, even if they were slightly miscounted."""
    fit_of: Callable[[Sequence[Column]], Fit]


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
        return 3 * self.fit.hands >= self.fit.rows or (is_named and self.fit.is_near)


def candidates_in(section: Section, rules: HandRules) -> list[Candidate]:
    """The candidates in a section that have any row like a hand, likeliest first."""
    rows, heading = [row for row in section.rows if has_scores(row)], section.heading
    numbers = {
        index: [None if rules.are_totals and cell.is_dash else cell.number for cell in column]
        for index, column in enumerate(zip(*rows, strict=True))
        if any(cell.number is not None for cell in column)
    }
    found = [
        Candidate(
            columns,
            rules.fit_of([numbers[column] for column in columns]),
            sum(heading[column].is_label or not heading[column].text for column in columns),
        )
        for columns in _columns_with_hand_sums(numbers, len(rows), rules)
    ]
    return sorted((c for c in found if c.fit.likeness), key=lambda c: c.rank, reverse=True)


def choose_columns(candidates: Sequence[Candidate], section: Section) -> list[Columns]:
    """The columns of the likeliest candidate and of any clear games beside it, left to right."""
    chosen, taken = list[Candidate](), set[int]()

    def first_row(candidate: Candidate) -> list[int | None]:
        return [section.rows[0][column].number or None for column in candidate.columns]

    for candidate in (candidate for candidate in candidates if candidate.is_likely):
        span, (_, hands, rows, _) = (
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
    numbers: dict[int, list[int | None]], rows: int, rules: HandRules
) -> Iterator[Columns]:
    """The sets of columns whose rows add up as hands do. This is a quick filter before rating."""
    indexes = list(numbers)
    counts = {index: rows - column.count(None) for index, column in numbers.items()}
    points = {index: _points(column, rules.are_totals) for index, column in numbers.items()}
    for first in range(len(indexes)):
        for stride in (1, 2, 3):
            columns = indexes[first : first + stride * MOST_COLUMNS : stride]
            sums, count = [0] * rows, 0
            for width, column in enumerate(columns, 1):
                if (count := count + counts[column]) > (rules.most_players + 1) * rows:
                    break
                sums = list(map(add, sums, points[column]))
                hits = sum(map(rules.hand_sums.__contains__, sums))
                if width > 1 and (4 * hits * width >= count or sums[0] in rules.hand_sums):
                    yield tuple(columns[:width])


def _points(column: Column, are_totals: bool) -> list[int]:
    """Each hand's points in one column. In running totals, a blank means no change."""
    if not are_totals:
        return [number or 0 for number in column]
    carried = accumulate(column, lambda old, new: old if new is None else new, initial=0)
    return [(new or 0) - (old or 0) for old, new in pairwise(carried)]
