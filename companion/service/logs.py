"""Opening, caching and writing logs. Tables and groups both do so through this one class."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from threading import Lock
from typing import ClassVar, Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from companion.scoring.formats.rows import Unloadable
from companion.service.errors import NoSuchTable, RequestConflict, TooManyConflicts
from companion.service.opened import OpenedT
from companion.storage.errors import WriteConflict
from companion.storage.log_store import Head, LogStore, StoredAction

MOST_ATTEMPTS = 100

ChangeT = TypeVar("ChangeT")


class Request(NamedTuple):
    """Identifies one write, so that it is stored once however often it is sent."""

    id: str
    version: int | None
    """The version that the table or group must be at. None allows any version."""
    content: str

    def mark(self, row: StoredAction) -> StoredAction:
        """The row with the digests by which this request is recognised if it comes again."""
        return row._replace(request=digest(self.id), content=digest(self.content))


def digest(text: str) -> str:
    """The digest that is stored in place of a request's id or content."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


class WriteResult(NamedTuple, Generic[OpenedT]):
    """The table or group after a write, and the version that the write made."""

    opened: OpenedT
    version: int


class Logs(ABC, Generic[OpenedT, ChangeT]):
    """Opens, caches and writes one kind of log, in the database of the current app."""

    store: ClassVar[LogStore]
    not_found: ClassVar[type[NoSuchTable]]
    cache_size: ClassVar[int]
    no_change: ChangeT
    """A change that does nothing. Storing it uses up a request's id."""

    def __init__(self, announce: Callable[[int], None]) -> None:
        """`announce` is called with the channel of each table or group that is changed."""
        self._announce = announce
        self._cache: LRUCache[int, OpenedT] = LRUCache(
            self.cache_size, lambda opened: min(10 + self._weight(opened), self.cache_size)
        )
        self._cache_lock = Lock()
        self._read_locks: WeakValueDictionary[int, Lock] = WeakValueDictionary()

    # Opening.

    def open(self, key: str) -> OpenedT:
        """Open a table or group by either of its keys."""
        if (head := self.store.find(key)) is None:
            raise self.not_found
        return replace(self.load(head), key=key)

    def open_all(self, heads: Iterable[Head] | None = None) -> tuple[list[OpenedT], dict[str, str]]:
        """Open these heads by their scoring keys. By default, open all there are, oldest first.

        Returns those that opened, and why each of the others did not, by its key.
        """
        opened, failures = [], {}
        for head in self.store.heads() if heads is None else heads:
            try:
                opened.append(self.load(head))
            except (Unloadable, NoSuchTable) as failure:
                failures[head.key] = str(failure)
        return opened, failures

    def load(self, head: Head) -> OpenedT:
        """Open a head by its scoring key. Threads that ask at the same time share one read."""
        if found := _if_current(self._cached(head.id), head):
            return found
        with self._cache_lock:
            read_lock = self._read_locks.setdefault(head.id, Lock())
        with read_lock:
            cached = self._cached(head.id)
            return _if_current(cached, head) or self._read(head, cached)

    # Writing.

    def attempts(self, opened: OpenedT) -> Iterator[OpenedT]:
        """Yield the table or group once for each attempt at a write, reopened after the first."""
        opened.require_scorer()
        for _ in range(MOST_ATTEMPTS):
            yield opened
            opened = self.open(opened.key)

    def find_written(self, opened: OpenedT, request: Request) -> WriteResult[OpenedT] | None:
        """The result of this request, if it is in the log already."""
        if (row := self.store.find_request(opened.head.id, digest(request.id))) is None:
            return None
        if row.content != digest(request.content):
            error = RequestConflict("That id was already used for something else. Pick a new id.")
            error.version = row.version
            raise error
        return WriteResult(self.open(opened.key), row.version)

    def write(
        self, opened: OpenedT, change: ChangeT, request: Request | None = None
    ) -> WriteResult[OpenedT] | None:
        """Store a change. If another writer got in first, store nothing and return None."""
        try:
            after = self._append(opened, change, request)
        except WriteConflict:
            return None
        self._announce(after.channel)
        return WriteResult(after, after.head.version)

    def act(
        self, opened: OpenedT, request: Request | None, decide: Callable[[OpenedT], ChangeT]
    ) -> WriteResult[OpenedT]:
        """Store the change that `decide` returns, once. It decides again after a lost race."""
        for current in self.attempts(opened):
            if request and (earlier := self.find_written(current, request)):
                return earlier
            if request and request.version not in (None, current.head.version):
                raise RequestConflict(
                    f"The {self.not_found.kind} is at version {current.head.version}, not"
                    f" {request.version}. Fetch it again, and send the entry if it is still needed."
                )
            if written := self.write(current, decide(current), request):
                return written
        raise TooManyConflicts

    def withdraw(
        self, opened: OpenedT, request_id: str, if_too_late: Callable[[OpenedT, int], ChangeT]
    ) -> tuple[OpenedT, bool]:
        """Make sure that a request has no effect, whether it has arrived or is still on its way.

        If it can no longer simply be undone, `if_too_late` gets its version, and gives the change.
        Returns the table or group as it then is, and whether the request had to be undone.
        """
        with suppress(RequestConflict):  # The request has arrived, so its id is used already.
            spent = self.act(opened, Request(request_id, None, ""), lambda _: self.no_change)
            return spent.opened, False
        if (row := self.store.find_request(opened.head.id, digest(request_id))) is None:
            raise self.not_found
        undoing = Request(f"{request_id} undone", None, "")
        written = self.act(
            self.open(opened.key),
            undoing,
            lambda now: self._undo(now, row.version) or if_too_late(now, row.version),
        )
        return written.opened, self._is_undo(*written)

    # For the two subclasses.

    def _cached(self, owner_id: int) -> OpenedT | None:
        with self._cache_lock:
            if cached := self._cache.get(owner_id):
                self._cache[owner_id] = cached  # Weigh it again, since reading can make it grow.
            return cached

    def _put_in_cache(self, opened: OpenedT) -> OpenedT:
        with self._cache_lock:
            self._cache[opened.head.id] = opened
        return opened

    def _rows_after(self, head: Head, version: int, at: float) -> list[StoredAction] | None:
        """The rows after a cached row, or None if a reloaded database lacks that cached row."""
        rows = self.store.log(head.id, version - 1)
        return rows[1:] if rows and (rows[0].version, rows[0].at) == (version, at) else None

    @abstractmethod
    def _read(self, head: Head, cached: OpenedT | None) -> OpenedT:
        """Read what the cached table or group lacks, and put the result in the cache."""

    @abstractmethod
    def _weight(self, opened: OpenedT) -> int:
        """Roughly how many rows and lines a cached table or group holds in memory."""

    @abstractmethod
    def _append(self, opened: OpenedT, change: ChangeT, request: Request | None) -> OpenedT:
        """Check a change, commit it and cache the result. May raise WriteConflict."""

    @abstractmethod
    def _undo(self, opened: OpenedT, version: int) -> ChangeT | None:
        """The change that takes back the action of this version, or None if it is too late."""

    @abstractmethod
    def _is_undo(self, opened: OpenedT, version: int) -> bool:
        """Whether the action of this version took something back."""


def _if_current(cached: OpenedT | None, head: Head) -> OpenedT | None:
    """The time is compared too, because a reloaded database can reuse ids and versions."""
    if cached and (cached.head.version, cached.head.at) == (head.version, head.at):
        return replace(cached, key=head.key, head=head)
    return None
