"""What stands beside a block's scores: numbers of games and hands, dates, dealers and labels."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.scoring.basics.names import spelling_key
from companion.sheets.grid.cells import Cell
from companion.sheets.grid.dates import SheetDate, date_in
from companion.sheets.layout.blocks import Block, Line

_GAME = re.compile(r"(?i)^\W*(?:game|match)(?:[\s_]*(?:id|no|nr|num(?:ber)?|#)\W*)?$")
_NEW_GAME = re.compile(r"(?i)^\W*(?:(?:new|next) )?(?:game|match)\b(?! over)")
_DATE = re.compile(r"(?i)\bdat(?:e|um)|^day$|when|played")
_COUNTED = re.compile(r"(?i)(?:hand|round|deal|rnd|r|h|#)?[\s#]*(\d{1,6})\.?")
_TOTAL = re.compile(
    r"(?i)total|so far|running|gesamt|^\W*(?:sums?|final(?: scores?)?|results?|scores?|[Σ=])\W*$"
)
_FIGURE = re.compile(
    r"(?i)^\W*(?:average|avg|mean|median|rank|place|position|wins?|won|winners?|moons|queens|max|"
    r"min|count|behind|diff|best|worst|games? won)\b"
)


class Margin(NamedTuple):
    """What the rest of its row says of one line."""

    begins_game: bool
    counts_on: bool
    """Whether a number of the game or the hand says that the game goes on."""
    date: SheetDate | None
    dealer: str
    is_total: bool
    is_figure: bool
    """Whether it is labelled as some other figure, such as an average."""
    is_unchecked: bool


def margins_of(block: Block) -> list[Margin]:
    """The margin of each of a block's lines."""
    reader = _Reader(block)
    return [reader.read(line) for line in block.lines]


class _Reader:
    """Knows what each of a block's other columns is for, and reads its lines in order."""

    def __init__(self, block: Block) -> None:
        self._left, self._names = block.left, {spelling_key(name): name for name in block.names}
        titles = dict(enumerate(cell.text for cell in block.headings))
        cells = {c: [line.others[c] for line in block.lines if line.has_scores] for c in titles}
        self._counters = [c for c in titles if c < block.left and _counts_hands(cells[c])]
        self._games = [
            c
            for c in titles
            if c not in self._counters and _numbers_games(cells[c], titles[c], c < block.left)
        ][:1]
        self._dealers = [c for c, title in titles.items() if "deal" in title.lower()]
        self._dates = [c for c, title in titles.items() if _DATE.search(title)]
        self._game, self._hand = "", 0

    def read(self, line: Line) -> Margin:
        beside = line.others[: self._left] if line.has_scores else [*line.others, *line.scores]
        labels = [c.text for c in beside if c.is_word and spelling_key(c.text) not in self._names]
        is_title = not line.has_scores and any(map(_NEW_GAME.match, labels))
        has_restarted, has_gone_on = self._count(line)
        begins_game = self._is_new_game(line) or has_restarted or is_title
        dealers = (self._names.get(spelling_key(line.others[c].text)) for c in self._dealers)
        return Margin(
            begins_game,
            counts_on=not begins_game and (has_gone_on or bool(self._games)),
            date=self._date(line),
            dealer=next(filter(None, dealers), ""),
            is_total=line.says_total or any(map(_TOTAL.search, labels)),
            is_figure=any(map(_FIGURE.match, labels)),
            is_unchecked=any(cell.text == "unchecked" for cell in line.others[self._left :]),
        )

    def _is_new_game(self, line: Line) -> bool:
        texts = (line.others[column].text for column in self._games)
        before, self._game = (
            self._game,
            next((t for t in texts if t and not _TOTAL.search(t)), self._game),
        )
        return before not in ("", self._game)

    def _count(self, line: Line) -> tuple[bool, bool]:
        """Whether the hands' numbers start again here, and whether they go on."""
        counts = [n for c in self._counters if (n := _number_in(line.others[c])) is not None]
        if not (counts and line.has_scores):
            return False, False
        before, self._hand = self._hand, min(counts)
        return before > 0 and self._hand <= 1, before > 0 and self._hand > before

    def _date(self, line: Line) -> SheetDate | None:
        expected = [date_in(line.others[column].text, True) for column in self._dates]
        anywhere = (date_in(cell.text) for cell in (*line.others, *line.scores) if cell.is_word)
        return next(filter(None, (*expected, *anywhere)), None)


def _number_in(cell: Cell) -> int | None:
    found = _COUNTED.fullmatch(cell.text)
    return int(found[1]) if found else cell.number


def _counts_hands(cells: Sequence[Cell]) -> bool:
    """Whether a column mostly goes up by one, or else back to one."""
    steps = list(pairwise(number for number in map(_number_in, cells) if number is not None))
    ups, restarts = sum(b == a + 1 for a, b in steps), sum(b == 1 < a for a, b in steps)
    is_filled = len(steps) >= max((len(cells) - 1) / 2, 1)
    return is_filled and ups + restarts >= 0.75 * len(steps) and ups >= restarts


def _numbers_games(cells: Sequence[Cell], title: str, is_on_the_left: bool) -> bool:
    """Whether a column stays the same for some hands, and is headed so or counts from one."""
    texts = [cell.text for cell in cells if cell.text]
    stretches = [text for before, text in pairwise(["", *texts]) if text != before]
    if not stretches or 3 * len(stretches) > 2 * len(cells):
        return False
    numbers = [re.sub(r"(?i)^(game|match)\W*", "", text) for text in stretches]
    is_counted = len(numbers) > 1 and numbers == [str(n) for n in range(1, len(numbers) + 1)]
    return bool(_GAME.match(title)) or (is_counted and is_on_the_left)
