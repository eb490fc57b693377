"""The use cases, shared by the screens, the API and the command line."""

import hashlib
import re
import secrets
import string
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from companion.scoring import stored
from companion.scoring.actions import Action, Change, ReplaceLinks, Start
from companion.scoring.book import Book
from companion.scoring.log import Log
from companion.storage.store import Logged, Store, TableRow

KEY_LENGTH = 22  # Of 62 letters and digits: over 128 bits.
CACHED_ENTRIES = 100_000

Decision = Callable[[Log], Action]


class NoSuchTable(Exception):
    def __init__(self) -> None:
        super().__init__(
            "No table has this link. It may have been deleted, or its links replaced. Ask whoever"
            " keeps the score for a new one."
        )


class WatchOnly(Exception):
    def __init__(self) -> None:
        super().__init__("This link is for watching. To keep score, ask for the scoring link.")


class Conflict(Exception):
    """The table is not as the sender last saw it."""


class Request(NamedTuple):
    """What makes a write happen exactly once, and only to the table that its sender saw."""

    id: str
    version: int
    content: str


@dataclass(frozen=True)
class OpenTable:
    id: int
    key: str
    """The one that it was opened with, so a watcher's copy never holds the scoring key."""
    watch_key: str
    log: Log

    @property
    def can_write(self) -> bool:
        return self.key != self.watch_key

    def require_scorer(self) -> None:
        if not self.can_write:
            raise WatchOnly


class Outcome(NamedTuple):
    table: OpenTable
    version: int
    """The one that this request made, which the table may since have passed."""


class Tables:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.on_change: Callable[[int], None] = lambda table_id: None
        self._logs: LRUCache[int, Log] = LRUCache(CACHED_ENTRIES, getsizeof=_weight)
        self._logs_lock = Lock()

    def start(self, book: Book) -> OpenTable:
        """A new table with this header, and with the book's entries if it has any."""
        book.check_limits()
        start, now = Start(book.header, tuple(step.line for step in book.steps)), time.time()
        log = Log.started(start, now)
        row = self.store.create(_new_key(), _new_key(), Logged(1, now, stored.dump(start)))
        return OpenTable(row.id, row.key, row.watch_key, self._kept(row.id, log))

    def open(self, key: str) -> OpenTable:
        row = self.store.find(key) if re.fullmatch(r"[A-Za-z0-9]{1,64}", key) else None
        if row is None:
            raise NoSuchTable
        return OpenTable(row.id, key, row.watch_key, self._log(row))

    def every_table(self) -> Iterator[OpenTable]:
        for row in self.store.tables():
            yield OpenTable(row.id, row.key, row.watch_key, self._log(row))

    def act(self, table: OpenTable, request: Request, decide: Decision) -> Outcome:
        """Record what `decide` makes of the table, unless this request is already in its log."""
        table.require_scorer()
        request_id, content = _digest(request.id), _digest(request.content)
        if earlier := self.store.logged_for(table.id, request_id):
            if earlier.content != content:
                raise Conflict("That id was already used for something else. Pick a new id.")
            return Outcome(self.open(table.key), earlier.version)
        if request.version != table.log.version:
            raise Conflict(
                f"The table is at version {table.log.version}, not {request.version}. Fetch it"
                " again, and send the entry if it is still needed."
            )
        log = self._append(table, decide(table.log), request_id, content)
        if log is None:  # The winner of the race may have been this same request.
            return self.act(self.open(table.key), request, decide)
        return Outcome(OpenTable(table.id, table.key, table.watch_key, log), log.version)

    def replace_links(self, table: OpenTable) -> OpenTable:
        table.require_scorer()
        key, watch_key = _new_key(), _new_key()
        while not (log := self._append(table, ReplaceLinks(), key=key, watch_key=watch_key)):
            table = self.open(table.key)
        return OpenTable(table.id, key, watch_key, log)

    def delete(self, table: OpenTable) -> None:
        table.require_scorer()
        self.store.delete(table.id)
        with self._logs_lock:
            self._logs.pop(table.id, None)
        self.on_change(table.id)

    def _append(
        self,
        table: OpenTable,
        action: Action,
        request_id: str | None = None,
        content: str | None = None,
        **new_keys: str,
    ) -> Log | None:
        now = time.time()
        log = table.log.after(action, now)
        if isinstance(action, Change):
            log.book.check_limits()
        logged = Logged(log.version, now, stored.dump(action), request_id, content)
        if not self.store.append(table.id, logged, **new_keys):
            return None
        self._kept(table.id, log)
        self.on_change(table.id)
        return log

    def _log(self, row: TableRow) -> Log:
        with self._logs_lock:
            log = self._logs.get(row.id)
        if log and log.version >= row.version:
            return log
        for logged in self.store.log_since(row.id, log.version if log else 0):
            action = stored.load(logged.action, log.table.game if log else None)
            if isinstance(action, Start):
                log = Log.started(action, logged.at)
            elif log:
                log = log.after(action, logged.at)
        if log is None:
            raise NoSuchTable
        return self._kept(row.id, log)

    def _kept(self, table_id: int, log: Log) -> Log:
        with self._logs_lock:
            kept = self._logs.get(table_id)
            if kept is None or kept.version < log.version:
                self._logs[table_id] = log
        return log


def _weight(log: Log) -> int:
    return min(10 + log.version + len(log.book.steps), CACHED_ENTRIES)


def _new_key() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(KEY_LENGTH))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
