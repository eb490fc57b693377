"""Finding scores that have a row for each player in each hand, as a database would keep them."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from companion.scoring.basics.names import spelling_key
from companion.scoring.games.hearts.paper import MOST_PLAYERS
from companion.sheets.grid.cells import Cell, read_cell
from companion.sheets.layout.blocks import Block, BlockRow
from companion.sheets.layout.candidates import fit_of
from companion.sheets.layout.search import Search
from companion.sheets.layout.sections import Grid

SAMPLE_ROWS = 240
MOST_KEY_COLUMNS = 6
MOST_NAMES = 200

_NAME = re.compile(r"(?i)player|name|who")
_CODE = re.compile(r"(?i).|north|east|south|west|.*\d.*")
_KEY = re.compile(r"(?i)game|match|date|hand|round|deal(?!er)")
_JUST_A_KEY = re.compile(r"(?i)(?:game|match|hand|round|deal)[\s_]*(?:id|no|nr|num\w*|#)?\W*")
_HAND = re.compile(r"(?i)hand|round|deal(?!er)")

NumberedRow = tuple[int, Sequence[Cell]]
GameRows = list[list[NumberedRow]]
"""One game: for each of its hands, the rows of that hand."""


class _Arrangement(NamedTuple):
    """Which columns hold the names, identify a hand and hold the scores."""

    name_col: int
    key: tuple[int, ...]
    score_col: int
    hands: int
    """How many possible hands that gives in the sample."""


def blocks_in(grid: Grid, search: Search) -> list[Block]:
    """A block for each game, using the key and the score column that give most possible hands."""
    rows = [(n, row) for n, row in enumerate(grid, 1) if any(c.number is not None for c in row)]
    rows = [(n, row) for n, row in rows if sum(bool(cell.text) for cell in row) > 1]
    if len(rows) < 3:
        return []
    above = [row for row in grid[: rows[0][0] - 1] if any(cell.text for cell in row)]
    heading, sample = above[-1] if above else [Cell()] * len(grid[0]), rows[:SAMPLE_ROWS]
    if pointed := search.pointed:
        name_cols, numeric = [pointed.names[0][1]], [pointed.scores[0][1]]
    else:
        numeric = [c for c in range(len(heading)) if any(r[c].number for _, r in sample)][:40]
        name_cols = _name_columns(sample, heading)
    found = [
        each
        for name_col in name_cols
        for each in _arrangements(sample, heading, name_col, numeric, search)
    ]
    best = max(found, key=lambda each: each.hands, default=None)
    if not (best and best.hands):
        return []
    name_col, key, score_col, _ = best
    has_rival = any(_is_rival(other, best, sample) for other in found)
    others = sum(c not in (score_col, *key) and not heading[c].is_label for c in numeric)
    titles = [cell.text for row in above[-2::-1] for cell in row if cell.text]
    games = _group_by_hand(rows, name_col, key, search)
    blocks = (_block(game, name_col, score_col, heading, search) for game in games)
    return [b._replace(titles=titles, passed_over=others // 2, has_rival=has_rival) for b in blocks]


def _is_rival(other: _Arrangement, best: _Arrangement, rows: list[NumberedRow]) -> bool:
    """Other names are a rival even if they fit less well, since one of theirs may be mistyped."""
    if other.name_col != best.name_col:
        return 2 * other.hands >= best.hands
    scores = ((row[other.score_col].number, row[best.score_col].number) for _, row in rows)
    return other.hands == best.hands and any(one != another for one, another in scores)


def _arrangements(
    rows: list[NumberedRow],
    heading: Sequence[Cell],
    name_col: int,
    numeric: list[int],
    search: Search,
) -> Iterator[_Arrangement]:
    for key in _candidate_keys(rows, heading, name_col, search):
        games = _group_by_hand(rows, name_col, key, search)
        for score_col in (c for c in numeric if c != name_col and c not in key):
            blocks = (_block(game, name_col, score_col, (), search) for game in games)
            hands = sum(_count_possible_hands(block, search) for block in blocks)
            yield _Arrangement(name_col, key, score_col, hands)


def _count_possible_hands(block: Block, search: Search) -> int:
    columns = zip(
        *([None if cell.is_dash else cell.number for cell in row.scores] for row in block.rows),
        strict=True,
    )
    return fit_of(list(columns), search).hands


def _name_columns(rows: list[NumberedRow], heading: Sequence[Cell]) -> list[int]:
    """The columns that look most like the players' names, whatever the scores would then be.

    A heading such as `Name` counts first. Then words count before codes, such as the seat `N`.
    """
    ranks = {}
    for column, title in enumerate(heading):
        cells, is_named = [row[column] for _, row in rows], bool(_NAME.search(title.text))
        words = [cell.text for cell in cells if cell.is_word or (is_named and cell.text)]
        names = {*words}
        is_dated = any(re.search(r"\d[-/.]\d", name) for name in names)
        if len(words) >= 0.8 * len(rows) and 3 <= len(names) <= MOST_NAMES and not is_dated:
            ranks[column] = is_named, not all(map(_CODE.fullmatch, names))
    best = max(ranks.values(), default=None)
    return [column for column, rank in ranks.items() if rank == best][:3]


def _candidate_keys(
    rows: list[NumberedRow], heading: Sequence[Cell], name_col: int, search: Search
) -> Iterator[tuple[int, ...]]:
    """The sets of columns that may identify a hand, with none to spare, and lastly the empty set.

    The last column of a key numbers the hand, and any others identify its game.
    """
    names = {row[name_col].text for _, row in rows}
    others = [c for c in range(len(heading)) if rows[0][1][c].text not in names]
    others = sorted(others, key=lambda c: (not _KEY.search(heading[c].text), c))[:MOST_KEY_COLUMNS]
    # A column headed "Game" or "Hand" is never spare, even if the sample can do without it.
    wanted = {column for column in others if _JUST_A_KEY.fullmatch(heading[column].text)}
    ranks = {}
    for columns in (each for size in (1, 2, 3) for each in combinations(sorted(others), size)):
        key = tuple(sorted(columns, key=lambda column: bool(_HAND.search(heading[column].text))))
        hands = [hand for game in _group_by_hand(rows, name_col, key, search) for hand in game]
        in_hands = sum(len(hand) for hand in hands if _is_one_hand(hand, name_col))
        if 3 * in_hands >= 2 * len(rows):
            headed = sum(bool(_KEY.search(heading[column].text)) for column in key)
            is_counted = rows[0][1][key[-1]].number is not None
            ranks[key] = in_hands, len(wanted & {*key}), -len(key), is_counted, headed
    yield from sorted(ranks, key=ranks.__getitem__, reverse=True)[:2]
    yield ()


def _is_one_hand(rows: list[NumberedRow], name_col: int) -> bool:
    names = {row[name_col].text for _, row in rows}
    return len(names) == len(rows) and 3 <= len(rows) <= MOST_PLAYERS


def _group_by_hand(
    rows: list[NumberedRow], name_col: int, key: tuple[int, ...], search: Search
) -> list[GameRows]:
    """The rows grouped into games and hands by `key`. A blank key cell repeats the one above."""
    search.effort.spend(2 * len(rows))
    rows = [(number, row) for number, row in rows if row[name_col].text]
    if not key:
        return [list(_split_at_repeated_name(rows, name_col))]
    games = defaultdict[Hashable, dict[Cell, list[NumberedRow]]](lambda: defaultdict(list))
    values = [Cell()] * len(key)
    for number, row in rows:
        cells = (row[c] if row[c].number is None else read_cell(str(row[c].number)) for c in key)
        values = [cell if cell.text else above for cell, above in zip(cells, values, strict=True)]
        games[tuple(values[:-1])][values[-1]].append((number, row))
    in_order = (
        sorted(game.items(), key=lambda hand: hand[0].number or 0) for game in games.values()
    )
    return [[hand for _, hand in game] for game in in_order]


def _split_at_repeated_name(rows: list[NumberedRow], name_col: int) -> Iterator[list[NumberedRow]]:
    """The rows grouped into hands, where a new hand begins when a player's name comes again."""
    hand: dict[str, NumberedRow] = {}
    for number, row in rows:
        if row[name_col].text in hand:
            yield list(hand.values())
            hand = {}
        hand[row[name_col].text] = number, row
    yield list(hand.values())


