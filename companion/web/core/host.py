"""What differs between running on a phone alone and running on a server."""

import sqlite3
from contextlib import AbstractContextManager, nullcontext
from operator import attrgetter
from typing import Any, NamedTuple

from flask import Flask, abort
from markupsafe import Markup

from companion.config import Config
from companion.storage.db import init_database
from companion.storage.log_store import LogStore
from companion.storage.transfer.copy_file import MAX_UNPACKED_BYTES


class Invitation(NamedTuple):
    """A link for another phone, with its QR code."""

    url: str
    code: Markup
    reachable: bool
    """False if only this computer can open the link."""


class Host:
    """Where the app runs. This is a phone alone, and server/host.py overrides it for a server."""

    has_other_phones = False
    """Whether anyone else can open the tables. If not, the screens do not speak of sharing."""
    static_url_path = "/static"
    max_upload_bytes = MAX_UNPACKED_BYTES  # A phone has no `companion import` for a large copy.
    frame_ancestors = "'self'"
    """Who may show the pages in a frame, for the content security policy. A phone's shell does."""

    def __init__(self, database: Config | sqlite3.Connection) -> None:
        self._database = database

    def init_app(self, app: Flask) -> None:
        """Connect the app to its database, and add whatever only this host needs."""
        init_database(app, self._database)

    def own_keys(self, store: LogStore, in_cookie: list[str]) -> list[str]:
        """The keys of the tables, or of the groups, that belong to this browser, oldest first.

        A phone alone owns them all. Older tables are left out if a group leads to them.
        """
        heads = sorted(store.heads(), key=attrgetter("at"))
        return [head.key for head in heads if not head.group_id or head in heads[-2:]]

    def shared_url(self, endpoint: str, key: str, **values: Any) -> str:
        """A screen's address for other phones, or an empty string if there are no other phones."""
        return ""

    def invitation(self, endpoint: str, key: str, **values: Any) -> Invitation:
        """The invitation to a screen. Answers 404 if there are no other phones."""
        abort(404)

    def limit_wrong_keys(self, key: str) -> AbstractContextManager[None]:
        """Wrap the opening of a key. A server answers 429 to a client with too many wrong keys."""
        return nullcontext()

    def count_new_table(self) -> None:
        """Note that the client starts a table or a group. A server answers 429 after too many."""
