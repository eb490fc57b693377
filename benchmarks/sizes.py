"""The bytes that a phone has to fetch."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin

from benchmarks.common import TEN, Result, Scorer, hearts_hands, hearts_table
from tests.servers import Server

_NEEDS = re.compile(r'"(/static/[^"]+|\.\.?/[\w/-]+\.js|icons/[^"]+)"')


def plain(body: bytes) -> bytes:
    return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body


def first_visit(server: Server, path: str) -> list[bytes]:
    """The page and all that it names: styles, scripts, their imports, the manifest and icons."""
    connection, fetched, waiting = server.connect(), {}, [path]
    while waiting:
        if (path := waiting.pop()) not in fetched:
            connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
            fetched[path] = connection.getresponse().read()
            text = plain(fetched[path]).decode(errors="replace")
            waiting += [urljoin(path, needed) for needed in _NEEDS.findall(text)]
    return list(fetched.values())


def over_the_air(folder: Path) -> Iterator[Result]:
    tally = "tally: " + ", ".join(
        f"{name} {min(seat, 1 + seat % 4)}" for seat, name in enumerate(TEN)
    )
    with Server(folder / "data") as server:
        hearts = Scorer(server, hearts_table([]))
        ten = Scorer(server, f"game: queen-nazareen\nplayers: {', '.join(TEN)}")
        visit = first_visit(server, ten.path)
        answers = [hearts.tap(entry) for entry in hearts_hands(2)]
        answers += [hearts.tap("scores: Ann 15, Ben 6, Cat 4, Dan 1", "result")]
        answers += [ten.tap(tally, "result"), *map(ten.tap, ("4D", "Ann 5D", "stop"))]
    for what, bodies, goal in (
        ("First visit", visit, 100),
        ("The largest answer to a tap", [max(answers, key=len)], 5),
    ):
        packed, unpacked = (sum(map(len, each)) / 1000 for each in (bodies, map(plain, bodies)))
        yield Result(
            what,
            f"{packed:.1f} kB",
            f"{unpacked:.1f} kB uncompressed",
            f"under {goal} kB",
            packed < goal,
        )
