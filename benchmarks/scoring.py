"""The rules core on its own: long records, and settling up."""

import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

from benchmarks.common import FOUR, Result, hearts_hands, hearts_table, ms
from companion.files import read_book
from companion.scoring.money.settlement import biggest_first, fewest_payments
from tests.simulator import nazareen_deal
from tests.slips import follow

# A child inherits its parent's peak memory, so a small process starts the command and reports.
_PEAK = """
import resource, subprocess, sys
ended = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
assert b"Traceback" not in ended.stderr and ended.returncode in (0, 1)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def command_cost(record: str, file: Path, runs: int = 3) -> tuple[float, float]:
    """Seconds and peak megabytes, the interpreter's start included."""
    file.write_text(record, encoding="utf-8")
    costs = []
    for _ in range(runs):
        start = time.perf_counter()
        command = [sys.executable, "-c", _PEAK, sys.executable, "-m", "companion", "score", file]
        kilobytes = int(subprocess.check_output(command))
        costs.append((time.perf_counter() - start, kilobytes * 1024 / 1e6))
    return min(costs)


def a_long_record(folder: Path) -> Iterator[Result]:
    tallies = [f"game: queen-nazareen\nplayers: {', '.join(FOUR)}"]
    tallies += ["tally: Ann 1, Ben 0, Cat 2, Dan 3"] * 20_000
    cards = hearts_hands(385)
    for kind, record in (
        ("cards", lambda count: hearts_table(cards[:count])),
        ("tallies", lambda count: "\n".join(tallies[: count + 1])),
    ):
        (seconds, size), (base_seconds, base_size) = (
            command_cost(record(count), folder / "record.txt") for count in (20_000, 2_000)
        )
        slower, bigger = seconds / base_seconds, size / base_size
        yield Result(
            f"`companion score` on 20,000 {kind}",
            f"{seconds:.1f} s, {slower:.1f} times; {size:.0f} MB, {bigger:.1f} times",
            f"{base_seconds:.2f} s and {base_size:.0f} MB for 2,000",
            "at most 12 times",
            max(slower, bigger) <= 12,
        )


def evening_balances(rng: random.Random, players: int) -> tuple[int, ...]:
    names = [str(seat) for seat in range(players)]
    deals = [nazareen_deal(rng, names, names[hand % players]) for hand in range(10)]
    return tuple(sum(deal.scores[name] for deal in deals) for name in names)


def settlement(folder: Path) -> Iterator[Result]:
    rng = random.Random(1674)
    for players in (4, 7, 10):
        evenings = [evening_balances(rng, players) for _ in range(1000)]
        ours = [len(fewest_payments(owed)) for owed in evenings]
        greedy = [len(list(biggest_first(owed, range(players)))) for owed in evenings]
        fewer = mean(a < b for a, b in zip(ours, greedy, strict=True))
        measured = f"{mean(ours):.2f} on average; fewer on {fewer:.0%} of evenings"
        yield Result(
            f"Payments to settle {players} players",
            measured,
            f"{mean(greedy):.2f}, biggest debts first",
            "none",
            None,
        )
    exact, simple = [], []
    for owed in (sixteen_open(rng, size) for size in (2, 3, 5, 10, 30, 1000) for _ in range(100)):
        start = time.perf_counter()
        fewest_payments.__wrapped__(owed)
        exact.append(time.perf_counter() - start)
        list(biggest_first(owed, range(16)))
        simple.append(time.perf_counter() - start - exact[-1])
    yield Result(
        "Settling 16 open balances, the slowest of 600",
        ms(max(exact)),
        f"{ms(max(simple))}, biggest debts first",
        "within 200 ms",
        max(exact) <= 0.2,
    )


def sixteen_open(rng: random.Random, size: int) -> tuple[int, ...]:
    """Debts are odd and credits even, so that no two cancel and the whole search is needed."""
    while True:
        owed = [rng.choice((1 - 2 * n, 2 * n)) for n in rng.choices(range(1, size + 1), k=15)]
        if sum(owed):
            return (*owed, -sum(owed))


def finding_a_slip(folder: Path) -> Iterator[Result]:
    searches, readings = [], []
    for hand in (follow("hearts", seed, "dropped") for seed in range(100)):
        if hand.old.hand.fouls:
            record, start = hand.book.record(), time.perf_counter()
            hand.explanations()
            searches.append(time.perf_counter() - start)
            read_book(record)
            readings.append(time.perf_counter() - start - searches[-1])
    yield Result(
        "Finding the skipped card behind the fouls in a hand of Hearts",
        f"median {ms(median(searches))}, the slowest {ms(max(searches))}",
        f"{ms(median(readings))} to read the hand's record",
        "none",
        None,
    )
