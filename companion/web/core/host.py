"""Everything that differs between running on a server and running on a phone alone.

`ServerHost` in server/host.py and `PhoneHost` in pocket.py are the two implementations.
"""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from flask import Flask
from markupsafe import Markup

from companion.storage.log_store import LogStore


class Invitation(NamedTuple):
    """A link for another phone, with its QR code."""

    url: str
    code: Markup
    reachable: bool
    """False if only this computer can open the link."""


class Host(ABC):
    """Where the app is running."""

    has_other_phones: bool
    """Whether anyone else can open the tables. If not, screens do not speak of sharing."""
    static_url_path: str
    max_upload_bytes: int
    frame_ancestors: str
    """Who may show the pages in a frame, as the content security policy writes it."""

    @abstractmethod
    def init_app(self, app: Flask) -> None:
        """Connect the app to its database, and add the pages that only this host has."""

    @abstractmethod
    def own_keys(self, store: LogStore, in_cookie: list[str]) -> list[str]:
        """The keys of the tables, or of the groups, that belong to this browser, oldest first."""

    @abstractmethod
    def shared_url(self, endpoint: str, key: str, **values: Any) -> str:
        """A screen's address for other phones, or an empty string if there are no other phones."""

    @abstractmethod
    def invitation(self, endpoint: str, key: str) -> Invitation:
        """The invitation to a screen. Answers 404 if there are no other phones."""

    @abstractmethod
    def limit_wrong_keys(self, key: str) -> AbstractContextManager[None]:
        """Wrap the opening of a key. Answers 429 to a client that has tried too many wrong keys."""

    @abstractmethod
    def count_new_table(self) -> None:
        """Note that the client starts a table or a group. Answers 429 after too many."""