def _block(
    game: GameRows, name_col: int, score_col: int, heading: Sequence[Cell], search: Search
) -> Block:
    """One game as a block, with a row for each hand and a column for each player."""
    typed = [row[name_col].text for hand in game for _, row in hand]
    names = {spelling_key(text): text for text in reversed(typed)}
    order = list(dict.fromkeys(map(spelling_key, typed)))[:MOST_NAMES]
    search.effort.spend(20 + 3 * len(typed) + len(game) * len(order) * 0.7)
    others = [
        c
        for c in range(len(heading))
        if c not in (name_col, score_col) and _is_same_for_all_players(game, c)
    ]
    rows = []
    for hand in game:
        cells, sources = dict[str, Cell](), dict[str, int]()
        for number, row in hand:
            who = spelling_key(name := row[name_col].text)
            cells[who] = read_cell(f"{name} twice") if who in cells else row[score_col]
            sources[who] = number
        (number, first), scores = hand[0], [cells.get(who, Cell()) for who in order]
        numbers = [sources.get(who, 0) for who in order]
        rows.append(BlockRow(number, scores, [first[c] for c in others], sources=numbers))
    return Block(
        [names[who] for who in order], rows, [heading[c] for c in others], len(others), (), []
    )


def _is_same_for_all_players(game: GameRows, column: int) -> bool:
    """Whether a column has one value for all the players of a hand, as a date column does."""
    return all(len({row[column].text for _, row in hand} - {""}) <= 1 for hand in game[:5])
