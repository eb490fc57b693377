"""The geometry of the chart of running totals. A template draws it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from companion.scoring.basics.names import Player
from companion.scoring.table.state import Table

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 360, 46, 226, 12, 28
LABEL_HEIGHT = 17
MOST_POINTS = 200


class Trace(NamedTuple):
    """One player's line: its SVG points, the final total, and the y of its end and its label."""

    player: Player
    points: str
    total: int
    end_y: float
    label_y: float


class Chart(NamedTuple):
    """A chart's lines and axes. Each tick, and the target, is a value with its coordinate."""

    height: int
    traces: list[Trace]
    y_ticks: list[tuple[int, float]]
    x_ticks: list[tuple[int, float]]
    target: tuple[int, float] | None
    width: int = WIDTH
    left: int = LEFT
    right: int = RIGHT


def chart_of(table: Table) -> Chart:
    """Lay out the chart of a table."""
    return lay_out(range(len(table.names)), [hand.scores for hand in table.hands], table.target)


def lay_out(
    players: Iterable[Player], scores: Sequence[Mapping[Player, int]], target: int | None = None
) -> Chart:
    """Lay out a line for each player. `scores` has what they scored in each hand or night."""
    series, last = _running_totals(players, scores), max(len(scores), 1)
    finals = [totals[max(totals)] for totals in series.values()]
    values = [total for totals in series.values() for total in totals.values()]
    low, high = min(0, *values), max(1, target or 0, *values)
    height = max(230, TOP + BOTTOM + LABEL_HEIGHT * len(series))
    floor = height - BOTTOM

    def x(step: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * step / last, 1)

    def y(total: int) -> float:
        return round(floor - (floor - TOP) * (total - low) / (high - low), 1)

    ends = [y(total) for total in finals]
    labels = _space_labels(ends, floor)
    traces = [
        Trace(
            player,
            " ".join(f"{x(n)},{y(t)}" for n, t in totals.items()),
            finals[line],
            ends[line],
            labels[line],
        )
        for line, (player, totals) in enumerate(series.items())
    ]
    return Chart(
        height,
        traces,
        y_ticks=[(total, y(total)) for total in _round_numbers(low, high)],
        x_ticks=[(step, x(step)) for step in _round_numbers(0, last)],
        target=(target, y(target)) if target else None,
    )


def _running_totals(
    players: Iterable[Player], scores: Sequence[Mapping[Player, int]]
) -> dict[Player, dict[int, int]]:
    """Each player's total by step number, from just before they join. A long game is sampled."""
    series: dict[Player, dict[int, int]] = {player: {} for player in players}
    totals, last = dict.fromkeys(series, 0), len(scores)
    for number, step in enumerate(scores, 1):
        for player, score in step.items():
            series[player] = series[player] or {number - 1: 0}
            totals[player] += score
        if (last - number) % (last // MOST_POINTS + 1) == 0:
            for player, points in series.items():
                if points:
                    points[number] = totals[player]
    return {player: points or {last: 0} for player, points in series.items()}


def _round_numbers(low: int, high: int) -> range:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 6 * step)
    return range(-(-low // step) * step, high + 1, step)


def _space_labels(wanted: list[float], floor: float) -> list[float]:
    """A y for each label, as near as possible to the wanted y without overlapping another label."""
    order, placed = sorted(range(len(wanted)), key=wanted.__getitem__), list(wanted)
    edge = float(TOP)
    for index in order:
        placed[index] = max(placed[index], edge)
        edge = placed[index] + LABEL_HEIGHT
    edge = floor
    for index in reversed(order):
        placed[index] = round(min(placed[index], edge), 1)
        edge = placed[index] - LABEL_HEIGHT
    return placed
