"""Reading score sheets: real ones, and the costliest files that the limits allow."""

import random
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import FOUR, Result
from tests.sheets.layouts import as_csv, as_workbook, long_form, some_hand, some_match, stacked


def real_and_hostile(folder: Path) -> Iterator[Result]:
    rng = random.Random(1)
    games = [(FOUR, some_match(rng, FOUR, slips=0)) for _ in range(1000)]

    def cost(data: bytes, suffix: str, is_real: bool = False) -> float:
        """The processor time of `companion score`, its start included: the better of two runs."""
        (file := folder / f"sheet{suffix}").write_bytes(data)
        command, times = [sys.executable, "-m", "companion", "score", str(file), "--game", "1"], []
        for _ in range(2):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            ended = subprocess.run(command, capture_output=True, check=is_real)
            assert b"Traceback" not in ended.stderr
            times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
        return min(times)

    def digits(rows: int, columns: int) -> list[list[int]]:
        return [rng.choices(range(10), k=columns) for _ in range(rows)]

    def hands(count: int) -> list[list[int]]:
        return [some_hand(rng, 4) for _ in range(count)]

    real = {}
    for shape in (stacked, long_form):
        few, many = (cost(as_csv(shape(rng, games[:n], list)), ".csv", True) for n in (100, 1000))
        real[shape] = many
        yield Result(
            f"Reading a sheet of 1,000 games, {shape.__name__.replace('_', ' ')}",
            f"{many:.1f} s, {many / few:.1f} times",
            f"{few:.1f} s for 100",
            "at most 12 times",
            many <= 12 * few,
        )
    texts = {
        "400 × 400 digits": digits(400, 400),
        "1,000 × 1,000 digits": digits(1000, 1000),
        "60 × 16,000 digits": digits(60, 16_000),
        "99,998 hands": [FOUR, *hands(99_998)],
        "29,000 hands": [FOUR, *hands(29_000)],
        "49,000 games of one hand": [row for hand in hands(49_000) for row in (FOUR, hand)],
        "800,000 cells that all fit": [[13, 13, 0, 0] * 200] * 1000,
        "25,000 hands with 28 notes each": [
            [*FOUR, *"x" * 28],
            *([*h, *"y" * 28] for h in hands(25_000)),
        ],
    }
    workbooks = {
        "600 × 600 digits": as_workbook(Digits=digits(600, 600)),
        "60 tabs of digits": as_workbook(**{f"Tab {n}": digits(290, 18) for n in range(60)}),
        "2,000 tabs of one hand": as_workbook(
            **{f"Tab {n}": [FOUR, *hands(1)] for n in range(2000)}
        ),
    }
    in_workbook = cost(as_workbook(Hearts=long_form(rng, games, list)), ".xlsx", True)
    costs = {name: cost(as_csv(rows), ".csv") for name, rows in texts.items()}
    for name in ("400 × 400 digits", "99,998 hands"):
        yield _beside(f"Refusing a sheet of {name}", costs[name], real[stacked], "stacked")
    name = max(costs, key=costs.__getitem__)
    what = f"The costliest of {len(costs)} hostile CSV files: {name}"
    yield _beside(what, costs[name], real[stacked], "stacked")
    costs = {name: cost(data, ".xlsx") for name, data in workbooks.items()}
    name = max(costs, key=costs.__getitem__)
    what = f"The costliest of {len(costs)} hostile workbooks: {name}"
    yield _beside(what, costs[name], in_workbook, "in a long-form workbook")


def _beside(what: str, seconds: float, real: float, shape: str) -> Result:
    measured, baseline = (
        f"{seconds:.1f} s, {seconds / real:.1f} times",
        f"{real:.1f} s for 1,000 games, {shape}",
    )
    return Result(what, measured, baseline, "at most 2 times", seconds <= 2 * real)
