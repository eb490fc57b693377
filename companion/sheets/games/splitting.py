"""Cutting a block of scores into games, and telling its hands from its totals."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from operator import add, sub
from typing import NamedTuple

from companion.scoring.games.hearts.paper import Points, looks_possible
from companion.sheets.games.fit import LOWEST_TARGET
from companion.sheets.grid.cells import Cell
from companion.sheets.grid.dates import SheetDate, date_in
from companion.sheets.layout.blocks import Block, Line
from companion.sheets.layout.margins import Margin, margins_of


class SplitRule(StrEnum):
    """Where a game ends, besides under a new row of names."""

    AS_MARKED = "marked"
    AT_GAPS = "gaps"
    AT_TARGET = "target"
    NEVER = "never"


class Row(NamedTuple):
    """One hand of a block, with a number for each of the block's columns."""

    number: int
    points: Points
    cells: Sequence[Cell]
    margin: Margin


@dataclass
class Stretch:
    """The hands of one game."""

    totals: Points
    rows: list[Row] = field(default_factory=list)
    stated: list[tuple[Line, Points | None]] = field(default_factory=list)
    """Each row of totals, with what the hands above it made. None stands for the whole game."""
    left_out: list[int] = field(default_factory=list)
    strays: list[int] = field(default_factory=list)
    """The block's notes that come after its first hand, and before the next game's."""
    gaps: list[int] = field(default_factory=list)
    """The rows that follow a gap at which a short game could have ended."""
    date: SheetDate | None = None
    is_closed: bool = False
    """Whether a row of totals came last."""


def stretches_of(block: Block, are_totals: bool, target: int, split: SplitRule) -> list[Stretch]:
    """The games of a block."""
    cutter = _Cutter(block, are_totals, target, split)
    for line, margin, is_marked, is_after_gap in _with_breaks(block):
        cutter.take(line, margin, is_marked, is_after_gap)
    footer = (
        () if block.lines[-1].has_scores else (*block.lines[-1].others, *block.lines[-1].scores)
    )
    cutter.found[-1].date = cutter.found[-1].date or next(
        filter(None, (date_in(c.text) for c in footer)), None
    )
    found = [stretch for stretch in cutter.found if stretch.rows]
    for note in block.notes:
        if after := bisect_left(found, note, key=lambda stretch: stretch.rows[0].number):
            found[after - 1].strays.append(note)
    return found


def _with_breaks(block: Block) -> Iterator[tuple[Line, Margin, bool, bool]]:
    """The lines that have scores, each with whether a new game is marked, and whether a gap is."""
    date = next(filter(None, map(date_in, block.titles)), None)
    is_marked = is_after_gap = False
    for line, margin in zip(block.lines, margins_of(block), strict=True):
        is_marked |= margin.begins_game
        is_after_gap |= bool(margin.date and date and margin.date[1:] != date[1:])
        date = margin.date or date
        if any(cell.number or cell.may_be_a_score for cell in line.scores):
            yield line, margin._replace(date=date), is_marked, is_after_gap
            is_marked = is_after_gap = False
        else:
            is_after_gap = True


def _adds_up_to_about(numbers: Points, made: Points) -> bool:
    """Whether a row is likelier to be these totals, added up badly, than a hand with a slip."""
    off_totals = sum(map(abs, map(sub, numbers, made)))
    off_a_slam = min(numbers) + sum(abs(number - 26) for number in sorted(numbers)[1:])
    return sum(made) > 40 and off_totals <= min(0.25 * sum(made), off_a_slam)


