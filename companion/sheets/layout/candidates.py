"""Finding the players' columns in a run of rows, by how like hands of Hearts the rows then are."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import add
from typing import NamedTuple

from companion.sheets.layout.sections import Columns, Run, has_scores

Column = Sequence[int | None]

MOST_COLUMNS = 30
"""A club's sheet has a column for everyone, of whom a few play each game."""


class Fit(NamedTuple):
    """How well some columns' rows pass for hands."""

    likeness: int
    """The sum over the rows."""
    hands: int
    """How many of them could have happened."""
    rows: int
    """How many have anything in them."""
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


class Window(NamedTuple):
    """Evenly spaced columns that may be the players'."""

    columns: Columns
    fit: Fit
    labels: int
    """How many of them have a heading that is no name."""

    @property
    def rank(self) -> tuple[int, int, int]:
        """The greater, the likelier. A column of zeros under a name is a player's."""
        return self.fit.likeness, -self.labels, len(self.columns)

    @property
    def is_likely(self) -> bool:
        """Whether a third of its rows are hands, or all are nearly so and under names."""
        is_named = not self.labels and len(self.columns) > 2
        return 3 * self.fit.hands >= self.fit.rows or (is_named and self.fit.is_near)


def windows_in(run: Run, rules: HandRules) -> list[Window]:
    """The windows whose rows ever add up like a hand, likeliest first."""
    rows, heading = [row for row in run.rows if has_scores(row)], run.heading
    numbers = {
        place: [None if rules.are_totals and cell.is_dash else cell.number for cell in column]
        for place, column in enumerate(zip(*rows, strict=True))
        if any(cell.number is not None for cell in column)
    }
    found = [
        Window(
            columns,
            rules.fit_of([numbers[column] for column in columns]),
            sum(heading[column].is_label or not heading[column].text for column in columns),
        )
        for columns in _adding_up(numbers, len(rows), rules)
    ]
    return sorted((w for w in found if w.fit.likeness), key=lambda w: w.rank, reverse=True)


def side_by_side(windows: Sequence[Window], run: Run) -> list[Columns]:
    """The likeliest window, and any others that are surely games beside it, from left to right."""
    chosen, taken = list[Window](), set[int]()

    def opening(window: Window) -> list[int | None]:
        return [run.rows[0][column].number or None for column in window.columns]

    for window in (window for window in windows if window.is_likely):
        span, (_, hands, rows, _) = {*range(window.columns[0], window.columns[-1] + 1)}, window.fit
        is_sure = len(window.columns) > 2 and hands >= min(rows, max(3, rows / 2))
        # The same opening with fewer hands is the same game again, in the other kind of numbers.
        is_echo = chosen and opening(window) == opening(chosen[0]) and hands < rows
        if not chosen or (is_sure and not is_echo and not span & taken):
            chosen.append(window)
            taken |= span
    return sorted(window.columns for window in chosen)


def _adding_up(
    numbers: dict[int, list[int | None]], rows: int, rules: HandRules
) -> Iterator[Columns]:
    """A quick first sieve, by the rows' sums alone."""
    places = list(numbers)
    counts = {place: rows - column.count(None) for place, column in numbers.items()}
    points = {place: _points(column, rules.are_totals) for place, column in numbers.items()}
    for first in range(len(places)):
        for stride in (1, 2, 3):
            columns, sums, count = (
                places[first : first + stride * MOST_COLUMNS : stride],
                [0] * rows,
                0,
            )
            for width, column in enumerate(columns, 1):
                if (count := count + counts[column]) > (rules.most_players + 1) * rows:
                    break
                sums = list(map(add, sums, points[column]))
                hits = sum(map(rules.hand_sums.__contains__, sums))
                if width > 1 and (4 * hits * width >= count or sums[0] in rules.hand_sums):
                    yield tuple(columns[:width])


def _points(column: Column, are_totals: bool) -> list[int]:
    if not are_totals:
        return [number or 0 for number in column]
    carried = accumulate(column, lambda old, new: old if new is None else new, initial=0)
    return [(new or 0) - (old or 0) for old, new in pairwise(carried)]
