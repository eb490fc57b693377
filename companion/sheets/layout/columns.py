"""Finding scores that have a column for each player."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from companion.scoring.basics.words import cited, listed
from companion.sheets.grid.cells import Cell
from companion.sheets.grid.dates import date_in
from companion.sheets.layout.blocks import Block, BlockRow
from companion.sheets.layout.candidates import LOWEST_TARGET, choose_columns
from companion.sheets.layout.search import Search
from companion.sheets.layout.sections import Columns, Grid, Section, has_scores, sections_in


def blocks_in(grid: Grid, search: Search) -> list[Block]:
    """The blocks of numbers in a grid, Hearts or not. The grid's rows must all have one length."""
    blocks, latest, last = list[Block](), None, tuple[int, ...]()
    pointed = [grid[r][c].text for r, c in search.pointed.names] if search.pointed else []
    for section in sections_in(grid):
        search.effort.spend(130)
        known = latest.names if latest else pointed
        chosen, others = (
            ([], []) if latest and section.is_totals else choose_columns(section, search)
        )
        if latest and _continues_block(latest, last, section, [each.columns for each in chosen]):
            _extend(latest, last, section)
            continue
        found: dict[Columns, list[Block]] = {}
        edges = [0, *(each.columns[-1] + 1 for each in chosen[:-1]), len(grid[0])]
        for number, (columns, passed_over, unused, has_rival) in enumerate(chosen):
            last = columns if pointed else _with_blank_players(section, columns, edges[number + 1])
            names = section.names(last, known)
            if len(pointed) == len(last) and not (latest and names):
                names = pointed
            block = _block(section, last, range(edges[number], edges[number + 1]), names)
            notes = [] if pointed else list(_notes(section, last, names, unused))
            block = block._replace(passed_over=len(passed_over), notes=notes, has_rival=has_rival)
            found[last] = list(_split_by_names_in_rows(block, section, last))
            latest = found[last][-1]
        for columns in others:
            is_alone = len(others) == 1 and not chosen
            span = range(len(grid[0])) if is_alone else range(columns[0], columns[-1] + 1)
            found[columns] = [_block(section, columns, span, section.names(columns, known))]
        blocks += (block for columns in sorted(found) for block in found[columns])
    return blocks


def _notes(
    section: Section, columns: Columns, names: list[str], unused: Sequence[int]
) -> Iterator[str]:
    if headings := [cited(text) for column in unused if (text := section.heading[column].text)]:
        yield f"The numbers for {listed(headings)} were not taken for scores."
    if names and (others := section.other_names(columns, names)):
        yield f"The players are taken to be {listed(names)}, and not {listed(others)}."


def _continues_block(
    block: Block, columns: Columns, section: Section, chosen: list[Columns]
) -> bool:
    """Whether a section holds the block's totals, or more hands after a note or a page break."""
    if len(block.headings) + len(columns) != len(section.rows[0]):
        return False
    if section.is_totals or not (chosen and {*chosen[0]} <= {*columns}):
        return section.is_totals
    names = section.names(columns, block.names)
    if names == list(block.names):
        before, after = (
            cells[0].number if block.columns_before else None
            for cells in (block.rows[-1].others, section.rows[0])
        )
        return bool(before and after == before + 1)
    points = [cell.number or 0 for row in block.rows for cell in row.scores]
    is_in_mid_game = len(section.above) == 1 and sum(points) < LOWEST_TARGET * len(columns)
    texts = [section.heading[column].text for column in chosen[0]]
    is_full = len({*texts} - {""}) >= 3 and texts.count("") <= 1
    has_old_name = any(cell.text in block.names for cell in section.heading)
    return not (names or is_full) or (is_in_mid_game and not has_old_name)


def _extend(block: Block, columns: Columns, section: Section) -> None:
    """Add a section's rows to the end of a block."""
    more = _block(section, columns, range(len(section.rows[0])), [])
    block.rows.extend(row._replace(is_total=section.is_totals) for row in more.rows)
    block.stray_rows.extend(more.stray_rows)
    if not (section.is_totals or any(cell.text in block.names for cell in section.heading)):
        block.stray_rows.append(section.start)


def _with_blank_players(section: Section, columns: Columns, stop: int) -> Columns:
    """The columns, plus any among or beside them that have a player's name but no scores."""

    def is_blank_player(column: int) -> bool:
        texts = (row[column].text for row in section.score_rows)
        if not 0 <= column < stop or any(texts):
            return False
        names = section.names((*columns, column))
        return bool(names) and not Cell(names[-1]).is_label

    first, last = columns[0], columns[-1]
    while is_blank_player(first - 1):
        first -= 1
    while is_blank_player(last + 1):
        last += 1
    return tuple(c for c in range(first, last + 1) if c in columns or is_blank_player(c))


def _block(section: Section, columns: Columns, span: range, names: list[str]) -> Block:
    """The block whose scores are in `columns`. Its other cells and titles come from `span`."""
    others = [column for column in span if column not in columns]
    headed = (section.heading[column].text for column in columns)
    names = names or ["" if date_in(text) else text for text in headed]
    rows, stray_rows = [], []
    for number, row in enumerate(section.rows, section.start + 1):
        is_title = not has_scores(row[span.start : span.stop])
        if is_title and _is_stray(row[span.start : span.stop], [row[c] for c in columns], names):
            stray_rows.append(number)
        scores = [Cell() if is_title and not row[c].is_word else row[c] for c in columns]
        rows.append(BlockRow(number, scores, [row[column] for column in others]))
    above = (row[column].text for row in reversed(section.above) for column in span)
    titles = [text for text in above if text and text not in names]
    headings = [section.heading[column] for column in others]
    return Block(names, rows, headings, columns[0] - span.start, titles, stray_rows)


def _is_stray(row: Sequence[Cell], scores: Sequence[Cell], names: list[str]) -> bool:
    """Whether a row that is not a hand or a title has a number or a word under a player's name."""
    first = next((cell for cell in row if cell.text), Cell())
    if first.is_label or first.text in names or date_in(first.text):
        return False
    return any(cell.number or (cell.is_word and not cell.is_ranking) for cell in scores)


def _split_by_names_in_rows(block: Block, section: Section, columns: Columns) -> Iterator[Block]:
    """Split a block whose rows name their own players, in columns like `name1` and `score1`.

    Each change of players begins a new block. Any other block is yielded whole.
    """
    is_numbered = all(name.endswith(str(seat)) for seat, name in enumerate(block.names, 1))
    shifts = (-1, 1, -len(columns), len(columns)) if is_numbered else ()
    for beside in (tuple(column + shift for column in columns) for shift in shifts):
        if (
            beside[0] >= 0
            and beside[-1] < len(section.rows[0])
            and all(section.rows[0][c].is_word for c in beside)
        ):
            names, named_rows = list[str](), list[tuple[list[str], BlockRow]]()
            for cells, row in zip(section.rows, block.rows, strict=True):
                names = [cells[c].text for c in beside] if cells[beside[0]].is_word else names
                named_rows.append((names, row))
            for names, alike in groupby(named_rows, key=lambda pair: pair[0]):
                yield block._replace(names=names, rows=[row for _, row in alike])
            return
    yield block
