"""What makes a write happen exactly once."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from companion.storage.errors import StorageError

MOST_ATTEMPTS = 100

L = TypeVar("L")
T = TypeVar("T")


class Conflict(Exception):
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


def until_first(attempt: Callable[[L], T | None], link: L, reopen: Callable[[], L]) -> T:
    """Try a write again, on what is stored now, while another writer gets in first."""
    for _ in range(MOST_ATTEMPTS):
        if (outcome := attempt(link)) is not None:
            return outcome
        link = reopen()
    raise StorageError("Others keep getting in first. Try again in a moment.")
