"""The time from a tap until each other phone at its table has the new screen."""

import asyncio
import gzip
import os
import random
import re
import resource
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.common import Result, Scorer, hearts_hands, hearts_table, ms, p95
from tests.servers import Server

SECONDS = 30
GRACE_SECONDS = 3


class Evening(NamedTuple):
    delays: list[float]
    missed: int

    @property
    def losses(self) -> str:
        return f"{self.missed} of {len(self.delays) + self.missed:,} missed"

    def __str__(self) -> str:
        return f"p95 {ms(p95(self.delays))}, median {ms(median(self.delays))}"


class Watcher:
    """Asks as the page's script does or, as the baseline, once a second."""

    def __init__(self, port: int, path: str, every_second: bool) -> None:
        self.port, self.path, self.every_second = port, path, every_second
        self.seen: list[tuple[int, float]] = []

    async def watch(self) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            while True:
                waits = self.seen and not self.every_second
                after = f"After-Version: {self.seen[-1][0]}\r\n" if waits else ""
                head = f"GET {self.path} HTTP/1.1\r\nHost: 127.0.0.1\r\nHX-Request: true\r\n"
                writer.write(f"{head}Accept-Encoding: gzip\r\n{after}\r\n".encode())
                answer = await reader.readuntil(b"\r\n\r\n")
                if not answer.startswith(b"HTTP/1.1 204"):
                    body = await reader.readexactly(int(re.search(rb"length: (\d+)", answer)[1]))
                    version = re.search(rb'data-version="(\d+)"', gzip.decompress(body))[1]
                    self.seen.append((int(version), time.perf_counter()))
                if self.every_second:
                    await asyncio.sleep(1 if len(self.seen) > 1 else random.random())
        finally:
            writer.close()

    def first_saw(self, version: int) -> float | None:
        return next((at for seen, at in self.seen if seen >= version), None)


async def evening(
    server: Server, tables: int, phones: int, taps_a_second: float, every_second: bool = False
) -> Evening:
    scorers = [Scorer(server, hearts_table(hearts_hands(2))) for _ in range(tables)]
    watchers = {
        scorer: [
            Watcher(server.port, f"/t/{scorer.table['watch_key']}", every_second)
            for _ in range(phones)
        ]
        for scorer in scorers
    }
    tasks = []
    for at_table in watchers.values():
        tasks += [asyncio.create_task(watcher.watch()) for watcher in at_table]
        while not all(watcher.seen for watcher in at_table):
            await asyncio.sleep(0.002)
    entries, taps, start = hearts_hands(10, seed=2), [], time.perf_counter() + 1
    for number in range(int(SECONDS * taps_a_second)):
        await asyncio.sleep(start + number / taps_a_second - time.perf_counter())
        scorer = scorers[number % tables]
        taps.append((scorer, scorer.version + 1, time.perf_counter()))
        await asyncio.to_thread(scorer.tap, entries[number // tables])
    await asyncio.sleep(GRACE_SECONDS)
    for task in tasks:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    arrivals = [(w.first_saw(version), sent) for s, version, sent in taps for w in watchers[s]]
    delays = [at - sent for at, sent in arrivals if at is not None]
    return Evening(delays, len(arrivals) - len(delays))


def nine_phones(folder: Path) -> Iterator[Result]:
    with Server(folder / "data") as server:
        live, polled = (asyncio.run(evening(server, 1, 9, 2.3, slow)) for slow in (False, True))
    sooner = p95(polled.delays) / p95(live.delays)
    met = sooner >= 10 and not live.missed
    yield Result(
        "Tap to nine other phones",
        f"{live}; {sooner:.0f} times sooner",
        f"{polled}, polling every second",
        "p95 10 times sooner",
        met,
    )


def fifty_tables(folder: Path) -> Iterator[Result]:
    with Server(folder / "data") as server:
        one, fifty = (asyncio.run(evening(server, tables, 10, 10)) for tables in (1, 50))
        status = Path(f"/proc/{server.process.pid}/status").read_text()
    megabytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
    met = not fifty.missed and p95(fifty.delays) <= 2 * p95(one.delays) and megabytes < 150
    yield Result(
        "500 watchers at 50 tables, one process",
        f"{fifty}; {fifty.losses}; {megabytes:.0f} MB",
        f"{one}, one table",
        "none missed, p95 within 2 times, under 150 MB",
        met,
    )


def three_hundred_tables(folder: Path) -> Iterator[Result]:
    what, goal = "3,000 watchers at 300 tables, two processes on PostgreSQL", "none missed"
    if not (url := os.environ.get("COMPANION_TEST_POSTGRESQL")):
        yield Result(what, "not run: start it with scripts/with-postgresql", "", goal, None)
        return
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8000), most))
    with Server(folder / "data", "--workers", "2", database_url=url) as server:
        one, all_of_them = (asyncio.run(evening(server, tables, 10, 10)) for tables in (1, 300))
    yield Result(
        what,
        f"{all_of_them}; {all_of_them.losses}",
        f"{one}, one table",
        goal,
        not all_of_them.missed,
    )
