"""Reading the cells beside a block's scores: game and hand numbers, dates, dealers and labels."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.reports.downloads import NOTE_COLUMNS, UNCHECKED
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
_OWN_NOTE = re.compile(rf"\b(?:{UNCHECKED}|fined \d+|forfeits|next pass \w+)$")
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
    skips_a_number: bool
    """Whether the row has a hand number that does not follow the one above."""
    note: str
    """The cell under `Note`, if it has a ruling or says `unchecked`, as Companion exports them."""
    rules: str
    """The cell under `Rules`, in which Companion exports the house rules."""


def margins_of(block: Block) -> Iterator[Margin]:
    """Work out what each column beside the scores is for, and then yield each row's margin."""
    names = {spelling_key(name): name for name in block.names}
    hand_columns, game_columns = _numbering_columns(block)
    dealer_columns = [c for c, cell in enumerate(block.headings) if "deal" in cell.text.lower()]
    date_columns = [c for c, cell in enumerate(block.headings) if _DATE.search(cell.text)]
    is_own = [cell.text for cell in block.headings[-3:]] == [*NOTE_COLUMNS]
    game, hand = "", 0
    for row in block.rows:
        has_scores = row.has_scores
        beside = row.others[: block.columns_before] if has_scores else [*row.others, *row.scores]
        labels = [c.text for c in beside if c.is_word and spelling_key(c.text) not in names]
        is_title = not has_scores and any(map(_NEW_GAME.match, labels))

        has_restarted = has_gone_on = skips_a_number = False
        counts = [n for c in hand_columns if (n := _number_in(row.others[c])) is not None]
        if counts and has_scores:
            last_hand, hand = hand, min(counts)
            has_restarted, has_gone_on = last_hand > 0 and hand <= 1, 0 < last_hand < hand
            skips_a_number = last_hand > 0 and hand != last_hand + 1

        texts = (row.others[column].text for column in game_columns)
        last_game = game
        game = next((text for text in texts if text and not _TOTAL.search(text)), last_game)
        begins_game = last_game not in ("", game) or has_restarted or is_title
        dealers = (names.get(spelling_key(row.others[c].text)) for c in dealer_columns)
        note, _, rules = (cell.text for cell in row.others[-3:]) if is_own else ("", "", "")
        if any(cell.text == UNCHECKED for cell in row.others[block.columns_before :]):
            note = UNCHECKED
        yield Margin(
            begins_game,
            continues_game=not begins_game and (has_gone_on or bool(game_columns)),
            date=_date_of(row, date_columns),
            dealer=next(filter(None, dealers), ""),
            is_total=row.is_total or any(map(_TOTAL.search, labels)),
            is_statistic=any(map(_STATISTIC.match, labels)),
            note=note if _OWN_NOTE.search(note) else "",
            skips_a_number=skips_a_number,
            rules=rules,
        )


def _numbering_columns(block: Block) -> tuple[list[int], list[int]]:
    """The columns that number the hands, and the first column, if any, that numbers the games."""
    hand_columns, game_columns = [], []
    rows = [row for row in block.rows if row.has_scores]
    for column, heading in enumerate(block.headings):
        cells = [row.others[column] for row in rows]
        is_on_the_left = column < block.columns_before
        if is_on_the_left and _is_hand_number_column(cells):
            hand_columns.append(column)
        elif _is_game_number_column(cells, heading.text, is_on_the_left):
            game_columns.append(column)
    return hand_columns, game_columns[:1]


def _date_of(row: BlockRow, date_columns: list[int]) -> SheetDate | None:
    expected = [date_in(row.others[column].text, True) for column in date_columns]
    anywhere = (date_in(cell.text) for cell in (*row.others, *row.scores) if cell.is_word)
    return next(filter(None, (*expected, *anywhere)), None)


def _number_in(cell: Cell) -> int | None:
    found = _COUNTED.fullmatch(cell.text)
    return int(found[1]) if found else cell.number


def _is_hand_number_column(cells: Sequence[Cell]) -> bool:
    """Whether a column's numbers mostly go up by one, or else back to 1."""
    steps = list(pairwise(number for number in map(_number_in, cells) if number is not None))
    ups, restarts = sum(b == a + 1 for a, b in steps), sum(b == 1 <= a for a, b in steps)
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
