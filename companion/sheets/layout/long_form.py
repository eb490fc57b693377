"""Finding scores that have a row for each player and hand."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from companion.scoring.basics.names import spelling_key
from companion.sheets.grid.cells import Cell
from companion.sheets.layout.blocks import Block, Line
from companion.sheets.layout.candidates import HandRules
from companion.sheets.layout.sections import Grid

SAMPLE = 240
MOST_TRIED = 6
MOST_NAMES = 200

_NAME = re.compile(r"(?i)player|name|who")
_KEY = re.compile(r"(?i)game|match|date|hand|round|deal(?!er)")
_HAND = re.compile(r"(?i)hand|round|deal(?!er)")

Row = tuple[int, Sequence[Cell]]
Game = list[list[Row]]
"""The rows of each hand."""


def blocks_in(grid: Grid, rules: HandRules) -> list[Block]:
    """The blocks of a grid, by whichever columns of names and scores give the most hands."""
    rows = [(n, row) for n, row in enumerate(grid, 1) if any(c.number is not None for c in row)]
    rows = [(n, row) for n, row in rows if sum(bool(cell.text) for cell in row) > 1]
    if len(rows) < 3:
        return []
    above = [row for row in grid[: rows[0][0] - 1] if any(cell.text for cell in row)]
    heading, sample = above[-1] if above else [Cell()] * len(grid[0]), rows[:SAMPLE]
    numeric = [c for c in range(len(heading)) if any(r[c].number for _, r in sample)][:40]
    best, found = 0, None
    for name in _name_columns(sample, heading):
        for key in _keys(sample, heading, name, rules):
            games = _games(sample, name, key)
            for score in (column for column in numeric if column != name and column not in key):
                blocks = (_block(game, name, score, heading, ()) for game in games)
                hands = sum(_hands_in(block, rules) for block in blocks)
                if hands > best:
                    best, found = hands, (name, key, score)
    if found is None:
        return []
    name, key, score = found
    titles = [cell.text for row in above[-2::-1] for cell in row if cell.text]
    return [_block(game, name, score, heading, titles) for game in _games(rows, name, key)]


def _hands_in(block: Block, rules: HandRules) -> int:
    columns = zip(
        *([None if cell.is_dash else cell.number for cell in line.scores] for line in block.lines),
        strict=True,
    )
    return rules.fit_of(list(columns)).hands


def _name_columns(rows: list[Row], heading: Sequence[Cell]) -> list[int]:
    """The columns that could name the players, likeliest first. Seats are shorter than names."""
    ranked = []
    for column, title in enumerate(heading):
        cells, is_named = [row[column] for _, row in rows], bool(_NAME.search(title.text))
        words = [cell.text for cell in cells if cell.is_word or (is_named and cell.text)]
        is_dated = any(re.search(r"\d[-/.]\d", word) for word in words)
        if len(words) >= 0.8 * len(rows) and 3 <= len({*words}) <= MOST_NAMES and not is_dated:
            ranked.append((is_named, sum(map(len, words)), -column))
    return [-column for _, _, column in sorted(ranked, reverse=True)[:3]]


def _keys(
    rows: list[Row], heading: Sequence[Cell], name: int, rules: HandRules
) -> Iterator[tuple[int, ...]]:
    """Sets of columns that could tell the hands apart, with the hand's own last, and then none."""
    others = sorted(
        {*range(len(heading))} - {name}, key=lambda c: (not _KEY.search(heading[c].text), c)
    )
    fitting = []
    for size in (1, 2, 3):
        for key in combinations(sorted(others[:MOST_TRIED]), size):
            key = tuple(sorted(key, key=lambda column: bool(_HAND.search(heading[column].text))))
            hands = [hand for game in _games(rows, name, key) for hand in game]
            in_hands = sum(len(hand) for hand in hands if _is_one_hand(hand, name, rules))
            if 3 * in_hands >= 2 * len(rows):
                fitting.append(key)
    # A column that is headed as the game's keeps games apart, even if the sample has only one.
    yield from sorted(
        fitting,
        key=lambda key: (
            -sum(
                bool(_KEY.search(heading[c].text)) and "date" not in heading[c].text.lower()
                for c in key
            )
        ),
    )[:3]
    yield ()


def _is_one_hand(rows: list[Row], name: int, rules: HandRules) -> bool:
    names = {row[name].text for _, row in rows}
    return len(names) == len(rows) and 3 <= len(rows) <= rules.most_players


def _games(rows: list[Row], name: int, key: tuple[int, ...]) -> list[Game]:
    """The hands of each game. Within a key, a hand ends where a name comes round again."""
    games = defaultdict[Hashable, dict[Cell, list[Row]]](lambda: defaultdict(list))
    held = [Cell()] * len(key)
    for number, row in (pair for pair in rows if pair[1][name].text):
        held = [row[c] if row[c].text else above for c, above in zip(key, held, strict=True)]
        games[tuple(held[:-1])][held[-1] if key else Cell()].append((number, row))
    in_order = (
        sorted(game.items(), key=lambda hand: hand[0].number or 0) for game in games.values()
    )
    return [
        [hand for _, alike in game for hand in (_rounds(alike, name) if not key else [alike])]
        for game in in_order
    ]


def _rounds(rows: list[Row], name: int) -> Iterator[list[Row]]:
    hand: dict[str, Row] = {}
    for number, row in rows:
        if row[name].text in hand:
            yield list(hand.values())
            hand = {}
        hand[row[name].text] = number, row
    yield list(hand.values())


def _block(
    game: Game, name: int, score: int, heading: Sequence[Cell], titles: Sequence[str]
) -> Block:
    typed = [row[name].text for hand in game for _, row in hand]
    names = {spelling_key(text): text for text in reversed(typed)}
    order = list(dict.fromkeys(map(spelling_key, typed)))[:MOST_NAMES]
    others = [c for c in range(len(heading)) if c not in (name, score) and _is_of_the_hand(game, c)]
    lines = []
    for hand in game:
        cells: dict[str, Cell] = {}
        for _, row in hand:
            who = spelling_key(row[name].text)
            cells[who] = Cell(f"{row[name].text} twice") if who in cells else row[score]
        number, first = hand[0]
        lines.append(
            Line(number, [cells.get(who, Cell()) for who in order], [first[c] for c in others])
        )
    return Block(
        [names[who] for who in order], lines, [heading[c] for c in others], len(others), titles, []
    )


def _is_of_the_hand(game: Game, column: int) -> bool:
    """Whether a column says one thing for all the players of a hand, as a date does."""
    return all(len({row[column].text for _, row in hand} - {""}) <= 1 for hand in game[:5])
