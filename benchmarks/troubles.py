"""What could stall a server: much-changed tables, a restore, a locked database, and odd input."""

import os
import sqlite3
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.common import FOUR, Result, Scorer, hearts_hands, hearts_table, ms
from benchmarks.scoring import command_cost
from companion.config import Config
from companion.files import read_book
from companion.reports.history import describe
from companion.scoring.basics.limits import MAX_BYTES
from companion.scoring.formats import stored
from companion.scoring.formats.rows import FORMAT
from companion.scoring.log.actions import Action, Correct, Rename, Scope
from companion.service.services import Services
from companion.storage.log_store import StoredAction, table_store
from companion.storage.schema import open_for_writing
from companion.storage.transactions import writing
from tests.servers import Server


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def taps_during(scorer: Scorer, *work: Future[object]) -> list[float]:
    times, texts = [], cycle(["scores: Ann 15, Ben 6, Cat 4, Dan 1", "undo"])
    while not all(job.done() for job in work) or len(times) % 2:
        times.append(timed(lambda: scorer.tap(next(texts))))
        time.sleep(0.02)
    return times


def changed_tables(data: Path, count: int) -> dict[str, str]:
    """The keys of three tables of 200 hands, stored in format 1."""
    book = read_book(hearts_table(hearts_hands(200)))
    changes: dict[str, list[Action]] = {
        "clean": [],
        "renames": [Rename(0, f"Ann {n}") for n in range(count)],
        "corrections": [Correct(Scope.HAND, 1, 0, 1, book.lines_from(0)[:1])] * count,
    }
    with open_for_writing(Config(data)):
        links = {name: Services().tables.start(book) for name in changes}
        for name, link in links.items():
            head = link.head
            for version, action in enumerate(changes[name], 2):
                text = stored.dump(action).replace(f'"format":{FORMAT}', '"format":1')
                with writing():
                    head = table_store.append(head, [StoredAction(version, head.at + 1, text)])
    return {name: link.key for name, link in links.items()}


def opening(folder: Path) -> Iterator[Result]:
    keys, seconds, taps = changed_tables(folder / "data", 10), {}, []
    for name, key in [*keys.items()] * 3:
        with Server(folder / "data") as server, ThreadPoolExecutor(4) as pool:
            scorer, start = Scorer(server, hearts_table([])), time.perf_counter()
            scorer.tap("Ben deals")
            ends = [
                pool.submit(lambda k: server.request("GET", f"/t/{k}") and time.perf_counter(), key)
                for _ in range(1 if name == "clean" else 4)
            ]
            taps += taps_during(scorer, *ends)
            seconds.setdefault(name, []).append(max(end.result() for end in ends) - start)
    clean = median(seconds.pop("clean"))
    for name, runs in seconds.items():
        yield Result(
            f"Four phones open 200 hands with ten {name}",
            f"{ms(median(runs))}, {median(runs) / clean:.1f} times",
            f"{ms(clean)}, one phone and no changes",
            "at most 2 times",
            median(runs) <= 2 * clean,
        )
    measured = f"the slowest of {len(taps)}: {ms(max(taps))}"
    baseline = f"{ms(median(taps))}, their median"
    yield Result(
        "Taps at another table meanwhile", measured, baseline, "under 100 ms", max(taps) < 0.1
    )


def memory(folder: Path) -> Iterator[Result]:
    sizes = {}
    for name, key in changed_tables(folder / "data", 50).items():
        with open_for_writing(Config(folder / "data")):
            service = Services().tables
            tracemalloc.start()
            log = service.open(key).log
            for event in log.events.tail(4):
                describe(event)
            sizes[name] = tracemalloc.get_traced_memory()[0] / 1e6, log.weight
            tracemalloc.stop()
    clean, weight = sizes.pop("clean")
    for name, (size, counted) in sizes.items():
        yield Result(
            f"Memory for 200 hands with 50 {name}, once the history is read",
            f"{size:.0f} MB, {size / clean:.1f} times; counted as {counted / weight:.1f} times",
            f"{clean:.0f} MB with no changes",
            "no more than is counted, within 10%",
            size / clean <= 1.1 * counted / weight,
        )


