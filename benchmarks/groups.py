"""Opening a group that no process has in memory."""

import random
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from benchmarks.common import TEN, Result, ms
from companion.config import Config
from companion.files import read_book
from companion.scoring.groups.actions import NameGroup
from companion.service.group_writes import GroupChange, add_table
from companion.service.services import Services
from companion.storage.schema import open_for_writing
from tests.servers import Server

ROUNDS = 7


def some_table(rng: random.Random, number: int) -> GroupChange:
    names = rng.sample(TEN, 4 if number % 2 else 6)
    game, label, numbers = (
        ("hearts", "scores", [15, 6, 4, 1])
        if number % 2
        else ("queen-nazareen", "tally", [0, 1, 2, 2, 3, 4])
    )
    book = read_book(f"game: {game}\nplayers: {', '.join(names)}")
    while len(book.table.hands) < 12 and book.table.can_play:
        result = ", ".join(map("{} {}".format, rng.sample(names, len(names)), numbers))
        book = book.enter_text([(1, f"{label}: {result}")])
    return add_table(book, date(2020, 1, 3) + timedelta(weeks=number // 2))


def cold_page(folder: Path) -> Iterator[Result]:
    rng, data = random.Random(1), folder / "data"
    with open_for_writing(Config(data)):
        keys = {
            size: Services()
            .groups.create(NameGroup("Fridays"), [some_table(rng, n) for n in range(size)])
            .key
            for size in (50, 500, 2)
        }
    first: dict[int, list[float]] = {50: [], 500: []}
    later: dict[int, list[float]] = {50: [], 500: []}
    for _ in range(ROUNDS):
        for size, other in ((50, 500), (500, 50)):
            with Server(data) as server:
                first[size].append(_time(server, keys[size]))
                _time(server, keys[2])
                later[other].append(_time(server, keys[other]))
    for what, times in (("as a server's first", first), ("once another has been drawn", later)):
        few, many = median(times[50]), median(times[500])
        yield Result(
            f"A cold group page of 500 tables, {what}",
            f"{ms(many)}, {many / few:.1f} times",
            f"{ms(few)} for 50",
            "at most 3 times",
            many <= 3 * few,
        )


def _time(server: Server, key: str) -> float:
    start = time.perf_counter()
    assert server.request("GET", f"/g/{key}")[0] == 200
    return time.perf_counter() - start
