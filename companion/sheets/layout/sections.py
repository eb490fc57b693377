"""Splitting a grid into sections of numbers, and finding the names in the headings above them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.scoring.basics.names import spelling_key
from companion.sheets.grid.cells import Cell, read_cell
from companion.sheets.grid.dates import date_in

Grid = Sequence[Sequence[Cell]]
Columns = tuple[int, ...]

_WORDS = r"totals?|points?|pts|scores?|running|cumulative|cum|hand|round"
_NAME_AFFIX = re.compile(rf"(?i)^(?:{_WORDS})[\s_.:-]+|(?:'s)?(?:[\s_.:(-]+(?:{_WORDS})\)?)+$")
_SEAT_OR_ASIDE = re.compile(r"(?i)[nesw]|north|east|south|west|[(\[].*[)\]]")
_PENALTY = re.compile(r"(?i)penal|revok|reneg|\bfined?\b|foul|forfeit|bonus|adjust|correction")
_ROWS_OF_HEADINGS = 5


@dataclass(frozen=True)
class Section:
    """Rows of numbers with no heading among them, and the rows of text above them."""

    above: Grid
    start: int
    """The index in the grid of the first of `rows`."""
    rows: Grid

    @cached_property
    def score_rows(self) -> Grid:
        """The rows that have numbers."""
        return list(filter(has_scores, self.rows))

    @cached_property
    def heading(self) -> Sequence[Cell]:
        """The nearest row above the numbers that is not empty."""
        written = (row for row in reversed(self.above) if any(cell.text for cell in row))
        return next(written, [Cell()] * len(self.rows[0]))

    @cached_property
    def is_totals(self) -> bool:
        """Whether the section is a single row, under headings such as `Ann total`."""
        return (
            len(self.score_rows) == 1
            and sum("total" in cell.text.lower() for cell in self.heading) >= 3
        )

    def names(self, columns: Columns, known: Collection[str] = ()) -> list[str]:
        """The players' names above these columns, or an empty list if there are none.

        A row that has a `known` name is preferred, and then the nearest row. If no single row will
        do, the nearest two are joined, as when initials tell two Sams apart.
        """
        rows = self.above[::-1][:_ROWS_OF_HEADINGS] if columns else ()
        found = [names for row in rows if (names := _names_in(row, columns))]
        if not found and len(rows) > 1 and all(rows[1][column].is_word for column in columns):
            joined = (f"{b.text} {a.text}".strip() for a, b in zip(*rows[:2], strict=True))
            return _names_in(list(map(read_cell, joined)), columns)
        return max(found, key=lambda names: _likelihood(names, known), default=[])

    def other_names(self, columns: Columns, names: list[str]) -> list[str]:
        """The words in another row above these columns, if they could as well be the names."""
        found = (_names_in(row, columns) for row in self.above[-2:])
        others = (each for each in found if each and each != names and _likelihood(each, ())[1])
        return next((each for each in others if not any(Cell(n).is_label for n in each)), [])


def sections_in(grid: Grid) -> Iterator[Section]:
    """The sections of a grid, from top to bottom. The grid's rows must all have one length."""
    top, start, end, is_first = 0, None, 0, True
    for number, row in enumerate(grid):
        if _is_heading(row, is_first):
            if start is not None:
                end = _end_with_footer(grid, end)
                yield Section(grid[top:start], start, grid[start:end])
                top, start = end, None
            is_first = False
        elif has_scores(row):
            start, end, is_first = number if start is None else start, number + 1, False
    if start is not None:
        yield Section(grid[top:start], start, grid[start : _end_with_footer(grid, end)])


def has_scores(row: Sequence[Cell]) -> bool:
    """Whether a row has numbers, and is not a title such as `Game, 2`."""
    numbers = [cell.number for cell in row if cell.number is not None]
    if len(numbers) != 1:
        return bool(numbers)
    first = next(cell for cell in row if cell.text)
    is_title = first.is_word and not (first.may_be_a_score or _PENALTY.search(first.text))
    return abs(numbers[0]) == 26 or not is_title


def _end_with_footer(grid: Grid, end: int) -> int:
    """A section's end, moved down one row if a footer follows it and a blank row follows that."""
    footer, gap = (
        any(cell.text for row in grid[at : at + 1] for cell in row) for at in (end, end + 1)
    )
    return end + (footer and not gap and not _is_heading(grid[end], is_first=False))


def _is_heading(row: Sequence[Cell], is_first: bool) -> bool:
    filled = [cell for cell in row if cell.text]
    if is_first and [cell.text for cell in filled[:2]] == ["Hand", "Dealer"]:
        return True  # Companion's own export, in which a player's name may be a number.
    if not is_first and sum(cell.is_ranking for cell in filled) >= 3:
        return False
    words = sum(cell.is_word and not cell.may_be_a_score for cell in filled)
    return words >= 3 and all(cell.number is None for cell in filled[1:])


def _names_in(row: Sequence[Cell], columns: Columns) -> list[str]:
    """The names that a row has in these columns, or none if any is blank, repeated or a date."""
    # A name may be in a merged cell, which spans the player's points and running totals.
    is_spaced = len(columns) > 1 and columns[1] - columns[0] > 1
    names = [row[c].text or (row[c - 1].text if c and is_spaced else "") for c in columns]
    if all(_NAME_AFFIX.search(name) for name in names):
        names = [_NAME_AFFIX.sub("", name) for name in names]
    are_distinct = all(names) and len({*map(spelling_key, names)}) == len(names)
    return names if are_distinct and not date_in(names[0]) else []


def _likelihood(names: list[str], known: Collection[str]) -> tuple[bool, bool]:
    """A sort key for rows of names. Known names rank highest, and seats such as `North` lowest."""
    are_others = all(_SEAT_OR_ASIDE.fullmatch(name) or Cell(name).is_ranking for name in names)
    return any(name in known for name in names), not are_others
