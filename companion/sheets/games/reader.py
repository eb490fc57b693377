"""Reading a sheet in every shape and kind of numbers, and keeping the way that fits best."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import chain, compress, islice
from typing import NamedTuple

from companion.scoring.basics.errors import Ambiguous, OverLimit, Unreadable
from companion.scoring.basics.words import cited, listed
from companion.scoring.games.hearts.paper import likeness_of
from companion.sheets.games.assembling import Source, games_in
from companion.sheets.games.evidence import could_be_hand, look_like_final_totals, looks_like_hearts
from companion.sheets.games.parsed import NumberKind, ParsedSheet, ReadSettings, SheetGame
from companion.sheets.grid.cells import Cell, read_cell
from companion.sheets.grid.dates import count_dates, date_in
from companion.sheets.grid.tabs import Tab
from companion.sheets.layout import columns, long_form
from companion.sheets.layout.search import Effort, Pointed, Search
from companion.sheets.layout.sections import Grid

MAX_GAMES = 2_000
MAX_HANDS = 30_000
SAMPLE_ROWS, SAMPLE_COLUMNS = 300, 60
"""The shape of a large tab is worked out from this much of it."""


class NotHearts(Unreadable):
    """No block of the sheet's numbers looks like Hearts."""

    code = "no-scores"
    can_read_anyway = False
    """Whether it is clear which numbers to read `anyway`: the only ones, or those pointed at."""


class TwoReadings(Ambiguous):
    """Different cells fit equally well as the names or as the scores."""


class _Shape(Enum):
    """Whether each player has a column, a row, or (in long form) a row for every hand."""

    COLUMNS = auto()
    ROWS = auto()
    LONG = auto()


class _Reading(NamedTuple):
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


def read_sheet(tabs: Sequence[Tab], settings: ReadSettings) -> ParsedSheet:
    """The games in a sheet. Raises NotHearts, TwoReadings, or OverLimit if it is too large."""
    effort = Effort()
    by_tab = [
        _read_tab(tab, Source(number, tab.name if len(tabs) > 1 else ""), settings, effort)
        for number, tab in enumerate(tabs)
        if tab.rows
    ]
    readings = [_join_tabs(alike) for alike in zip(*by_tab, strict=True)]
    best, is_tied = _best(readings or [_Reading(NumberKind.POINTS, [], [])])
    if not best.games:
        refusal = _not_hearts(tabs, readings[:1], best, settings)
        if not (settings.anyway and refusal.can_read_anyway):
            raise refusal
        best = best._replace(games=best.doubtful[0], left_out=())
    if len(best.games) > MAX_GAMES:
        raise OverLimit(f"A sheet has at most {MAX_GAMES:,} games. Split it up.")
    if best.has_rival:
        raise TwoReadings("Two sets of cells fit equally well as this sheet's names or scores.")
    notes = list(best.notes)
    if places := list(best.left_out):
        places[5:] = [f"in {len(places) - 5:,} more places"] if len(places) > 6 else places[5:]
        kind = "running totals" if best.numbers is NumberKind.TOTALS else "points"
        notes.append(
            f"The numbers {listed(places)} were left out: they do not look like the {kind}"
            " of a game of Hearts."
        )
    return ParsedSheet(best.games, best.numbers, is_tied, notes)


def _best(readings: Sequence[_Reading]) -> tuple[_Reading, bool]:
    """The first of the likeliest readings, and whether another of them gives different games."""
    ranks = [reading.rank for reading in readings]
    best, *level = (each for each, rank in zip(readings, ranks, strict=True) if rank == max(ranks))
    return best, any(other.results != best.results for other in level)


def _not_hearts(
    tabs: Sequence[Tab], first: Sequence[_Reading], best: _Reading, settings: ReadSettings
) -> NotHearts:
    if any(look_like_final_totals(games) for reading in first for games in reading.doubtful):
        return NotHearts(
            "These look like the final totals of whole games. To keep a game of Hearts, Companion"
            " needs the points of each hand."
        )
    advice = next(_advice_on_odd_cells(tabs), "") or (
        "A sheet needs the points of each hand, or running totals, for 3 to 6 players."
    )
    refusal = NotHearts(f"This does not look like Hearts scores. {advice}")
    refusal.can_read_anyway = bool(best.doubtful) and bool(
        len(best.doubtful) == 1 or settings.pointed
    )
    return refusal


def _advice_on_odd_cells(tabs: Sequence[Tab]) -> Iterator[str]:
    """Advice for each tab that has several cells like `15 Q`."""
    for number, tab in enumerate(tabs):
        rows = enumerate(tab.rows[:SAMPLE_ROWS], 1)
        cells = ((n, read_cell(text)) for n, row in rows for text in row[:SAMPLE_COLUMNS])
        odd = ((n, c.text) for n, c in cells if c.begins_with_a_number and not date_in(c.text))
        if len(first := list(islice(odd, 3))) == 3:
            row, text = first[0]
            place = Source(number, tab.name if len(tabs) > 1 else "").place(row)
            yield f"{cited(text)}, in {place}, is not a whole number. Leave one in each cell."


