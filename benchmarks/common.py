"""What the benchmarks share: a result, sample tables, and a phone without a browser."""

import gzip
import json
import random
import re
import uuid
from typing import NamedTuple
from urllib.parse import urlencode

from tests.servers import Server
from tests.simulator import hearts_deal

FOUR = ["Ann", "Ben", "Cat", "Dan"]
TEN = [*FOUR, "Eve", "Fay", "Gus", "Hal", "Ida", "Jo"]
FROM_A_PHONE = {"HX-Request": "true", "Accept-Encoding": "gzip"}


class Result(NamedTuple):
    what: str
    measured: str
    baseline: str
    goal: str
    met: bool | None


def hearts_hands(count: int, seed: int = 1) -> list[str]:
    """Legal hands, a card an entry."""
    rng = random.Random(seed)
    deals = (hearts_deal(rng, FOUR, {}) for _ in range(count))
    return [f"{name} plays {card}" for deal in deals for name, card in deal.plays]


def hearts_table(entries: list[str]) -> str:
    return "\n".join(
        ["game: hearts", f"players: {', '.join(FOUR)}", "rules: target=10000", *entries]
    )


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def p95(values: list[float]) -> float:
    return sorted(values)[int(len(values) * 0.95)]


class Scorer:
    """Sends what the page's script sends, on one kept-alive connection."""

    def __init__(self, server: Server, table: str | dict) -> None:
        """`table` is a record to make a table from, or one that the API has made."""
        self.table = server.create(table) if isinstance(table, str) else table
        self.version = self.table["version"]
        self.path = f"/t/{self.table['key']}"
        self.connection = server.connect()
        self.connection.request("GET", self.path)
        page = self.connection.getresponse()
        self.headers = FROM_A_PHONE | {
            "X-CSRFToken": re.search(r'data-csrf="([^"]+)"', page.read().decode())[1],
            "Cookie": page.headers["Set-Cookie"].partition(";")[0],
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def tap(self, text: str, mode: str = "cards") -> bytes:
        form = {"from": "pad", "do": "text", "text": text, "version": self.version}
        return self._post(
            f"{self.path}?mode={mode}", urlencode(form | {"tap": uuid.uuid4().hex}), self.headers
        )

    def call(self, text: str) -> bytes:
        body = json.dumps({"id": uuid.uuid4().hex, "version": self.version, "text": text})
        return self._post(
            f"/api/tables/{self.table['key']}/entries", body, {"Accept-Encoding": "gzip"}
        )

    def _post(self, path: str, body: str, headers: dict[str, str]) -> bytes:
        self.connection.request("POST", path, body.encode(), headers)
        answer = self.connection.getresponse()
        content = answer.read()
        assert answer.status == 200, gzip.decompress(content) if content[:1] == b"\x1f" else content
        self.version += 1
        return content
