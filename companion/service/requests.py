"""What makes a write happen exactly once."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from companion.scoring.basics.errors import CompanionError
from companion.storage.errors import StorageError, WriteConflict

MOST_ATTEMPTS = 100

L = TypeVar("L")
T = TypeVar("T")


class Conflict(CompanionError):
    """The table is not as the sender last saw it."""


class Request(NamedTuple):
    """One write, as its sender names it."""

    id: str
    version: int | None
    """The version that the sender saw, or None if the decision judges what others did since."""
    content: str

    def require_version(self, version: int, what: str) -> None:
        """Refuse a request that was made for another version."""
        if self.version not in (None, version):
            raise Conflict(
                f"The {what} is at version {version}, not {self.version}. Fetch it again, and send"
                " the entry if it is still needed."
            )


def digest(text: str) -> str:
    """What is stored of a request's id or content."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def retry_on_conflict(attempt: Callable[[L], T], opened: L, reopen: Callable[[], L]) -> T:
    """Try a write, and try it again on what is stored then for as long as it meets a conflict."""
    for _ in range(MOST_ATTEMPTS):
        with suppress(WriteConflict):
            return attempt(opened)
        opened = reopen()
    raise StorageError("Others keep getting in first. Try again in a moment.")
