"""One writer at a time for a SQLite file. Before SQLite 3.51.3, two at once can corrupt its WAL."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Lock
from typing import BinaryIO

from filelock import lock_descriptor, unlock_descriptor

POLL_SECONDS = 0.004


class WriteLock:
    """Excludes the other threads of this process, and then other processes by a lock file."""

    def __init__(self, database: Path) -> None:
        self._among_threads, self._path = Lock(), Path(f"{database}.lock")
        self._file: BinaryIO | None = None
        """The lock file stays open, since opening it for each tap is slow."""

    @contextmanager
    def held(self, seconds: float) -> Iterator[float]:
        """Wait up to `seconds` for the lock, and yield the seconds left. Raises TimeoutError."""
        deadline = time.monotonic() + seconds
        if not self._among_threads.acquire(timeout=seconds):
            raise TimeoutError
        with ExitStack() as on_exit:
            on_exit.callback(self._among_threads.release)
            self._file = self._file or self._path.open("ab")
            while not lock_descriptor(self._file.fileno(), blocking=False):
                if time.monotonic() > deadline:
                    raise TimeoutError
                time.sleep(POLL_SECONDS)
            on_exit.callback(unlock_descriptor, self._file.fileno())
            yield max(deadline - time.monotonic(), 0)

    def close(self) -> None:
        """Close the lock file. The next write opens it again."""
        with self._among_threads:
            if self._file:
                self._file.close()
            self._file = None
