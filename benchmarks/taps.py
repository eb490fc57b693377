"""The time of one tap, from sending it to having the whole answer."""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.common import Result, Scorer, hearts_hands, hearts_table, ms
from tests.servers import Server

WARM_UP = 52


def medians(entries: list[str], *senders: Callable[[str], object]) -> list[float]:
    """The senders take turns, so that a noisy moment falls on all of them."""
    times: list[list[float]] = [[] for _ in senders]
    for entry in entries:
        for send, taken in zip(senders, times, strict=True):
            start = time.perf_counter()
            send(entry)
            taken.append(time.perf_counter() - start)
    return [median(taken[WARM_UP:]) for taken in times]


def against_a_bare_insert(folder: Path) -> Iterator[Result]:
    command = [sys.executable, str(Path(__file__).with_name("bare_server.py"))]
    with Server(folder / "data") as server, Server(folder / "bare", command=command) as bare:
        connection = bare.connect()

        def insert(text: str) -> None:
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            connection.request("POST", "/", f"text={text}".encode(), form)
            assert connection.getresponse().read() == b"ok"

        phone, program = Scorer(server, hearts_table([])), Scorer(server, hearts_table([]))
        page, api, baseline = medians(hearts_hands(12), phone.tap, program.call, insert)
    for how, seconds in (("page", page), ("API", api)):
        measured = f"{ms(seconds)}, {seconds / baseline:.1f} times"
        yield Result(
            f"A tap by {how}",
            measured,
            f"{ms(baseline)}, a bare insert",
            "at most 2 times",
            seconds <= 2 * baseline,
        )


def on_a_long_table(folder: Path) -> Iterator[Result]:
    with Server(folder / "data") as server:
        for how, send in (("page", "tap"), ("API", "call")):
            tables = [Scorer(server, hearts_table(hearts_hands(hands))) for hands in (200, 20)]
            long, short = medians(hearts_hands(5, seed=2), *(getattr(t, send) for t in tables))
            measured = f"{ms(long)}, {long / short:.1f} times"
            yield Result(
                f"A tap by {how} after 200 hands",
                measured,
                f"{ms(short)} after 20",
                "at most 2 times",
                long <= 2 * short,
            )
