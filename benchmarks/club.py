"""A club night: drawing 200 people, and a tap while 50 tables feed a live ranking."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.common import Result, Scorer, hearts_table, ms, p95
from benchmarks.watchers import Watcher
from tests.servers import Server

PEOPLE = [f"Player{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(200)]
DAY = "2026-03-14"
RANKING_PHONES = 20
TAPS, TAPS_A_SECOND = 300, 10


class Club:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.made = json.loads(server.request("POST", "/api/groups", '{"name": "Club"}')[1])
        self.api = f"/api/groups/{self.made['key']}"

    def start_round(self, game: str, people: list[str]) -> tuple[list[dict], float]:
        """The tables of the next round, and how long the request took."""
        version = json.loads(self.server.request("GET", self.api)[1])["version"]
        sent = {"id": str(version), "version": version, "game": game, "people": people, "date": DAY}
        sent |= {"rules": "target=10000"} if game == "hearts" else {}
        start = time.perf_counter()
        status, body = self.server.request("POST", f"{self.api}/rounds", json.dumps(sent))
        assert status == 201, body
        return json.loads(body)["tables"], time.perf_counter() - start


def a_draw(folder: Path) -> Iterator[Result]:
    with Server(folder / "data") as server:
        for game, title in (("hearts", "Hearts"), ("queen-nazareen", "Queen Nazareen")):
            many, few = (
                max(club.start_round(game, PEOPLE[:count])[1] for _ in range(12))
                for club, count in ((Club(server), 200), (Club(server), 20))
            )
            what = f"Drawing and starting a round of {title} for 200, the slowest of 12"
            yield Result(what, ms(many), f"{ms(few)} for 20", "within a second", many < 1)


def _a_hand(scorer: Scorer) -> float:
    """The time of one tap that saves a hand, and so changes the ranking."""
    names, turn = scorer.table["players"], scorer.version % 4
    points = map("{} {}".format, names[turn:] + names[:turn], (15, 6, 4, 1))
    start = time.perf_counter()
    scorer.tap(f"scores: {', '.join(points)}", "result")
    return time.perf_counter() - start


async def _taps(scorers: list[Scorer], watchers: list[Watcher]) -> list[float]:
    tasks = [asyncio.create_task(watcher.watch()) for watcher in watchers]
    while not all(watcher.seen for watcher in watchers):
        await asyncio.sleep(0.01)
    times, start = [], time.perf_counter()
    for number in range(TAPS):
        # A little slower than the rate, so that taps do not keep step with the live screens.
        await asyncio.sleep(start + number * 1.013 / TAPS_A_SECOND - time.perf_counter())
        times.append(await asyncio.to_thread(_a_hand, scorers[number % len(scorers)]))
    for task in tasks:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    return times


def a_tap(folder: Path) -> Iterator[Result]:
    with Server(folder / "data") as server:
        club = Club(server)
        scorers = [Scorer(server, table) for table in club.start_round("hearts", PEOPLE)[0]]
        alone = asyncio.run(_taps([Scorer(server, hearts_table([])) for _ in scorers], []))
        night = f"/g/{club.made['watch_key']}/nights/{DAY}"
        paths = [f"{night}/tv", *[f"{night}?show=ranking"] * RANKING_PHONES]
        watchers = [Watcher(server.port, path, every_second=False) for path in paths]
        busy = asyncio.run(_taps([Scorer(server, scorer.table) for scorer in scorers], watchers))
    fewest = min(len(watcher.seen) for watcher in watchers)
    yield Result(
        f"A tap at one of 50 tables, with the ranking live on {len(watchers)} screens",
        f"median {ms(median(busy))}, {median(busy) / median(alone):.1f} times; p95 {ms(p95(busy))};"
        f" each screen redrawn {fewest} times or more",
        f"median {ms(median(alone))}, p95 {ms(p95(alone))}, a table in no group",
        "median within 2 times",
        median(busy) <= 2 * median(alone),
    )