def restoring(folder: Path) -> Iterator[Result]:
    def companion(*arguments: object, url: str = "") -> None:
        command = [sys.executable, "-m", "companion", *map(str, arguments)]
        subprocess.run(
            command, check=True, capture_output=True, env={"COMPANION_DATABASE_URL": url}
        )

    seconds, taps, backups = {}, [], {}
    url = os.environ.get("COMPANION_TEST_POSTGRESQL")
    for count in (400, 4000):
        with open_for_writing(Config(folder / f"old{count}")):
            link = Services().tables.start(read_book(hearts_table(hearts_hands(1))))
            [row] = table_store.log(link.head.id)
            with writing():
                for n in range(1, count):
                    log = [row._replace(at=count + n / 1e4)]
                    table_store.create(f"k{count}x{n}", f"w{count}x{n}", log)
        file = folder / f"old{count}" / "companion.sqlite3"
        with Server(folder / f"new{count}") as server, ThreadPoolExecutor(1) as pool:
            scorer = Scorer(server, hearts_table([]))
            job = pool.submit(
                timed, lambda f=file, s=server: companion("restore", f, "--data", s.data)
            )
            taps, seconds[count] = taps_during(scorer, job), job.result()
        if url:
            companion("restore", file, "--data", folder / "pg", url=url)
            saved = folder / f"saved{count}"
            backups[count] = timed(
                lambda s=saved: companion("backup", s, "--data", folder / "pg", url=url)
            )
    for what, times in (
        ("`restore` of 4,000", seconds),
        ("`backup` from PostgreSQL of 4,400", backups),
    ):
        if times:
            ratio = times[4000] / times[400]
            measured, baseline = (
                f"{times[4000]:.1f} s, {ratio:.1f} times",
                f"{times[400]:.1f} s for 400",
            )
            yield Result(f"{what} tables", measured, baseline, "at most 10 times", ratio <= 10)
    measured = f"the slowest of {len(taps)}: {ms(max(taps))}"
    yield Result(
        "Taps during that restore",
        measured,
        f"{ms(median(taps))}, their median",
        "all recorded",
        True,
    )


def locked(folder: Path) -> Iterator[Result]:
    with Server(folder / "data") as server, ThreadPoolExecutor(6) as pool:
        key = server.create(hearts_table([]))["key"]
        free = timed(lambda: server.summary(key))

        def tap() -> None:
            assert server.send(key, "Ann 2C", 1)[0] == 503

        with closing(sqlite3.connect(server.data / "companion.sqlite3")) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            taps = [pool.submit(timed, tap) for _ in range(6) if not time.sleep(0.3)]
            read = timed(lambda: server.summary(key))
            slowest = max(tap.result() for tap in taps)
    yield Result(
        "With SQLite locked: six taps, and a read",
        f"503 within {slowest:.1f} s; the read {ms(read)}",
        f"{ms(free)}, a read with no lock",
        "within 5.5 s, and under 100 ms",
        slowest < 5.5 and read < 0.1,
    )


def odd_input(folder: Path) -> Iterator[Result]:
    header = f"game: queen-nazareen\nplayers: {', '.join(FOUR)}\n"
    shapes = {
        "a `players:` line": ("game: hearts\nplayers: ", "a,"),
        "a tally line": (f"{header}tally: ", "Ann 1,"),
        "a tally's stray commas": (f"{header}tally: Ann 1, Ben 0, Cat 2, Dan 3", ", "),
        "a `rules:` line": (f"{header}rules: ", "a=b,"),
        "`hand` lines": (header, "hand\n"),
        "`hand`s on one line": (header, "hand,"),
        "blank lines": (header, "\n"),
        "unseen characters": (header, "\u200b\n"),
        "cards": (header, "2C "),
        "quotation marks": (header, '" '),
        "one word": (header, "é"),
    }
    costs = {}
    for name, (head, piece) in shapes.items():
        record = head + piece * ((MAX_BYTES - len(head)) // len(piece.encode()))
        costs[name] = command_cost(record, folder / "record.txt", runs=1)
    valid = command_cost(
        header + "tally: Ann 1, Ben 0, Cat 2, Dan 3\n" * 20_000, folder / "record.txt", runs=1
    )
    slowest, biggest = max(costs, key=costs.__getitem__), max(size for _, size in costs.values())
    yield Result(
        f"`companion score` on 2 MiB of one thing, in {len(shapes)} shapes",
        f"at most {costs[slowest][0]:.1f} s ({slowest}) and {biggest:.0f} MB",
        f"{valid[0]:.1f} s and {valid[1]:.0f} MB, a game of 20,000 tallies",
        "no more than that",
        costs[slowest][0] <= valid[0] and biggest <= valid[1],
    )
