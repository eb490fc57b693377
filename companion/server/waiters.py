"""The requests that are waiting for a change, each on the channel of a table or a group."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

from cachetools import LRUCache

from companion.storage.errors import StorageError

MOST_WAITERS = 5000
MOST_ON_ONE_CHANNEL = 500
LOOK_EVERY_SECONDS = 0.2

Versions = Callable[[Collection[int]], dict[int, int]]


class Waiters:
    """Used only on the event loop. A waiter is a future whose result is True after a change."""

    def __init__(self, versions: Versions, most: int) -> None:
        self._most = most
        self._versions = versions
        self._by_channel: dict[int, dict[asyncio.Future[bool], int]] = {}
        self._count = 0
        self._closed = False
        self.changes = 0
        """Counts this process's writes, so that a write just before a wait is not missed."""
        self._changed_at: LRUCache[int, int] = LRUCache(1000)

    def has_room(self, channel: int) -> bool:
        """Whether one more request may wait on this channel."""
        on_channel = len(self._by_channel.get(channel, ()))
        return not self._closed and self._count < self._most and on_channel < MOST_ON_ONE_CHANNEL

    def changed_since(self, channel: int, changes: int) -> bool:
        """Whether this process has written to a channel since `self.changes` had this value."""
        return self._changed_at.get(channel, 0) > changes

    @contextmanager
    def wait(self, channel: int, version: int) -> Iterator[asyncio.Future[bool]]:
        """Yield a waiter for a channel to pass a version. It is removed when the block ends."""
        waiter: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._by_channel.setdefault(channel, {})[waiter] = version
        self._count += 1
        try:
            yield waiter
        finally:
            self._count -= 1
            del self._by_channel[channel][waiter]
            if not self._by_channel[channel]:
                del self._by_channel[channel]

    def wake(self, channel: int) -> None:
        """Release all the waiters on a channel that this process has written to."""
        self.changes += 1
        self._changed_at[channel] = self.changes
        for waiter in self._by_channel.get(channel, ()):
            release(waiter, changed=True)

    def close(self) -> None:
        """Release everyone, and let nobody else wait."""
        self._closed = True
        for waiters in self._by_channel.values():
            for waiter in waiters:
                release(waiter, changed=False)

    async def watch_other_processes(self) -> None:
        """Poll the database for other processes' writes, so that no message broker is needed."""
        while True:
            await asyncio.sleep(LOOK_EVERY_SECONDS)
            if channels := list(self._by_channel):
                with suppress(StorageError):  # A request will report the failure. This polls again.
                    self._wake_outdated(channels, await asyncio.to_thread(self._versions, channels))

    def _wake_outdated(self, channels: list[int], versions: dict[int, int]) -> None:
        for channel in channels:
            for waiter, seen in self._by_channel.get(channel, {}).items():
                if versions.get(channel) != seen:
                    release(waiter, changed=True)


def release(waiter: asyncio.Future[bool], changed: bool) -> None:
    """End one wait, unless it has ended already."""
    if not waiter.done():
        waiter.set_result(changed)
