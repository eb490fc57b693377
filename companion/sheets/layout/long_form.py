"""Finding scores that have a row for each player in each hand, as a database would keep them."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from companion.scoring.basics.names import spelling_key
from companion.scoring.games.hearts.paper import MOST_PLAYERS
from companion.sheets.grid.cells import Cell
from companion.sheets.layout.blocks import Block, BlockRow
from companion.sheets.layout.candidates import fit_of
from companion.sheets.layout.sections import Grid

SAMPLE_ROWS = 240
MOST_KEY_COLUMNS = 6
MOST_NAMES = 200

_NAME = re.compile(r"(?i)player|name|who")
_KEY = re.compile(r"(?i)game|match|date|hand|round|deal(?!er)")
_HAND = re.compile(r"(?i)hand|round|deal(?!er)")

NumberedRow = tuple[int, Sequence[Cell]]
GameRows = list[list[NumberedRow]]
"""One game: for each of its hands, the rows of that hand."""


def blocks_in(grid: Grid, are_totals: bool) -> list[Block]:
    """A block for each game, using the name and score columns that give most possible hands."""
    rows = [(n, row) for n, row in enumerate(grid, 1) if any(c.number is not None for c in row)]
    rows = [(n, row) for n, row in rows if sum(bool(cell.text) for cell in row) > 1]
    if len(rows) < 3:
        return []
    above = [row for row in grid[: rows[0][0] - 1] if any(cell.text for cell in row)]
    heading, sample = above[-1] if above else [Cell()] * len(grid[0]), rows[:SAMPLE_ROWS]
    numeric = [c for c in range(len(heading)) if any(r[c].number for _, r in sample)][:40]
    best, found = 0, None
    for name_col in _name_columns(sample, heading):
        for key in _candidate_keys(sample, heading, name_col):
            games = _group_by_hand(sample, name_col, key)
            for score_col in (c for c in numeric if c != name_col and c not in key):
                blocks = (_block(game, name_col, score_col, heading, ()) for game in games)
                hands = sum(_count_possible_hands(block, are_totals) for block in blocks)
                if hands > best:
                    best, found = hands, (name_col, key, score_col)
    if found is None:
        return []
    name_col, key, score_col = found
    titles = [cell.text for row in above[-2::-1] for cell in row if cell.text]
    return [
        _block(game, name_col, score_col, heading, titles)
        for game in _group_by_hand(rows, name_col, key)
    ]


def _count_possible_hands(block: Block, are_totals: bool) -> int:
    columns = zip(
        *([None if cell.is_dash else cell.number for cell in row.scores] for row in block.rows),
        strict=True,
    )
    return fit_of(list(columns), are_totals).hands


def _name_columns(rows: list[NumberedRow], heading: Sequence[Cell]) -> list[int]:
    """The columns that may name the players, likeliest first. Longer words beat seats like `N`."""
    ranked = []
    for column, title in enumerate(heading):
        cells, is_named = [row[column] for _, row in rows], bool(_NAME.search(title.text))
        words = [cell.text for cell in cells if cell.is_word or (is_named and cell.text)]
        is_dated = any(re.search(r"\d[-/.]\d", word) for word in words)
        if len(words) >= 0.8 * len(rows) and 3 <= len({*words}) <= MOST_NAMES and not is_dated:
            ranked.append((is_named, sum(map(len, words)), -column))
    return [-column for _, _, column in sorted(ranked, reverse=True)[:3]]


def _candidate_keys(
    rows: list[NumberedRow], heading: Sequence[Cell], name_col: int
) -> Iterator[tuple[int, ...]]:
    """The sets of columns that may identify a hand, and lastly the empty set.

    The last column of a key numbers the hand, and any others identify its game.
    """
    others = sorted(
        {*range(len(heading))} - {name_col}, key=lambda c: (not _KEY.search(heading[c].text), c)
    )
    fitting = []
    for size in (1, 2, 3):
        for key in combinations(sorted(others[:MOST_KEY_COLUMNS]), size):
            key = tuple(sorted(key, key=lambda column: bool(_HAND.search(heading[column].text))))
            hands = [hand for game in _group_by_hand(rows, name_col, key) for hand in game]
            in_hands = sum(len(hand) for hand in hands if _is_one_hand(hand, name_col))
            if 3 * in_hands >= 2 * len(rows):
                fitting.append(key)
    # A column headed "Game" is wanted in the key, even if the sample holds only one game.
    titles = enumerate(cell.text for cell in heading)
    preferred = {c for c, title in titles if _KEY.search(title) and "date" not in title.lower()}
    yield from sorted(fitting, key=lambda key: -len(preferred.intersection(key)))[:3]
    yield ()


def _is_one_hand(rows: list[NumberedRow], name_col: int) -> bool:
    names = {row[name_col].text for _, row in rows}
    return len(names) == len(rows) and 3 <= len(rows) <= MOST_PLAYERS


def _group_by_hand(rows: list[NumberedRow], name_col: int, key: tuple[int, ...]) -> list[GameRows]:
    """The rows grouped into games and hands by `key`. A blank key cell repeats the one above."""
    rows = [(number, row) for number, row in rows if row[name_col].text]
    if not key:
        return [list(_split_at_repeated_name(rows, name_col))]
    games = defaultdict[Hashable, dict[Cell, list[NumberedRow]]](lambda: defaultdict(list))
    values = [Cell()] * len(key)
    for number, row in rows:
        values = [row[c] if row[c].text else above for c, above in zip(key, values, strict=True)]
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
    game: GameRows, name_col: int, score_col: int, heading: Sequence[Cell], titles: Sequence[str]
) -> Block:
    """One game as a block, with a row for each hand and a column for each player."""
    typed = [row[name_col].text for hand in game for _, row in hand]
    names = {spelling_key(text): text for text in reversed(typed)}
    order = list(dict.fromkeys(map(spelling_key, typed)))[:MOST_NAMES]
    others = [
        c
        for c in range(len(heading))
        if c not in (name_col, score_col) and _is_same_for_all_players(game, c)
    ]
    rows = []
    for hand in game:
        cells: dict[str, Cell] = {}
        for _, row in hand:
            name = row[name_col].text
            who = spelling_key(name)
            cells[who] = Cell(f"{name} twice") if who in cells else row[score_col]
        number, first = hand[0]
        rows.append(
            BlockRow(number, [cells.get(who, Cell()) for who in order], [first[c] for c in others])
        )
    return Block(
        [names[who] for who in order], rows, [heading[c] for c in others], len(others), titles, []
    )


def _is_same_for_all_players(game: GameRows, column: int) -> bool:
    """Whether a column has one value for all the players of a hand, as a date column does."""
    return all(len({row[column].text for _, row in hand} - {""}) <= 1 for hand in game[:5])
