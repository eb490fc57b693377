"""Finding the players' columns in a section, by trying which columns make its rows into hands."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, product
from operator import add, sub
from typing import NamedTuple

from companion.scoring.games.hearts.paper import (
    HAND_SUMS,
    MOST_PLAYERS,
    Likeness,
    likeness_of,
    looks_possible,
)
from companion.sheets.layout.numbers import Column, Numbers
from companion.sheets.layout.search import Search
from companion.sheets.layout.sections import Columns, Section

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
    plain_hands: int
    """How many of those need no house rule about the cards."""
    rows: int
    """How many of the rows have any points."""


class Candidate(NamedTuple):
    """Evenly spaced columns that may hold the players' scores."""

    columns: Columns
    fit: Fit
    rank: tuple[int, int, int]
    """A sort key: higher is likelier."""
    is_likely: bool
    is_clear: bool
    """Whether it is likely enough to be a second game, beside a likelier one."""


class Chosen(NamedTuple):
    """The columns of one block."""

    columns: Columns
    passed_over: Sequence[int] = ()
    """The columns beside them that could have been taken for players too."""
    unused: Sequence[int] = ()
    """Those of them that are in no other block."""
    has_rival: bool = False
    """Whether other columns fit just as well."""


def fit_of(columns: Sequence[Column], search: Search) -> Fit:
    """How well these columns pass for running totals, or else for each hand's points."""
    search.effort.spend(10 + sum(map(len, columns)) * (0.6 if search.are_totals else 0.3))
    rows = zip(*columns, strict=True)
    hands = _differences(rows) if search.are_totals else ([n or 0 for n in row] for row in rows)
    found = [likeness_of(points) for points in hands if any(points)]
    plain = found.count(Likeness.PLAIN)
    return Fit(sum(found), plain + found.count(Likeness.BY_A_VARIANT), plain, len(found))


def choose_columns(section: Section, search: Search) -> tuple[list[Chosen], list[Columns]]:
    """The columns of a section that hold hands, and then any others that are laid out as scores.

    The first list has the likeliest columns and any clear games beside them, from left to right.
    """
    numbers = Numbers(section, search)
    tried = [*_columns_with_hand_sums(numbers.columns, len(section.score_rows), search)]
    tried += filter(numbers.is_whole_run, filter(None, numbers.runs))
    candidates = [_rated(columns, numbers, search) for columns in dict.fromkeys(tried)]
    best = [numbers.given] if numbers.given else []
    taken: dict[int, Candidate | None] = dict.fromkeys(_span(numbers.given))
    rivalled = set[Columns]()

    def repeats_first(columns: Columns) -> bool:
        """A game's points and its running totals share their first row. Take only one of them."""
        first_rows = [
            [section.rows[0][c].number or 0 for c in each] for each in (columns, *best[:1])
        ]
        return bool(best) and first_rows[0] == first_rows[1]

    for candidate in sorted(candidates, key=lambda candidate: candidate.rank, reverse=True):
        columns, is_perfect = candidate.columns, candidate.fit.hands == candidate.fit.rows
        if owners := [taken[column] for column in _span(columns) if column in taken]:
            rivalled |= {each.columns for each in owners if each and each.rank == candidate.rank}
        elif candidate.is_likely and (
            not best or (candidate.is_clear and (is_perfect or not repeats_first(columns)))
        ):
            best.append(columns)
            taken |= dict.fromkeys(_span(columns), candidate)
    chosen, used = [], {column for columns in best for column in columns}
    for columns in sorted(best):
        beside = [] if columns == numbers.given else numbers.passed_over(columns)
        chosen.append(
            Chosen(columns, beside, [c for c in beside if c not in used], columns in rivalled)
        )
    others = (run for run in numbers.runs if 3 <= len(run) <= MOST_COLUMNS)
    return chosen, [
        run for run in others if taken.keys().isdisjoint(run) and not repeats_first(run)
    ]


def _rated(columns: Columns, numbers: Numbers, search: Search) -> Candidate:
    likeness, hands, plain_hands, rows = fit = fit_of([numbers.columns[c] for c in columns], search)
    is_whole = numbers.is_whole_run(columns)
    oddities = sum(column not in numbers.named for column in columns)
    oddities += len({right - left for left, right in pairwise(columns)})
    # One miscount is no ground for leaving out a player. In a tie, a column of zeros is a player.
    rank = likeness + (Likeness.PLAIN - 1) * is_whole, -oddities, len(columns)
    is_near = is_whole and likeness >= Likeness.MISCOUNTED * rows > 0
    is_slight = len(columns) < 3 or (hands < 3 and 2 * plain_hands < rows)
    may_be_chance = is_slight and bool(numbers.passed_over(columns))
    is_likely = is_near or (3 * hands >= rows > 0 and not may_be_chance)
    is_clear = is_near or (len(columns) > 2 and hands >= min(rows, max(2, rows / 2)))
    return Candidate(columns, fit, rank, is_likely, is_clear)


def _span(columns: Columns) -> range:
    return range(columns[0], columns[-1] + 1) if columns else range(0)


def _columns_with_hand_sums(
    numbers: Mapping[int, Column], rows: int, search: Search
) -> Iterator[Columns]:
    """The sets of columns in which a third of the rows add up as hands do.

    This is a quick filter before rating.
    """
    indexes = list(numbers)
    counts = {index: rows - column.count(None) for index, column in numbers.items()}
    points = {index: _points(column, search.are_totals) for index, column in numbers.items()}
    settled = set[int]()  # Columns that make hands with their neighbours need no wider strides.
    for stride, first in product((1, 2, 3), range(len(indexes))):
        columns = indexes[first : first + stride * MOST_COLUMNS : stride]
        sums, count = [0] * rows, 0
        for width, column in enumerate(columns, 1):
            count += counts[column]
            if count > (MOST_PLAYERS + 1) * rows or (stride > 1 and column in settled):
                break
            search.effort.spend(2 + rows / 10)
            sums = list(map(add, sums, points[column]))
            hits, filled = sum(map(HAND_SUMS.__contains__, sums)), rows - sums.count(0)
            if width > 1 and 3 * hits >= filled > 0:
                yield tuple(columns[:width])
                if stride == 1 and width > 2 and hits >= max(5, filled / 2):
                    settled.update(columns[:width])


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
