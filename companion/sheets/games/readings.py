"""Reading one tab in every shape, and keeping the shape that fits best."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import chain, compress, islice
from typing import NamedTuple

from companion.scoring.basics.errors import OverLimit
from companion.scoring.basics.names import spelling_key
from companion.scoring.basics.words import cited
from companion.scoring.games.hearts.paper import likeness_of
from companion.sheets.games.assembling import Source, games_in
from companion.sheets.games.evidence import (
    are_miscounted,
    could_be_hand,
    looks_like_hearts,
)
from companion.sheets.games.parsed import NumberKind, ReadSettings, SheetGame
from companion.sheets.grid.cells import Cell, read_cell
from companion.sheets.grid.dates import count_dates
from companion.sheets.grid.tabs import Tab
from companion.sheets.layout import columns, long_form
from companion.sheets.layout.blocks import Block
from companion.sheets.layout.search import Effort, Search
from companion.sheets.layout.sections import Grid

MAX_HANDS = 30_000
SAMPLE_ROWS, SAMPLE_COLUMNS = 300, 60
"""The shape of a large tab is worked out from this much of it."""


class _Shape(Enum):
    """Whether each player has a column, a row, or (in long form) a row for every hand."""

    COLUMNS = auto()
    ROWS = auto()
    LONG = auto()


class Reading(NamedTuple):
    """What one way of reading finds in a tab, or in the whole sheet."""

    numbers: NumberKind
    games: list[SheetGame]
    doubtful: list[list[SheetGame]]
    """The games of each block that does not look like Hearts."""
    has_rival: bool = False
    """Whether other cells fit just as well."""
    notes: Sequence[str] = ()
    left_out: Sequence[str] = ()
    """Where the doubtful blocks are, in words for the user."""

    @property
    def rank(self) -> tuple[int, ...]:
        """A sort key. Hands under names count first, since other numbers may add up to 26 too."""
        games = self.games or list(chain(*self.doubtful))
        named = [len({*game.names} - {""}) == len(game.names) for game in games]
        if not self.games:
            rows = [hand.points for game in games for hand in game.hands]
            falls = sum(min(points) < 0 for points in rows)
            return 0, any(named), bool(games), sum(map(likeness_of, rows)), -falls
        fits = [sum(map(could_be_hand, game.hands)) + game.agreeing_totals for game in games]
        hands = sum(len(game.hands) for game in games)
        return 1, sum(compress(fits, named)), sum(fits), -len(games), -hands

    @property
    def results(self) -> list[object]:
        """A key for each game that depends on its points, but not on the order of its players."""
        games = self.games or chain(*self.doubtful)
        return [tuple(tuple(sorted(hand.points)) for hand in game.hands) for game in games]


class TabReader:
    """Reads one tab of a sheet."""

    def __init__(self, tab: Tab, source: Source, settings: ReadSettings, effort: Effort) -> None:
        self._source, self._settings, self._effort = source, settings, effort
        pointed = settings.pointed
        self._pointed = pointed if pointed and pointed.tab == source.tab else None
        self._kinds = [numbers for numbers in NumberKind if settings.numbers in (None, numbers)]
        width = max(map(len, tab.rows))
        self._uses = uses = Counter(chain(*tab.rows))
        effort.spend(0.5 * len(tab.rows) * width + 7 * len(uses))
        effort.spend(200 * count_dates(uses))
        cells = {text: read_cell(text) for text in uses}
        self._grid = [
            [*map(cells.__getitem__, row), *[Cell()] * (width - len(row))] for row in tab.rows
        ]

    def readings(self) -> Iterator[Reading]:
        """The tab read once for each kind of numbers, in whichever shape suits that kind best."""
        by_shape, enough = [], max(7, len(self._grid) / 2)
        for shape in self._shapes():
            by_shape.append([self._read(self._grid, shape, kind) for kind in self._kinds])
            if any(each.games and each.rank[1] >= enough for each in by_shape[-1]):
                break  # No other shape could explain so many of the rows.
        for best, is_tied in map(likeliest, zip(*by_shape, strict=True)):
            if best.games:
                places = [f"at {games[0].hands[0].place}" for games in best.doubtful]
                has_rival = (best.has_rival or is_tied) and not self._pointed
                yield best._replace(has_rival=has_rival, left_out=places)
            else:
                places = [f"on the tab {cited(self._source.tab_name)}"] if best.doubtful else []
                yield best._replace(left_out=places)

    def _shapes(self) -> list[_Shape]:
        """The shapes to try: those that suit any cells pointed at, or a large tab's first rows."""
        if pointed := self._pointed:
            if len({column for _, column in pointed.scores}) > 1:
                return [_Shape.COLUMNS]
            return [_Shape.ROWS, _Shape.LONG] if pointed.names else [_Shape.ROWS]
        if len(self._grid) <= SAMPLE_ROWS and len(self._grid[0]) <= SAMPLE_COLUMNS:
            return list(_Shape)
        filled = (row[:SAMPLE_COLUMNS] for row in self._grid if any(cell.text for cell in row))
        sample = list(islice(filled, SAMPLE_ROWS))

        def rank(shape: _Shape) -> tuple[int, ...]:
            readings = (self._read(sample, shape, kind) for kind in self._kinds)
            return max((each.rank for each in readings if each.games), default=())

        return [max(_Shape, key=rank)]

    def _read(self, grid: Grid, shape: _Shape, numbers: NumberKind) -> Reading:
        settings, are_totals = self._settings, numbers is NumberKind.TOTALS
        source = self._source._replace(is_transposed=shape is _Shape.ROWS)
        judged, has_rival = list[tuple[list[SheetGame], bool]](), False
        for blocks in self._blocks(grid, shape, are_totals):
            games = [
                g
                for block in blocks
                for g in games_in(block, source, are_totals, settings, self._uses)
            ]
            if games:
                is_insisted = bool(self._pointed and settings.anyway and not judged)
                is_hearts = is_insisted or looks_like_hearts(
                    games, settings.rules, blocks[0].passed_over
                )
                has_rival |= is_hearts and blocks[0].has_rival
                judged.append((games, is_hearts))
        # People who have played Hearts on this tab may have a short game with several miscounts.
        known = {_people(games[0]) for games, is_hearts in judged if is_hearts}
        reading = Reading(numbers, [], [], has_rival)
        for games, is_hearts in judged:
            if is_hearts or (_people(games[0]) in known and are_miscounted(games, settings.rules)):
                reading.games.extend(games)
            else:
                reading.doubtful.append(games)
        return reading

    def _blocks(self, grid: Grid, shape: _Shape, are_totals: bool) -> list[list[Block]]:
        """The blocks, in lists to judge together. The long form's games share their columns."""
        self._effort.spend(100 + len(grid) * (2 + 0.3 * len(grid[0])))
        pointed = self._pointed
        if shape is _Shape.ROWS:
            grid, pointed = list(zip(*grid, strict=True)), pointed and pointed.transposed()
        find = long_form.blocks_in if shape is _Shape.LONG else columns.blocks_in
        blocks = find(grid, Search(are_totals, pointed, self._effort))
        if sum(row.has_scores for block in blocks for row in block.rows) > MAX_HANDS:
            raise OverLimit(f"A sheet has at most {MAX_HANDS:,} hands of Hearts. Split it up.")
        for block in blocks:
            self._effort.spend(
                60 + len(block.rows) * (25 + len(block.names) + 2 * len(block.headings))
            )
        return [blocks] if shape is _Shape.LONG else [[block] for block in blocks]


def likeliest(readings: Sequence[Reading]) -> tuple[Reading, bool]:
    """The first of the likeliest readings, and whether another of them gives different games."""
    ranks = [reading.rank for reading in readings]
    best, *level = (each for each, rank in zip(readings, ranks, strict=True) if rank == max(ranks))
    return best, any(other.results != best.results for other in level)


def _people(game: SheetGame) -> frozenset[str]:
    return frozenset(map(spelling_key, game.names))