def _read_tab(tab: Tab, source: Source, settings: ReadSettings, effort: Effort) -> list[_Reading]:
    """The tab read once for each kind of numbers, in whichever shape suits that kind best."""
    width = max(map(len, tab.rows))
    uses = Counter(chain(*tab.rows))
    effort.spend(0.5 * len(tab.rows) * width + 7 * len(uses))
    effort.spend(200 * count_dates(uses))
    cells = {text: read_cell(text) for text in uses}
    grid: Grid = [
        [*map(cells.__getitem__, row), *[Cell()] * (width - len(row))] for row in tab.rows
    ]
    pointed = settings.pointed if settings.pointed and settings.pointed.tab == source.tab else None
    kinds = [numbers for numbers in NumberKind if settings.numbers in (None, numbers)]
    shapes = _shapes_for(pointed)

    def read_as(grid: Grid, shape: _Shape, numbers: NumberKind) -> _Reading:
        effort.spend(100 + len(grid) * (2 + 0.3 * len(grid[0])))
        is_turned, are_totals = shape is _Shape.ROWS, numbers is NumberKind.TOTALS
        search = Search(
            are_totals, pointed.transposed() if pointed and is_turned else pointed, effort
        )
        find = long_form.blocks_in if shape is _Shape.LONG else columns.blocks_in
        blocks = find(list(zip(*grid, strict=True)) if is_turned else grid, search)
        if sum(row.has_scores for block in blocks for row in block.rows) > MAX_HANDS:
            raise OverLimit(f"A sheet has at most {MAX_HANDS:,} hands of Hearts. Split it up.")
        reading, where = _Reading(numbers, [], []), source._replace(is_transposed=is_turned)
        # The games of the long form are one block of numbers, since they share their columns.
        for alike in [blocks] if shape is _Shape.LONG and blocks else [[each] for each in blocks]:
            for block in alike:
                effort.spend(
                    60 + len(block.rows) * (25 + len(block.names) + 2 * len(block.headings))
                )
            games = [
                game
                for block in alike
                for game in games_in(block, where, are_totals, settings, uses)
            ]
            is_insisted = pointed and settings.anyway and not reading.games
            if is_insisted or looks_like_hearts(games, settings.rules, alike[0].passed_over):
                reading.games.extend(games)
                reading = reading._replace(has_rival=reading.has_rival or alike[0].has_rival)
            elif games:
                reading.doubtful.append(games)
        return reading

    if (len(grid) > SAMPLE_ROWS or width > SAMPLE_COLUMNS) and not pointed:
        filled = (row[:SAMPLE_COLUMNS] for row in grid if any(cell.text for cell in row))
        sample = list(islice(filled, SAMPLE_ROWS))
        ranks = {
            shape: max(read_as(sample, shape, kind).rank for kind in kinds) for shape in shapes
        }
        shapes = [max(shapes, key=lambda shape: ranks[shape] if ranks[shape][0] else ())]
    by_shape = []
    for shape in shapes:
        by_shape.append([read_as(grid, shape, kind) for kind in kinds])
        if any(each.games and each.rank[1] >= max(7, len(grid) / 2) for each in by_shape[-1]):
            break  # No other shape could explain so many of the rows.
    readings = map(_best, zip(*by_shape, strict=True))
    return [
        best._replace(
            has_rival=not pointed and bool(best.games) and (best.has_rival or is_tied),
            left_out=[f"at {games[0].hands[0].place}" for games in best.doubtful]
            if best.games
            else [f"on the tab {cited(tab.name)}"] * bool(best.doubtful),
        )
        for best, is_tied in readings
    ]


def _shapes_for(pointed: Pointed | None) -> list[_Shape]:
    """The shapes in which the cells that were pointed at could be the scores of one hand."""
    if pointed is None:
        return list(_Shape)
    if len({column for _, column in pointed.scores}) > 1:
        return [_Shape.COLUMNS]
    return [_Shape.ROWS, _Shape.LONG] if pointed.names else [_Shape.ROWS]


def _join_tabs(tabs: Sequence[_Reading]) -> _Reading:
    """The games of all tabs, without games that are repeated."""
    games, notes, seen = [], [], set[object]()
    for tab in (tab for tab in tabs if tab.games):
        for game, result in zip(tab.games, tab.results, strict=True):
            if result in seen and len(game.hands) > 2:
                notes.append(f"The game at {game.hands[0].place} is on an earlier tab too.")
            else:
                games.append(game)
        seen.update(tab.results)
    doubtful = [games for tab in tabs for games in tab.doubtful]
    has_rival, left_out = any(t.has_rival for t in tabs), [p for t in tabs for p in t.left_out]
    return _Reading(tabs[0].numbers, games, doubtful, has_rival, notes, left_out)
