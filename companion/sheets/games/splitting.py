"""Splitting a block of scores into games, and telling its hands from its rows of totals."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from operator import add, sub
from typing import NamedTuple

from companion.scoring.games.hearts.paper import Points, looks_possible
from companion.sheets.grid.cells import Cell
from companion.sheets.grid.dates import SheetDate, date_in
from companion.sheets.layout.blocks import Block, BlockRow
from companion.sheets.layout.candidates import LOWEST_TARGET
from companion.sheets.layout.margins import Margin, margins_of


class SplitRule(StrEnum):
    """Where a new game begins. A new row of names always begins a game."""

    AS_MARKED = "marked"
    AT_GAPS = "gaps"
    AT_TARGET = "target"
    NEVER = "never"


class BlockHand(NamedTuple):
    """A row of a block that is a hand, with points for each of the block's columns."""

    number: int
    points: Points
    cells: Sequence[Cell]
    margin: Margin
    sources: Sequence[int]


TotalsRow = tuple[BlockRow, Points | None]
"""A row of totals, with the sums of the hands above it, or None if it heads the game."""


@dataclass
class BlockGame:
    """The part of a block that is one game. Rows are referred to by their numbers in the file."""

    totals: Points
    hands: list[BlockHand] = field(default_factory=list)
    totals_rows: list[TotalsRow] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)
    """The rows of numbers that are neither hands nor this game's totals, such as averages."""
    unexplained: int = 0
    """How many of the rows that were left out have no label to say what they are."""
    stray_rows: list[int] = field(default_factory=list)
    """The block's stray rows between this game's first hand and the next game's."""
    gaps: list[int] = field(default_factory=list)
    """The rows that follow a blank row or have a new date, where another game could have begun."""
    date: SheetDate | None = None
    ends_with_totals: bool = False
    """Whether the game's latest row is a row of totals."""
    last_rules: str = ""
    """The house rules beside the row of totals, which were changed after the last hand."""


def split_block(block: Block, are_totals: bool, target: int, split: SplitRule) -> list[BlockGame]:
    """The games in a block, from top to bottom."""
    splitter = _Splitter(block, are_totals, target, split)
    last_game, footer = splitter.games[-1], block.rows[-1]
    if not (last_game.date or footer.has_scores):
        dates = (date_in(cell.text) for cell in (*footer.others, *footer.scores))
        last_game.date = next(filter(None, dates), None)
    games = [game for game in splitter.games if game.hands]
    for number in block.stray_rows:
        if after := bisect_left(games, number, key=lambda game: game.hands[0].number):
            games[after - 1].stray_rows.append(number)
    return games


def _score_rows(block: Block) -> Iterator[tuple[BlockRow, Margin, bool]]:
    """Each row that has scores, its margin, and whether it follows a blank row or a new date.

    The margin inherits the latest date, and any mark of a new game in the rows just skipped.
    """
    date = next(filter(None, map(date_in, block.titles)), None)
    is_marked_new = is_after_gap = False
    for row, margin in zip(block.rows, margins_of(block), strict=True):
        is_marked_new |= margin.begins_game
        is_after_gap |= bool(margin.date and date and margin.date[1:] != date[1:])
        date = margin.date or date
        if margin.note or any(cell.number or cell.may_be_a_score for cell in row.scores):
            yield row, margin._replace(date=date, begins_game=is_marked_new), is_after_gap
            is_marked_new = is_after_gap = False
        else:
            is_after_gap = True


def _is_near_totals(numbers: Points, totals: Points) -> bool:
    """Whether a row is more likely to be these totals added up badly than a miscounted hand."""
    off_totals = sum(map(abs, map(sub, numbers, totals)))
    off_a_slam = min(numbers) + sum(abs(number - 26) for number in sorted(numbers)[1:])
    return sum(totals) > 40 and off_totals <= min(0.25 * sum(totals), off_a_slam)


