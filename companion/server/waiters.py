"""The requests that are waiting for a table to change. A group waits as its id's negative."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

from cachetools import LRUCache

from companion.storage.errors import StorageError

MOST_WAITERS = 5000
MOST_WAITERS_A_TABLE = 500
LOOK_EVERY_SECONDS = 0.2

Versions = Callable[[Collection[int]], dict[int, int]]


class Waiters:
    """Lives on the event loop. Each waiter is a future that comes true if its table changed."""

    def __init__(self, versions: Versions, most: int) -> None:
        self._most = most
        self._versions = versions
        self._by_table: dict[int, dict[asyncio.Future[bool], int]] = {}
        self._count = 0
        self._closed = False
        self.changes = 0
        """Counts this process's writes, so that one made while a request parks is not missed."""
        self._changed_at: LRUCache[int, int] = LRUCache(1000)

    def has_room(self, table_id: int) -> bool:
        """Whether one more request may wait for this table."""
        at_table = len(self._by_table.get(table_id, ()))
        return not self._closed and self._count < self._most and at_table < MOST_WAITERS_A_TABLE

    def changed_since(self, table_id: int, changes: int) -> bool:
        """Whether this process has written to a table since its count of writes was `changes`."""
        return self._changed_at.get(table_id, 0) > changes

    @contextmanager
    def wait(self, table_id: int, version: int) -> Iterator[asyncio.Future[bool]]:
        """Wait, for the length of the block, for a table to pass a version."""
        waiter: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._by_table.setdefault(table_id, {})[waiter] = version
        self._count += 1
        try:
            yield waiter
        finally:
            self._count -= 1
            del self._by_table[table_id][waiter]
            if not self._by_table[table_id]:
                del self._by_table[table_id]

    def wake(self, table_id: int) -> None:
        """Release everyone who waits for a table that this process has changed."""
        self.changes += 1
        self._changed_at[table_id] = self.changes
        for waiter in self._by_table.get(table_id, ()):
            release(waiter, changed=True)

    def close(self) -> None:
        """Release everyone, and let nobody else wait."""
        self._closed = True
        for waiters in self._by_table.values():
            for waiter in waiters:
                release(waiter, changed=False)

    async def watch_other_processes(self) -> None:
        """Look for other processes' writes, one query at a time, so that no broker is needed."""
        while True:
            await asyncio.sleep(LOOK_EVERY_SECONDS)
            if table_ids := list(self._by_table):
                with suppress(StorageError):  # The next request reports it; this just looks again.
                    self._wake_outdated(
                        table_ids, await asyncio.to_thread(self._versions, table_ids)
                    )

    def _wake_outdated(self, table_ids: list[int], versions: dict[int, int]) -> None:
        for table_id in table_ids:
            for waiter, seen in self._by_table.get(table_id, {}).items():
                if versions.get(table_id) != seen:
                    release(waiter, changed=True)


def release(waiter: asyncio.Future[bool], changed: bool) -> None:
    """End one wait, unless it has ended already."""
    if not waiter.done():
        waiter.set_result(changed)
