"""Reading the cells beside a block's scores: game and hand numbers, dates, dealers and labels."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.scoring.basics.names import spelling_key
from companion.sheets.grid.cells import Cell
from companion.sheets.grid.dates import SheetDate, date_in
from companion.sheets.layout.blocks import Block, BlockRow

_GAME = re.compile(r"(?i)^\W*(?:game|match)(?:[\s_]*(?:id|no|nr|num(?:ber)?|#)\W*)?$")
_NEW_GAME = re.compile(r"(?i)^\W*(?:(?:new|next) )?(?:game|match)\b(?! over)")
_DATE = re.compile(r"(?i)\bdat(?:e|um)|^day$|when|played")
_COUNTED = re.compile(r"(?i)(?:hand|round|deal|rnd|r|h|#)?[\s#]*(\d{1,6})\.?")
_TOTAL = re.compile(
    r"(?i)total|so far|running|gesamt|^\W*(?:sums?|final(?: scores?)?|results?|scores?|[Σ=])\W*$"
)
_STATISTIC = re.compile(
    r"(?i)^\W*(?:average|avg|mean|median|rank|place|position|wins?|won|winners?|moons|queens|max|"
    r"min|count|behind|diff|best|worst|games? won)\b"
)


class Margin(NamedTuple):
    """What the cells beside the scores say about one row."""

    begins_game: bool
    continues_game: bool
    """Whether a game number or a hand number shows that the row belongs to the game above."""
    date: SheetDate | None
    dealer: str
    is_total: bool
    is_statistic: bool
    """Whether the row is labelled as a statistic, such as an average."""
    is_unchecked: bool
    """Whether the row is marked `unchecked`, as Companion exports a hand kept as written."""


def margins_of(block: Block) -> list[Margin]:
    """The margin of each of a block's rows."""
    reader = _MarginReader(block)
    return [reader.read(row) for row in block.rows]


class _MarginReader:
    """Works out what each column beside the scores is for, and then reads the rows in order."""

    def __init__(self, block: Block) -> None:
        self._columns_before, self._names = (
            block.columns_before,
            {spelling_key(name): name for name in block.names},
        )
        titles = dict(enumerate(cell.text for cell in block.headings))
        cells = {c: [row.others[c] for row in block.rows if row.has_scores] for c in titles}
        self._hand_columns = [
            c for c in titles if c < block.columns_before and _is_hand_number_column(cells[c])
        ]
        self._game_columns = [
            c
            for c in titles
            if c not in self._hand_columns
            and _is_game_number_column(cells[c], titles[c], c < block.columns_before)
        ][:1]
        self._dealer_columns = [c for c, title in titles.items() if "deal" in title.lower()]
        self._date_columns = [c for c, title in titles.items() if _DATE.search(title)]
        self._game, self._hand = "", 0

    def read(self, row: BlockRow) -> Margin:
        beside = (
            row.others[: self._columns_before] if row.has_scores else [*row.others, *row.scores]
        )
        labels = [c.text for c in beside if c.is_word and spelling_key(c.text) not in self._names]
        is_title = not row.has_scores and any(map(_NEW_GAME.match, labels))
        has_restarted, has_gone_on = self._follow_hand_number(row)
        begins_game = self._is_new_game(row) or has_restarted or is_title
        dealers = (self._names.get(spelling_key(row.others[c].text)) for c in self._dealer_columns)
        return Margin(
            begins_game,
            continues_game=not begins_game and (has_gone_on or bool(self._game_columns)),
            date=self._date(row),
            dealer=next(filter(None, dealers), ""),
            is_total=row.is_total or any(map(_TOTAL.search, labels)),
            is_statistic=any(map(_STATISTIC.match, labels)),
            is_unchecked=any(
                cell.text == "unchecked" for cell in row.others[self._columns_before :]
            ),
        )

    def _is_new_game(self, row: BlockRow) -> bool:
        texts = (row.others[column].text for column in self._game_columns)
        before = self._game
        self._game = next((text for text in texts if text and not _TOTAL.search(text)), before)
        return before not in ("", self._game)

    def _follow_hand_number(self, row: BlockRow) -> tuple[bool, bool]:
        """Whether the hand numbers start again at this row, and whether they go up."""
        counts = [n for c in self._hand_columns if (n := _number_in(row.others[c])) is not None]
        if not (counts and row.has_scores):
            return False, False
        before, self._hand = self._hand, min(counts)
        return before > 0 and self._hand <= 1, before > 0 and self._hand > before

    def _date(self, row: BlockRow) -> SheetDate | None:
        expected = [date_in(row.others[column].text, True) for column in self._date_columns]
        anywhere = (date_in(cell.text) for cell in (*row.others, *row.scores) if cell.is_word)
        return next(filter(None, (*expected, *anywhere)), None)


def _number_in(cell: Cell) -> int | None:
    found = _COUNTED.fullmatch(cell.text)
    return int(found[1]) if found else cell.number


def _is_hand_number_column(cells: Sequence[Cell]) -> bool:
    """Whether a column's numbers mostly go up by one, or else back to 1."""
    steps = list(pairwise(number for number in map(_number_in, cells) if number is not None))
    ups, restarts = sum(b == a + 1 for a, b in steps), sum(b == 1 < a for a, b in steps)
    is_filled = len(steps) >= max((len(cells) - 1) / 2, 1)
    return is_filled and ups + restarts >= 0.75 * len(steps) and ups >= restarts


def _is_game_number_column(cells: Sequence[Cell], title: str, is_on_the_left: bool) -> bool:
    """Whether a column's value lasts for several hands, and is headed `Game` or counts from 1."""
    texts = [cell.text for cell in cells if cell.text]
    changes = [text for before, text in pairwise(["", *texts]) if text != before]
    if not changes or 3 * len(changes) > 2 * len(cells):
        return False
    numbers = [re.sub(r"(?i)^(game|match)\W*", "", text) for text in changes]
    is_counted = len(numbers) > 1 and numbers == [str(n) for n in range(1, len(numbers) + 1)]
    return bool(_GAME.match(title)) or (is_counted and is_on_the_left)
