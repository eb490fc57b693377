"""Finding scores that have a column for each player."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from companion.sheets.grid.cells import Cell
from companion.sheets.grid.dates import date_in
from companion.sheets.layout.blocks import Block, Line
from companion.sheets.layout.candidates import HandRules, Window, side_by_side, windows_in
from companion.sheets.layout.sections import Columns, Grid, Run, has_scores, runs_in


def blocks_in(grid: Grid, rules: HandRules) -> list[Block]:
    """The blocks of a grid whose rows are all of one length."""
    blocks, last = list[Block](), tuple[int, ...]()
    unlikely = list[tuple[Window, Run]]()
    for run in runs_in(grid):
        known = blocks[-1].names if blocks else ()
        windows = [] if blocks and run.is_totals else windows_in(run, rules)
        chosen = side_by_side(windows, run)
        if blocks and _goes_on(blocks[-1], last, run, chosen, rules):
            _extend(blocks[-1], last, run)
            continue
        if not chosen and (names := run.names(last, known)) and {*names} <= {*known}:
            chosen = [last] * bool(windows)  # The same players again, with nothing but slips.
        edges = [0, *(columns[-1] + 1 for columns in chosen[:-1]), len(grid[0])]
        for number, columns in enumerate(chosen):
            last = _with_blank_players(run, columns, edges[number + 1])
            block = _block(
                run, last, range(edges[number], edges[number + 1]), run.names(last, known)
            )
            blocks += _by_names_in_the_rows(block, run, last)
        unlikely += [(window, run) for window in windows[:1]]
    if unlikely and not blocks:
        window, run = max(unlikely, key=lambda pair: pair[0].rank)
        blocks.append(_block(run, window.columns, range(len(grid[0])), run.names(window.columns)))
    return blocks


def _goes_on(
    block: Block, columns: Columns, run: Run, chosen: list[Columns], rules: HandRules
) -> bool:
    """Whether a run is more of the last block: its totals, or hands after a note or a page."""
    if len(block.headings) + len(columns) != len(run.rows[0]):
        return False
    if run.is_totals or not (chosen and {*chosen[0]} <= {*columns}):
        return run.is_totals
    names = run.names(columns, block.names)
    if names == list(block.names):
        before, after = (
            cells[0].number if block.left else None
            for cells in (block.lines[-1].others, run.rows[0])
        )
        return bool(before and after == before + 1)
    points = [cell.number or 0 for line in block.lines for cell in line.scores]
    is_in_mid_game = len(run.above) == 1 and sum(points) < rules.lowest_target * len(columns)
    texts = [run.heading[column].text for column in chosen[0]]
    is_full = len({*texts} - {""}) >= 3 and texts.count("") <= 1
    has_old_name = any(cell.text in block.names for cell in run.heading)
    return not (names or is_full) or (is_in_mid_game and not has_old_name)


def _extend(block: Block, columns: Columns, run: Run) -> None:
    more = _block(run, columns, range(len(run.rows[0])), [])
    block.lines.extend(line._replace(says_total=run.is_totals) for line in more.lines)
    block.notes.extend(more.notes)
    if not (run.is_totals or any(cell.text in block.names for cell in run.heading)):
        block.notes.append(run.start)


def _with_blank_players(run: Run, columns: Columns, stop: int) -> Columns:
    """The columns, with those in and beside them that have a name and nothing else."""

    def is_idle(column: int) -> bool:
        if not 0 <= column < stop or any(row[column].text for row in run.rows if has_scores(row)):
            return False
        names = run.names((*columns, column))
        return bool(names) and not Cell(names[-1]).is_label

    first, last = columns[0], columns[-1]
    while is_idle(first - 1):
        first -= 1
    while is_idle(last + 1):
        last += 1
    return tuple(c for c in range(first, last + 1) if c in columns or is_idle(c))


def _block(run: Run, columns: Columns, span: range, names: list[str]) -> Block:
    """The block of these columns, whose other cells and titles are those within the span."""
    others = [column for column in span if column not in columns]
    names = names or [run.heading[column].text for column in columns]
    lines, notes = [], []
    for number, row in enumerate(run.rows, run.start + 1):
        is_title = not has_scores(row[span.start : span.stop])
        if is_title and _may_matter(row[span.start : span.stop], [row[c] for c in columns], names):
            notes.append(number)
        scores = [Cell() if is_title and not row[c].is_word else row[c] for c in columns]
        lines.append(Line(number, scores, [row[column] for column in others]))
    above = (row[column].text for row in reversed(run.above) for column in span)
    titles = [text for text in above if text and text not in names]
    headings = [run.heading[column] for column in others]
    return Block(names, lines, headings, columns[0] - span.start, titles, notes)


def _may_matter(row: Sequence[Cell], scores: Sequence[Cell], names: list[str]) -> bool:
    """Whether a row with no hand has a number or a name under a player, and is no mere title."""
    first = next((cell for cell in row if cell.text), Cell())
    if first.is_label or first.text in names or date_in(first.text):
        return False
    return any(cell.number or (cell.is_word and not cell.is_place) for cell in scores)


def _by_names_in_the_rows(block: Block, run: Run, columns: Columns) -> Iterator[Block]:
    """The block, or a block for each set of players where headings like `score1` have `name1`s."""
    is_numbered = all(name.endswith(str(seat)) for seat, name in enumerate(block.names, 1))
    shifts = (-1, 1, -len(columns), len(columns)) if is_numbered else ()
    for beside in (tuple(column + shift for column in columns) for shift in shifts):
        if (
            beside[0] >= 0
            and beside[-1] < len(run.rows[0])
            and all(run.rows[0][c].is_word for c in beside)
        ):
            names, rows = list[str](), list[tuple[list[str], Line]]()
            for row, line in zip(run.rows, block.lines, strict=True):
                names = [row[c].text for c in beside] if row[beside[0]].is_word else names
                rows.append((names, line))
            for names, alike in groupby(rows, key=lambda pair: pair[0]):
                yield block._replace(names=names, lines=[line for _, line in alike])
            return
    yield block
