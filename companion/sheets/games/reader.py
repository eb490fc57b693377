"""Choosing the reading of a sheet that makes the most hands possible."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress

from companion.scoring.basics.errors import OverLimit, Unreadable
from companion.scoring.basics.options import Options
from companion.scoring.basics.words import cited, listed
from companion.scoring.games.hearts.paper import (
    MOST_PLAYERS,
    Points,
    flaw_in,
    least_target,
    likeness_of,
    looks_possible,
)
from companion.sheets.games.fit import hearts_rules
from companion.sheets.games.parsed import (
    NumberKind,
    ParsedSheet,
    ReadSettings,
    Shape,
    SheetGame,
    SheetHand,
)
from companion.sheets.games.splitting import Row, Stretch, stretches_of
from companion.sheets.grid.cells import Cell, read_cell
from companion.sheets.grid.dates import date_in
from companion.sheets.grid.tabs import Tab
from companion.sheets.layout import columns, long_form
from companion.sheets.layout.blocks import Block
from companion.sheets.layout.sections import Grid

MAX_GAMES = 2_000
SAMPLE = 300
"""A longer tab's shape is judged by this many of its rows."""


def read_sheet(tabs: Sequence[Tab], choices: ReadSettings) -> ParsedSheet:
    """The games in a sheet."""
    by_tab = [
        _read_tab(tab, tab.name if len(tabs) > 1 else "", choices) for tab in tabs if tab.rows
    ]
    readings = [_together(alike) for alike in zip(*by_tab, strict=True)]
    if not any(reading.games for reading in readings):
        raise Unreadable(f"No hands of Hearts were found. {_remedy(tabs)}", code="no-scores")
    best, *others = sorted(readings, key=_merit, reverse=True)
    if len(best.games) > MAX_GAMES:
        raise OverLimit(f"A sheet has at most {MAX_GAMES:,} games. Split it up.")
    for other in others:
        is_tied = _merit(other) == _merit(best) and _results(other) != _results(best)
        best = best._replace(is_tied=is_tied, unread=[*best.unread, *_only_in(other, best)])
    return best


def _remedy(tabs: Sequence[Tab]) -> str:
    """What to do about a sheet with no hands. Its scores may be written with something else."""
    for tab in tabs:
        cells = ((n, read_cell(text)) for n, row in enumerate(tab.rows[:SAMPLE], 1) for text in row)
        odd = [(n, c.text) for n, c in cells if c.begins_with_a_number and not date_in(c.text)]
        if len(odd) >= 3:
            (row, text), place = odd[0], _placer(tab.name * (len(tabs) > 1), Shape.COLUMNS)
            return f"{cited(text)}, in {place(row)}, is not a whole number. Leave one in each cell."
    return (
        "A sheet needs the points of 3 to 6 players, or their running totals, in columns or in"
        " rows."
    )


def _read_tab(tab: Tab, name: str, choices: ReadSettings) -> list[ParsedSheet]:
    """A tab's best reading for each kind of numbers."""
    width = max(map(len, tab.rows))
    grid: Grid = [[*map(read_cell, row), *[Cell()] * (width - len(row))] for row in tab.rows]
    kinds = [numbers for numbers in NumberKind if choices.numbers in (None, numbers)]
    shapes = [shape for shape in Shape if choices.shape in (None, shape)]

    def readings(rows: Grid, shape: Shape) -> list[ParsedSheet]:
        turned = list(zip(*rows, strict=True)) if shape is Shape.ROWS else rows
        return [_read_as(turned, name, shape, numbers, choices) for numbers in kinds]

    if len(grid) > SAMPLE:
        sample = [row for row in grid if any(cell.text for cell in row)][:SAMPLE]
        shapes = [max(shapes, key=lambda shape: max(map(_merit, readings(sample, shape))))]
    by_shape = [readings(grid, shape) for shape in shapes]
    return [max(alike, key=_merit) for alike in zip(*by_shape, strict=True)]


def _read_as(
    grid: Grid, tab: str, shape: Shape, numbers: NumberKind, choices: ReadSettings
) -> ParsedSheet:
    find = long_form.blocks_in if shape is Shape.LONG else columns.blocks_in
    are_totals, target = numbers is NumberKind.TOTALS, int(choices.options["target"])
    games = [
        game
        for block in find(grid, hearts_rules(are_totals))
        for stretch in stretches_of(block, are_totals, target, choices.split)
        for game in _game(block, stretch, tab, shape, choices)
    ]
    return ParsedSheet(games, shape, numbers)


def _together(tabs: Sequence[ParsedSheet]) -> ParsedSheet:
    """The games of every tab, but for those that are about something else, or repeat another's."""
    best, games, unread, seen = max(tabs, key=_merit), [], [], set[object]()
    for tab in tabs:
        hands = _hands(tab.games)
        if tab is best or 2 * sum(bool(likeness_of(hand)) for hand in hands) >= len(hands):
            for game, result in zip(tab.games, _results(tab), strict=True):
                if result in seen and len(game.hands) > 2:
                    unread.append(f"The game at {game.hands[0].place} is on an earlier tab too.")
                else:
                    games.append(game)
            seen.update(_results(tab))
    return best._replace(games=games, unread=unread)


