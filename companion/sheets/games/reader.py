"""Reading a sheet in every shape and kind of numbers, and keeping the way that fits best."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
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
from companion.sheets.games.parsed import (
    NumberKind,
    ParsedSheet,
    ReadSettings,
    Shape,
    SheetGame,
    SheetHand,
)
from companion.sheets.games.splitting import BlockGame, BlockHand, split_block
from companion.sheets.grid.cells import Cell, read_cell
from companion.sheets.grid.dates import date_in
from companion.sheets.grid.tabs import Tab
from companion.sheets.layout import columns, long_form
from companion.sheets.layout.blocks import Block
from companion.sheets.layout.sections import Grid

MAX_GAMES = 2_000
SAMPLE_ROWS = 300
"""The shape of a long tab is guessed from this many of its rows."""


def read_sheet(tabs: Sequence[Tab], settings: ReadSettings) -> ParsedSheet:
    """The games in a sheet. Raises a Refusal if there are none, or too many."""
    by_tab = [
        _read_tab(tab, tab.name if len(tabs) > 1 else "", settings) for tab in tabs if tab.rows
    ]
    parses = [_join_tabs(alike) for alike in zip(*by_tab, strict=True)]
    if not any(parsed.games for parsed in parses):
        raise Unreadable(f"No hands of Hearts were found. {_advice(tabs)}", code="no-scores")
    best, *others = sorted(parses, key=_rank, reverse=True)
    if len(best.games) > MAX_GAMES:
        raise OverLimit(f"A sheet has at most {MAX_GAMES:,} games. Split it up.")
    for other in others:
        is_tied = _rank(other) == _rank(best) and _game_keys(other) != _game_keys(best)
        notes = [*best.skipped_notes, *_notes_on_missed_games(other, best)]
        best = best._replace(is_tied=is_tied, skipped_notes=notes)
    return best


def _advice(tabs: Sequence[Tab]) -> str:
    """Advice for a sheet in which no hands were found, naming any cell like `15 Q`."""
    for tab in tabs:
        rows = enumerate(tab.rows[:SAMPLE_ROWS], 1)
        cells = ((n, read_cell(text)) for n, row in rows for text in row)
        odd = [(n, c.text) for n, c in cells if c.begins_with_a_number and not date_in(c.text)]
        if len(odd) >= 3:
            row, text = odd[0]
            place = _place(tab.name if len(tabs) > 1 else "", Shape.COLUMNS, row)
            return f"{cited(text)}, in {place}, is not a whole number. Leave one in each cell."
    return (
        "A sheet needs the points of 3 to 6 players, or their running totals, in columns or in"
        " rows."
    )


def _read_tab(tab: Tab, name: str, settings: ReadSettings) -> list[ParsedSheet]:
    """The tab parsed once for each kind of numbers, in whichever shape suits that kind best."""
    width = max(map(len, tab.rows))
    grid: Grid = [[*map(read_cell, row), *[Cell()] * (width - len(row))] for row in tab.rows]
    kinds = [numbers for numbers in NumberKind if settings.numbers in (None, numbers)]
    shapes = [shape for shape in Shape if settings.shape in (None, shape)]

    def parses(rows: Grid, shape: Shape) -> list[ParsedSheet]:
        turned = list(zip(*rows, strict=True)) if shape is Shape.ROWS else rows
        return [_read_as(turned, name, shape, numbers, settings) for numbers in kinds]

    if len(grid) > SAMPLE_ROWS:
        sample = [row for row in grid if any(cell.text for cell in row)][:SAMPLE_ROWS]
        shapes = [max(shapes, key=lambda shape: max(map(_rank, parses(sample, shape))))]
    by_shape = [parses(grid, shape) for shape in shapes]
    return [max(alike, key=_rank) for alike in zip(*by_shape, strict=True)]


def _read_as(
    grid: Grid, tab: str, shape: Shape, numbers: NumberKind, settings: ReadSettings
) -> ParsedSheet:
    find = long_form.blocks_in if shape is Shape.LONG else columns.blocks_in
    are_totals, target = numbers is NumberKind.TOTALS, int(settings.options["target"])
    games = [
        game
        for block in find(grid, are_totals)
        for found in split_block(block, are_totals, target, settings.split)
        for game in _sheet_game(block, found, tab, shape, settings)
    ]
    return ParsedSheet(games, shape, numbers)


def _join_tabs(tabs: Sequence[ParsedSheet]) -> ParsedSheet:
    """The games of all tabs, without tabs that are not about Hearts or games that are repeated."""
    best, games, notes, seen = max(tabs, key=_rank), [], [], set[object]()
    for tab in tabs:
        hands = _points_of(tab.games)
        if tab is best or 2 * sum(bool(likeness_of(hand)) for hand in hands) >= len(hands):
            for game, key in zip(tab.games, _game_keys(tab), strict=True):
                if key in seen and len(game.hands) > 2:
                    notes.append(f"The game at {game.hands[0].place} is on an earlier tab too.")
                else:
                    games.append(game)
            seen.update(_game_keys(tab))
    return best._replace(games=games, skipped_notes=notes)


def _notes_on_missed_games(other: ParsedSheet, best: ParsedSheet) -> Iterator[str]:
    """A note on each clear game that `best` lacks because it has the other kind of numbers."""
    known = set(_game_keys(best))
    places = {hand.place for game in best.games for hand in game.hands}
    for game, key in zip(other.games, _game_keys(other), strict=True):
        is_clear = _rank(other._replace(games=[game]))[0] >= max(3, 0.7 * len(game.hands))
        if is_clear and key not in known and game.hands[-1].place not in places:
            yield (
                f"The game at {game.hands[0].place} was left out, since its numbers are"
                f" {other.numbers}, unlike the rest. Import the sheet again as those."
            )


def _rank(parsed: ParsedSheet) -> tuple[int, int, bool]:
    """A sort key. Hands under names count first, since other numbers may add up to 26 too."""
    named = [game for game in parsed.games if len({*game.names} - {""}) == len(game.names)]
    under_names, in_all = (sum(map(looks_possible, _points_of(g))) for g in (named, parsed.games))
    return under_names, in_all, bool(parsed.games)


def _points_of(games: Sequence[SheetGame]) -> list[Points]:
    return [hand.points for game in games for hand in game.hands]


def _game_keys(parsed: ParsedSheet) -> list[object]:
    """A key for each game that depends on its points, but not on the order of its players."""
    return [tuple(tuple(sorted(points)) for points in _points_of([game])) for game in parsed.games]


def _place(tab: str, shape: Shape, number: int) -> str:
    """Where a block's row is, in words for the user, such as "row 5" or "column E"."""
    place = f"column {_column_letters(number)}" if shape is Shape.ROWS else f"row {number}"
    return f"{place} of {cited(tab)}" if tab else place