class _Cutter:
    def __init__(self, block: Block, are_totals: bool, target: int, split: SplitRule) -> None:
        self.are_totals, self.target, self.split = are_totals, target, split
        self.zeros = (0,) * len(block.names)
        self.found = [Stretch(self.zeros)]
        lines = list(_with_breaks(block))
        self.all_points = tuple(map(sum, zip(*(_numbers(line) for line, *_ in lines), strict=True)))
        self.gaps_end_games = split is SplitRule.AT_GAPS or _gaps_end_games(lines, target)
        self.is_spaced = 2 * sum(is_after_gap for *_, is_after_gap in lines) > len(lines) > 3

    def take(self, line: Line, margin: Margin, is_marked: bool, is_after_gap: bool) -> None:
        game, numbers = self.found[-1], _numbers(line)
        is_hand = looks_possible(self._points(line, game))
        if self._is_total(line, margin, is_hand, is_marked):
            self._check(line)
        elif not is_hand and (margin.is_figure or _is_worked_out(line)):
            game.left_out.append(line.number)
        else:
            if game.rows and self._begins_game(margin, is_marked, is_after_gap, is_hand, numbers):
                self.found.append(game := Stretch(self.zeros))
            elif is_after_gap and self._may_have_ended(margin):
                game.gaps.append(line.number)
            points = self._points(line, game)
            if any(points) or any(cell.may_be_a_score for cell in line.scores):
                game.rows.append(Row(line.number, points, line.scores, margin))
                game.totals = tuple(map(add, game.totals, points))
                game.date, game.is_closed = game.date or margin.date, False

    def _may_have_ended(self, margin: Margin) -> bool:
        is_settled = self.are_totals or self.is_spaced or margin.counts_on
        is_open = self.split is SplitRule.AS_MARKED and not is_settled
        return is_open and max(self.found[-1].totals) >= LOWEST_TARGET

    def _points(self, line: Line, game: Stretch) -> Points:
        if not self.are_totals:
            return _numbers(line)
        pairs = zip(line.scores, game.totals, strict=True)
        return tuple(
            0 if cell.number is None or cell.is_dash else cell.number - total
            for cell, total in pairs
        )

    def _is_total(self, line: Line, margin: Margin, is_hand: bool, is_marked: bool) -> bool:
        game, numbers = self.found[-1], _numbers(line)
        if margin.is_total:
            if self.are_totals:  # Any row of running totals may be labelled so.
                return not (is_hand and all(looks_possible(row.points) for row in game.rows[-1:]))
            return not is_hand or numbers == game.totals
        if self.are_totals or is_marked or (is_hand and len(game.rows) < 2):
            return False
        if not game.rows:
            return sum(numbers) > 26 and tuple(map(sub, self.all_points, numbers)) == numbers
        sums = [game.totals, *filter(None, [self._carried_on()])]
        return not is_hand and any(_adds_up_to_about(numbers, made) for made in sums)

    def _carried_on(self) -> Points | None:
        """The totals if the last row of totals was only a subtotal."""
        before, game = self.found[-2:][0], self.found[-1]
        return (
            tuple(map(add, before.totals, game.totals))
            if before is not game and before.is_closed
            else None
        )

    def _check(self, line: Line) -> None:
        game, stated, both = self.found[-1], sum(_numbers(line)), self._carried_on()
        if (
            both
            and not self.are_totals
            and abs(stated - sum(both)) < abs(stated - sum(game.totals))
            and not game.is_closed
        ):
            later, game = self.found.pop(), self.found[-1]
            game.rows += later.rows
            game.left_out += later.left_out
            game.totals, game.is_closed = both, False
        if game.is_closed:  # A second one is of all the games together.
            game.left_out.append(line.number)
        else:
            game.stated.append((line, game.totals if game.rows else None))
            game.is_closed = bool(game.rows)

    def _begins_game(
        self, margin: Margin, is_marked: bool, is_after_gap: bool, is_hand: bool, numbers: Points
    ) -> bool:
        game = self.found[-1]
        is_over = max(game.totals) >= self.target
        if self.split is SplitRule.NEVER:
            return False
        if (
            is_marked
            or (self.split is SplitRule.AT_TARGET and is_over)
            or (self.split is SplitRule.AT_GAPS and is_after_gap)
        ):
            game.is_closed = False
            return True
        if self.are_totals:
            may_end = is_after_gap or game.is_closed or max(game.totals) >= LOWEST_TARGET
            has_fallen = 2 * sum(numbers) < sum(game.totals)
            is_first = looks_possible(numbers)
            return (is_over and is_first) or (may_end and not is_hand and (is_first or has_fallen))
        if margin.counts_on and not is_over:
            return False
        if game.is_closed:
            return len(game.stated) == 1 or is_over
        return is_after_gap and not self.is_spaced and (is_over or self.gaps_end_games)


def _numbers(line: Line) -> Points:
    return tuple(cell.number or 0 for cell in line.scores)


def _is_worked_out(line: Line) -> bool:
    """Whether a line has several fractions, as averages do."""
    return sum(cell.is_fraction for cell in line.scores) > 1


def _gaps_end_games(lines: Sequence[tuple[Line, Margin, bool, bool]], target: int) -> bool:
    """Whether most of the stretches between gaps are whole games."""
    totals: list[Points] = []
    for line, _, _, is_after_gap in lines:
        is_new = is_after_gap or not totals
        totals.append(_numbers(line) if is_new else tuple(map(add, totals.pop(), _numbers(line))))
    return 2 * sum(max(stretch) >= target for stretch in totals) >= len(totals) > 1
