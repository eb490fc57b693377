"""A section's columns of numbers, and what their headings and places say about them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from companion.reports.downloads import NOTE_COLUMNS
from companion.scoring.games.hearts.paper import MOST_PLAYERS
from companion.sheets.layout.search import Search
from companion.sheets.layout.sections import Columns, Section

Column = Sequence[int | None]


class Numbers:
    """The columns of a section that have numbers, by their index."""

    def __init__(self, section: Section, search: Search) -> None:
        self._heading = heading = section.heading
        self.columns: dict[int, Column] = {
            index: [None if search.are_totals and c.is_dash else c.number for c in column]
            for index, column in enumerate(zip(*section.score_rows, strict=True))
            if any(cell.number is not None for cell in column)
        }
        first = min(self.columns)
        if heading[first].is_label and _counts_rows(self.columns[first]):
            del self.columns[first]
        self.named = {c for c in self.columns if heading[c].text and not heading[c].is_label}
        """The columns whose headings may be names."""
        self.runs = list(self._runs())
        """The runs of adjacent columns that have no evident purpose other than scores."""
        self._run_of = {column: number for number, run in enumerate(self.runs) for column in run}
        self.given = self._given(search)
        """The players' columns if they need no finding: by pointing, or in our own export."""

    def is_whole_run(self, columns: Columns) -> bool:
        """Whether these are all the columns of a run, and as many as Hearts has players."""
        run = self._run_of.get(columns[0])
        return run is not None and self.runs[run] == columns and 3 <= len(columns) <= MOST_PLAYERS

    def passed_over(self, columns: Columns) -> list[int]:
        """The other columns nearby that are in one run with these."""
        runs = {self._run_of.get(columns[0]), self._run_of.get(columns[-1])} - {None}
        near = range(columns[0] - MOST_PLAYERS, columns[-1] + MOST_PLAYERS + 1)
        return [c for c in near if self._run_of.get(c) in runs and c not in columns]

    def _runs(self) -> Iterator[Columns]:
        may_be_players = self.named if any(cell.text for cell in self._heading) else self.columns
        for is_run, group in groupby(range(len(self._heading)), may_be_players.__contains__):
            if is_run:
                run = tuple(group)
                first = self.columns[run[0]]
                is_count = 3 in first and _counts_rows(first)  # A player may well score 1 and 2.
                yield self._without_sum(run[is_count:])

    def _given(self, search: Search) -> Columns:
        if search.pointed:
            return tuple(sorted(column for _, column in search.pointed.scores))
        texts = [cell.text for cell in self._heading]
        if texts[:2] + texts[-3:] != ["Hand", "Dealer", *NOTE_COLUMNS]:
            return ()
        columns = tuple(c for c in range(2, len(texts) - 3) if c in self.columns)
        return self._without_sum(columns) if self._heading[-4].is_label else columns

    def _without_sum(self, columns: Columns) -> Columns:
        """The columns, without the last if it adds up the others in every row."""
        if len(columns) < 4:
            return columns
        rows = zip(*(self.columns[column] for column in columns), strict=True)
        sums = [sum(filter(None, row[:-1])) == row[-1] for row in rows if row[-1]]
        return columns[:-1] if len(sums) > 1 and all(sums) else columns


def _counts_rows(column: Column) -> bool:
    """Whether each number in a column is one more than the last, or else 1."""
    counted = [0, *(number for number in column if number is not None)]
    return all(number in (before + 1, 1) for before, number in pairwise(counted))