def _column_letters(column: int) -> str:
    return _column_letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def _sheet_game(
    block: Block, found: BlockGame, tab: str, shape: Shape, settings: ReadSettings
) -> Iterator[SheetGame]:
    """Yield the game with its players and notes, or nothing if fewer than three people played."""
    plays, place_of = _who_plays(block, found, settings), partial(_place, tab, shape)
    if sum(plays) >= 3:
        hands = [_sheet_hand(row, plays, place_of) for row in found.hands]
        blank = [name for name, is_in in zip(block.names, plays, strict=True) if name and not is_in]
        names = tuple(compress(block.names, plays))
        game = SheetGame(names, hands, found.date or date_in(tab), blank, [])
        game.notes.extend(_notes_on_rows(block, found, place_of))
        game.notes.extend(_notes_on_game(game, settings.options))
        if shape is Shape.LONG:
            game.notes.extend(_notes_on_absence(block, found, game))
        yield game


def _notes_on_rows(block: Block, found: BlockGame, place_of: Callable[[int], str]) -> Iterator[str]:
    for number in sorted(found.left_out):
        yield f"What is in {place_of(number)} was left out, as it is no hand."
    for number in found.stray_rows:
        yield (
            f"What is in {place_of(number)} was left out, as it is no hand. If the players changed,"
            " write all their names there."
        )
    if found.gaps:
        yield (
            f"The game goes on after the break before {place_of(found.gaps[0])}. If it had ended,"
            " set a lower target, or write the names again there."
        )
    for row, expected in found.totals_rows:
        sums = zip(block.names, row.scores, expected or found.totals, strict=True)
        wrong = [
            f"{who} {n}, not {cell.text}" for who, cell, n in sums if cell.number not in (None, n)
        ]
        if wrong:
            yield f"The totals in {place_of(row.number)} disagree: hands give {listed(wrong)}."


def _notes_on_game(game: SheetGame, options: Options) -> Iterator[str]:
    where, date = f"The game at {game.hands[0].place}", game.date
    if date and not (date.day_first or date.month_first):
        yield f"{where} has no date, since {cited(date.text)} is not a whole one."
    if (target := least_target(_points_of([game]), options)) != int(options["target"]):
        yield f"{where} went on past {options['target']}, so it is played to {target}."


def _notes_on_absence(block: Block, found: BlockGame, game: SheetGame) -> Iterator[str]:
    for seat, name in enumerate(block.names):
        present = sum(bool(row.cells[seat].text) for row in found.hands)
        if 0 < 2 * present < len(found.hands):
            yield f"{name} is in few hands of the game at {game.hands[0].place}. Check the name."


def _who_plays(block: Block, found: BlockGame, settings: ReadSettings) -> list[bool]:
    """Whether each of the block's columns is a player of this game.

    A column with any number in it is a player. Columns of zeros are left out, or blank columns are
    added, if more of the game's hands then have valid scores.
    """
    written, scored = [], []
    for seat, name in enumerate(block.names):
        numbers = [hand.cells[seat].number for hand in found.hands]
        written.append(name in settings.playing or any(n is not None for n in numbers))
        scored.append(name in settings.playing or any(numbers))
    everyone = [True] * len(block.names)
    seatings = [each for each in (written, scored, everyone) if 3 <= sum(each) <= MOST_PLAYERS]

    def count_possible(seating: list[bool]) -> int:
        hands = (tuple(compress(row.points, seating)) for row in found.hands)
        return sum(not flaw_in(points, settings.options) for points in hands)

    if len({*map(tuple, seatings)}) > 1:
        return max(seatings, key=count_possible)
    return seatings[0] if seatings else scored


def _sheet_hand(row: BlockHand, plays: list[bool], place_of: Callable[[int], str]) -> SheetHand:
    points = tuple(compress(row.points, plays))
    words = [] if looks_possible(points) else [cell.text for cell in row.cells if cell.is_word]
    place, bad_cell, margin = place_of(row.number), "".join(words[:1]), row.margin
    return SheetHand(row.number, place, points, bad_cell, margin.dealer, margin.is_unchecked)