def _only_in(other: ParsedSheet, best: ParsedSheet) -> Iterator[str]:
    """A word on each game that is plainly there, but in the other kind of numbers."""
    known, places = set(_results(best)), {hand.place for game in best.games for hand in game.hands}
    for game, result in zip(other.games, _results(other), strict=True):
        is_plain = _merit(other._replace(games=[game]))[0] >= max(3, 0.7 * len(game.hands))
        if is_plain and result not in known and game.hands[-1].place not in places:
            yield (
                f"The game at {game.hands[0].place} was left out, since its numbers are"
                f" {other.numbers}, unlike the rest. Import the sheet again as those."
            )


def _merit(reading: ParsedSheet) -> tuple[int, int, bool]:
    """Hands under real names count first: any sheet has other numbers that add up to 26."""
    named = [game for game in reading.games if len({*game.names} - {""}) == len(game.names)]
    under_names, in_all = (sum(map(looks_possible, _hands(g))) for g in (named, reading.games))
    return under_names, in_all, bool(reading.games)


def _hands(games: Sequence[SheetGame]) -> list[Points]:
    return [hand.points for game in games for hand in game.hands]


def _results(reading: ParsedSheet) -> list[object]:
    """What tells each game from another, whatever the order of its players."""
    return [tuple(tuple(sorted(points)) for points in _hands([game])) for game in reading.games]


def _placer(tab: str, shape: Shape) -> Callable[[int], str]:
    of_tab = f" of {cited(tab)}" if tab else ""
    return lambda n: (f"column {_letters(n)}" if shape is Shape.ROWS else f"row {n}") + of_tab


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def _game(
    block: Block, stretch: Stretch, tab: str, shape: Shape, choices: ReadSettings
) -> Iterator[SheetGame]:
    plays, place = _who_plays(block, stretch, choices), _placer(tab, shape)
    if sum(plays) >= 3:
        hands = [_hand(row, plays, place) for row in stretch.rows]
        idle = [name for name, is_in in zip(block.names, plays, strict=True) if name and not is_in]
        game = SheetGame(
            tuple(compress(block.names, plays)), hands, stretch.date or date_in(tab), idle, []
        )
        game.notes.extend(_notes_on_rows(block, stretch, place))
        game.notes.extend(_notes_on_game(game, choices.options))
        if shape is Shape.LONG:
            game.notes.extend(_notes_on_absence(block, stretch, game))
        yield game


def _notes_on_rows(block: Block, stretch: Stretch, place: Callable[[int], str]) -> Iterator[str]:
    for number in sorted(stretch.left_out):
        yield f"What is in {place(number)} was left out, as it is no hand."
    for number in stretch.strays:
        yield (
            f"What is in {place(number)} was left out, as it is no hand. If the players changed,"
            " write all their names there."
        )
    if stretch.gaps:
        yield (
            f"The game goes on after the break before {place(stretch.gaps[0])}. If it had ended,"
            " set a lower target, or write the names again there."
        )
    for line, made in stretch.stated:
        sums = zip(block.names, line.scores, made or stretch.totals, strict=True)
        wrong = [
            f"{who} {n}, not {cell.text}" for who, cell, n in sums if cell.number not in (None, n)
        ]
        if wrong:
            yield f"The totals in {place(line.number)} disagree: hands give {listed(wrong)}."


def _notes_on_game(game: SheetGame, options: Options) -> Iterator[str]:
    where, date = f"The game at {game.hands[0].place}", game.date
    if date and not (date.day_first or date.month_first):
        yield f"{where} has no date, since {cited(date.text)} is not a whole one."
    if (target := least_target(_hands([game]), options)) != int(options["target"]):
        yield f"{where} went on past {options['target']}, so it is played to {target}."


def _notes_on_absence(block: Block, stretch: Stretch, game: SheetGame) -> Iterator[str]:
    for seat, name in enumerate(block.names):
        present = sum(bool(row.cells[seat].text) for row in stretch.rows)
        if 0 < 2 * present < len(stretch.rows):
            yield f"{name} is in few hands of the game at {game.hands[0].place}. Check the name."


def _who_plays(block: Block, stretch: Stretch, choices: ReadSettings) -> list[bool]:
    """Those with anything written for them, unless another choice makes more hands possible."""
    by_player = list(zip(*(row.cells for row in stretch.rows), strict=True))
    told = [name in choices.playing for name in block.names]
    written = [
        said or any(c.number is not None for c in cells)
        for said, cells in zip(told, by_player, strict=True)
    ]
    scored = [
        said or any(c.number for c in cells) for said, cells in zip(told, by_player, strict=True)
    ]
    ways = [way for way in (written, scored, [True] * len(told)) if 3 <= sum(way) <= MOST_PLAYERS]

    def possible(way: list[bool]) -> int:
        hands = (tuple(compress(row.points, way)) for row in stretch.rows)
        return sum(not flaw_in(points, choices.options) for points in hands)

    return max(ways, key=possible) if len({*map(tuple, ways)}) > 1 else [*ways, scored][0]


def _hand(row: Row, plays: list[bool], place: Callable[[int], str]) -> SheetHand:
    points = tuple(compress(row.points, plays))
    words = [] if looks_possible(points) else [cell.text for cell in row.cells if cell.is_word]
    margin = row.margin
    return SheetHand(
        row.number,
        place(row.number),
        points,
        "".join(words[:1]),
        margin.dealer,
        margin.is_unchecked,
    )
