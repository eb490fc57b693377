"""Folded logs, kept between requests and checked against the database on each."""

from threading import Lock
from weakref import WeakValueDictionary

from cachetools import LRUCache

from companion.scoring.basics.errors import Refusal
from companion.scoring.formats import stored
from companion.scoring.formats.rows import Damaged
from companion.scoring.log.actions import Start
from companion.scoring.log.book import Book
from companion.scoring.log.fold import Log
from companion.scoring.log.snapshot import MAX_REPLAYED
from companion.service.keys import NoSuchTable
from companion.storage.log_store import Head, StoredAction, table_store

CACHED_LINES = 100_000


class LogCache:
    """A log is known by the time of its last row, since a reloaded database may reuse any id."""

    def __init__(self) -> None:
        self._logs: LRUCache[int, Log] = LRUCache(CACHED_LINES, getsizeof=_weight)
        self._lock = Lock()
        self._loading: WeakValueDictionary[int, Lock] = WeakValueDictionary()

    def load(self, head: Head) -> Log:
        """A table's log. Those who ask while it is being read wait for that, and share it."""
        if log := self._as_of(head):
            return log
        with self._lock:
            loading = self._loading.setdefault(head.id, Lock())
        with loading:
            return self._as_of(head) or self.keep(head.id, self._catch_up(head.id))

    def keep(self, table_id: int, log: Log) -> Log:
        """Remember a log, unless a later version of the same one is known."""
        try:
            _build_books(log)
        except (Refusal, LookupError) as error:
            raise Damaged(log.version) from error
        with self._lock:
            if not _includes(self._logs.get(table_id), log.version, log.last_event.at):
                self._logs[table_id] = log
        return log

    def forget(self, table_id: int) -> None:
        """Let go of a table that has been deleted."""
        with self._lock:
            self._logs.pop(table_id, None)

    def _kept(self, table_id: int) -> Log | None:
        """A cached log, weighed again. A log that holds too many old books is dropped."""
        with self._lock:
            log = self._logs.pop(table_id, None)
            if log is None or log.now.replayed.lines > MAX_REPLAYED // 2:
                return None
            self._logs[table_id] = log
            return log

    def _as_of(self, head: Head) -> Log | None:
        log = self._kept(head.id)
        return log.at(head.version) if log and _includes(log, head.version, head.at) else None

    def _catch_up(self, table_id: int) -> Log:
        log = self._kept(table_id)
        rows = table_store.log(table_id, log.version - 1) if log else []
        if log and rows and rows[0].at == log.last_event.at:
            del rows[0]
        else:
            log, rows = None, table_store.log(table_id)
        for row in rows:
            log = fold(log, row)
        if log is None:
            raise NoSuchTable
        return log


def _build_books(log: Log) -> list[Book]:
    """Build the books that the play screen reads, so that waiting requests do not each do so."""
    events = filter(None, (log.done.last, log.undone.last))
    return [log.book, *(side.book for event in events for side in (event.before, event.after))]


def _includes(log: Log | None, version: int, at: float) -> bool:
    return log is not None and log.version >= version and log.at(version).last_event.at == at


def fold(log: Log | None, row: StoredAction) -> Log:
    """The log with one more stored row, which must be the next and make sense there."""
    expected = log.version + 1 if log else 1
    if row.version != expected:
        raise Damaged(expected)
    action = stored.load(row.action, log.game if log else None, row.version)
    try:
        if isinstance(action, Start):
            return Log.begin(action, row.at)
        assert log
        return log.apply(action, row.at)
    except (Refusal, LookupError) as error:
        raise Damaged(row.version) from error


def _weight(log: Log) -> int:
    """A table that is over the bound by itself is kept, alone."""
    return min(10 + log.weight, CACHED_LINES)
