"""One writer at a time for a SQLite file. Before SQLite 3.51.3, two at once can corrupt its WAL."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from companion.config import file_lock


class WriteLock:
    """Excludes the other threads of this process, and then other processes by a lock file."""

    def __init__(self, database: Path) -> None:
        self._among_threads = Lock()
        self._among_processes = file_lock(Path(f"{database}.lock"))

    @contextmanager
    def held(self, seconds: float) -> Iterator[float]:
        """Wait up to `seconds` for the lock, and yield the seconds left. Raises TimeoutError."""
        deadline = time.monotonic() + seconds
        if not self._among_threads.acquire(timeout=seconds):
            raise TimeoutError
        try:
            with self._among_processes.acquire(_time_left(deadline), poll_interval=0.004):
                yield _time_left(deadline)
        finally:
            self._among_threads.release()


def _time_left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0)
