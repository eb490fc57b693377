"""Finding the players' columns in a section, by trying which columns make its rows into hands."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise, product
from operator import add, sub
from typing import NamedTuple

from companion.reports.downloads import NOTE_COLUMNS
from companion.scoring.games.hearts.paper import (
    HAND_SUMS,
    MOST_PLAYERS,
    Likeness,
    likeness_of,
    looks_possible,
)
from companion.sheets.layout.search import Search
from companion.sheets.layout.sections import Columns, Section

Column = Sequence[int | None]

MOST_COLUMNS = 30
"""A club's sheet has a column for everyone, of whom a few play each game."""
LOWEST_TARGET = 50
"""A game may have ended once a player has this many points."""
OWN_COLUMNS = ["Hand", "Dealer", *NOTE_COLUMNS]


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
    labels: int
    """How many of the columns have no heading, or one such as `Total`, or are out of step."""

    @property
    def rank(self) -> tuple[int, int, int]:
        """A sort key: higher is likelier. In a tie, a named column of zeros counts as a player."""
        return self.fit.likeness, -self.labels, len(self.columns)

    @property
    def span(self) -> set[int]:
        """The columns, and any between them."""
        return {*range(self.columns[0], self.columns[-1] + 1)}


class Chosen(NamedTuple):
    """The columns of one block. The other fields are as in `Block`."""

    columns: Columns
    passed_over: int = 0
    has_rival: bool = False


def fit_of(columns: Sequence[Column], search: Search) -> Fit:
    """How well these columns pass for running totals, or else for each hand's points."""
    search.effort.spend(10 + sum(map(len, columns)) * (0.6 if search.are_totals else 0.3))
    rows = zip(*columns, strict=True)
    hands = _differences(rows) if search.are_totals else ([n or 0 for n in row] for row in rows)
    found = [likeness_of(points) for points in hands if any(points)]
    plain = found.count(Likeness.PLAIN)
    return Fit(sum(found), plain + found.count(Likeness.BY_A_VARIANT), plain, len(found))


def choose_columns(section: Section, search: Search) -> tuple[list[Chosen], list[Chosen]]:
    """The columns of a section that hold hands, and then any others that are laid out as scores.

    The first list has the likeliest columns and any clear games beside them, from left to right.
    """
    rows, heading = section.score_rows, section.heading
    numbers = {
        index: [None if search.are_totals and c.is_dash else c.number for c in column]
        for index, column in enumerate(zip(*rows, strict=True))
        if any(cell.number is not None for cell in column)
    }
    named = {index for index in numbers if heading[index].text and not heading[index].is_label}
    if (first := min(numbers, default=0)) in numbers and heading[first].is_label:
        numbers = {c: n for c, n in numbers.items() if c != first or not _counts_rows(n)}
    runs = list(_runs_of_scores(section, numbers))
    run_of = {column: number for number, run in enumerate(runs) for column in run}
    given = _given_columns(section, search)
    best, taken = [given] if given else [], {*range(given[0], given[-1] + 1)} if given else set()
    rivalled = set[Columns]()

    def passed_over(columns: Columns) -> int:
        runs = {run_of.get(columns[0]), run_of.get(columns[-1])} - {None}
        near = range(columns[0] - MOST_PLAYERS, columns[-1] + MOST_PLAYERS + 1)
        return sum(run_of.get(column) in runs and column not in columns for column in near)

    def is_repeat(columns: Columns) -> bool:
        """A game's points and its running totals share their first row. Take only one of them."""
        rows = ([section.rows[0][c].number or 0 for c in each] for each in (columns, *best[:1]))
        return bool(best) and next(rows) == next(rows)

    candidates = [
        Candidate(
            columns,
            fit_of([numbers[column] for column in columns], search),
            sum(column not in named for column in columns)
            + len({right - left for left, right in pairwise(columns)})
            - 1,
        )
        for columns in _columns_with_hand_sums(numbers, len(rows), search)
    ]
    by_column = dict[int, Candidate]()
    for candidate in sorted(candidates, key=lambda candidate: candidate.rank, reverse=True):
        columns, (_, hands, plain_hands, filled), span = *candidate[:2], candidate.span
        if span & taken:
            others = filter(None, map(by_column.get, span))
            rivalled |= {other.columns for other in others if other.rank == candidate.rank}
            continue
        is_chance = hands < 3 and 2 * plain_hands < filled and passed_over(columns)
        is_sure = len(columns) > 2 and hands >= min(filled, max(2, filled / 2))
        is_wanted = is_sure and not (hands < filled and is_repeat(columns)) if best else True
        if is_wanted and 3 * hands >= filled > 0 and not is_chance:
            best.append(columns)
            taken |= span
            by_column |= dict.fromkeys(span, candidate)
    chosen = [Chosen(c, 0 if c == given else passed_over(c), c in rivalled) for c in sorted(best)]
    left = (tuple(part) for run in runs for _, part in groupby(run, taken.__contains__))
    left = (run for run in left if 3 <= len(run) <= MOST_COLUMNS and run[0] not in taken)
    return chosen, [Chosen(run, passed_over(run)) for run in left if not is_repeat(run)]


def _given_columns(section: Section, search: Search) -> Columns:
    """The players' columns if they need no finding: by pointing, or in Companion's own export."""
    if search.pointed:
        return tuple(sorted(column for _, column in search.pointed.scores))
    texts = [cell.text for cell in section.heading]
    return tuple(range(2, len(texts) - 3)) if texts[:2] + texts[-3:] == OWN_COLUMNS else ()


def _runs_of_scores(section: Section, numbers: Mapping[int, Column]) -> Iterator[Columns]:
    """The runs of adjacent columns whose numbers have no evident purpose other than scores."""
    heading = section.heading
    has_headings = any(cell.text for cell in heading)

    def may_be_player(column: int) -> bool:
        is_headed = bool(heading[column].text) and not heading[column].is_label
        return column in numbers and (is_headed or not has_headings)

    for is_run, group in groupby(range(len(heading)), may_be_player):
        if is_run:
            run = list(group)
            if len(numbers[run[0]]) > 1 and _counts_rows(numbers[run[0]]):
                del run[0]
            rows = zip(*(numbers[column] for column in run), strict=True)
            if len(run) > 3 and all(sum(filter(None, r[:-1])) == r[-1] for r in rows if r[-1]):
                del run[-1]  # It adds up each row.
            yield tuple(run)


def _counts_rows(column: Column) -> bool:
    """Whether each number in a column is one more than the last, or else 1."""
    counted = [0, *(number for number in column if number is not None)]
    return all(number in (before + 1, 1) for before, number in pairwise(counted))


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