class _Splitter:
    """Reads a block's rows from top to bottom, and collects them in `games`."""

    def __init__(self, block: Block, are_totals: bool, target: int, split: SplitRule) -> None:
        self.are_totals, self.target, self.split = are_totals, target, split
        self.zeros = (0,) * len(block.names)
        self.games = [BlockGame(self.zeros)]
        rows = list(_score_rows(block))
        self.all_points = tuple(map(sum, zip(*(_numbers(row) for row, *_ in rows), strict=True)))
        self.gaps_end_games = _gaps_end_games(rows, target)
        self.is_double_spaced = 2 * sum(is_after_gap for *_, is_after_gap in rows) > len(rows) > 3
        for row, margin, is_after_gap in rows:
            self._add_row(row, margin, is_after_gap)

    def _add_row(self, row: BlockRow, margin: Margin, is_after_gap: bool) -> None:
        game, numbers = self.games[-1], _numbers(row)
        is_hand = bool(margin.note) or looks_possible(self._points(row, game))
        if self._is_total(row, margin, is_hand):
            self._add_totals_row(row)
            self.games[-1].last_rules = margin.rules
        elif not is_hand and (margin.is_statistic or _has_fractions(row)):
            game.left_out.append(row.number)
            game.unexplained += not margin.is_statistic
        else:
            if game.hands and self._begins_game(margin, is_after_gap, is_hand, numbers):
                self.games.append(game := BlockGame(self.zeros))
            elif is_after_gap and self._may_have_ended(margin):
                game.gaps.append(row.number)
            points = self._points(row, game)
            if margin.note or any(points) or any(cell.may_be_a_score for cell in row.scores):
                game.hands.append(BlockHand(row.number, points, row.scores, margin, row.sources))
                game.totals = tuple(map(add, game.totals, points))
                game.date, game.ends_with_totals = game.date or margin.date, False

    def _may_have_ended(self, margin: Margin) -> bool:
        is_settled = self.are_totals or self.is_double_spaced or margin.continues_game
        return bool(self.games[-1].hands) and self.split is SplitRule.AS_MARKED and not is_settled

    def _points(self, row: BlockRow, game: BlockGame) -> Points:
        if not self.are_totals:
            return _numbers(row)
        pairs = zip(row.scores, game.totals, strict=True)
        return tuple(
            0 if cell.number is None or cell.is_dash else cell.number - total
            for cell, total in pairs
        )

    def _is_total(self, row: BlockRow, margin: Margin, is_hand: bool) -> bool:
        game, numbers = self.games[-1], _numbers(row)
        if margin.is_total:
            if self.are_totals:  # Any row of running totals may be labelled "Total".
                return not (
                    is_hand and all(looks_possible(hand.points) for hand in game.hands[-1:])
                )
            return not is_hand or numbers == game.totals
        if self.are_totals or margin.begins_game or is_hand:
            return False
        if not game.hands:
            return sum(numbers) > 26 and tuple(map(sub, self.all_points, numbers)) == numbers
        sums = [game.totals, *filter(None, [self._totals_with_previous()])]
        return any(_is_near_totals(numbers, totals) for totals in sums)

    def _totals_with_previous(self) -> Points | None:
        """The sum of the last two games, if a row of totals that may be a subtotal divides them."""
        before, game = self.games[-2:][0], self.games[-1]
        if before is game or not before.ends_with_totals:
            return None
        return tuple(map(add, before.totals, game.totals))

    def _add_totals_row(self, row: BlockRow) -> None:
        """Note a row of totals. If it adds up the last two games, join them into one game."""
        game, written, both = self.games[-1], sum(_numbers(row)), self._totals_with_previous()
        if (
            both
            and not self.are_totals
            and abs(written - sum(both)) < abs(written - sum(game.totals))
            and not game.ends_with_totals
        ):
            later, game = self.games.pop(), self.games[-1]
            game.hands += later.hands
            game.left_out += later.left_out
            game.totals, game.ends_with_totals = both, False
        if game.ends_with_totals:  # A second row of totals is the sum of all the games.
            game.left_out.append(row.number)
        else:
            game.totals_rows.append((row, game.totals if game.hands else None))
            game.ends_with_totals = bool(game.hands)

    def _begins_game(
        self, margin: Margin, is_after_gap: bool, is_hand: bool, numbers: Points
    ) -> bool:
        game = self.games[-1]
        is_over = max(game.totals) >= self.target
        if self.split is SplitRule.NEVER:
            return False
        if (
            margin.begins_game
            or (self.split is SplitRule.AT_TARGET and is_over)
            or (self.split is SplitRule.AT_GAPS and is_after_gap)
        ):
            game.ends_with_totals = False
            return True
        if margin.continues_game and not is_over:
            return False
        if self.are_totals:
            may_end = is_after_gap or game.ends_with_totals or max(game.totals) >= LOWEST_TARGET
            has_fallen = 2 * sum(numbers) < sum(game.totals)
            is_first = looks_possible(numbers)
            return (is_over and is_first) or (may_end and not is_hand and (is_first or has_fallen))
        if game.ends_with_totals:
            return len(game.totals_rows) == 1 or is_over
        return is_after_gap and not self.is_double_spaced and (is_over or self.gaps_end_games)


def _numbers(row: BlockRow) -> Points:
    return tuple(cell.number or 0 for cell in row.scores)


def _has_fractions(row: BlockRow) -> bool:
    """Whether a row has several numbers with decimals, as a row of averages does."""
    return sum(cell.is_fraction for cell in row.scores) > 1


def _gaps_end_games(rows: Sequence[tuple[BlockRow, Margin, bool]], target: int) -> bool:
    """Whether splitting at every gap gives several games, of which half reach the target."""
    totals: list[Points] = []
    for row, _, is_after_gap in rows:
        is_new = is_after_gap or not totals
        totals.append(_numbers(row) if is_new else tuple(map(add, totals.pop(), _numbers(row))))
    return 2 * sum(max(game) >= target for game in totals) >= len(totals) > 1
