"""The app inside a phone: the same Flask app, on a database in memory that its shell stores.

`pocket/worker.js` calls `answer` for each request, and then `unsaved`. It passes the response on
only once the database is stored. If storing fails, it calls `refuse` to undo the request.
"""

import gc
import json
import sqlite3
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response
from jinja2 import FileSystemBytecodeCache
from werkzeug.test import EnvironBuilder

from companion.config import Config
from companion.service.copies import export_copy
from companion.storage.errors import StorageError
from companion.storage.log_store import group_store, table_store
from companion.storage.transfer.copy_file import SUFFIX
from companion.web.app import build_app
from companion.web.core.app_state import services
from companion.web.core.host import Host
from companion.web.core.responses import attachment
from companion.web.forms.fields import today

IN_PLAY_SECONDS = 6 * 3600
COMPILED_TEMPLATES = Path(__file__).parent / "compiled_templates"

Headers = str
"""Pairs of names and values, as JSON."""
Answer = tuple[int, list[tuple[str, str]], bytes]


def copy_of_everything() -> Response:
    """Send all the phone's groups and tables as one file."""
    ungrouped = [head for head in table_store.heads() if not head.group_id]
    return attachment(export_copy(group_store.heads(), ungrouped), "games", f"{today()}{SUFFIX}")


class Pocket:
    """One phone's app. `root` is the path under which its pages lie."""

    def __init__(self, image: Any, secret: str, cookie: str, root: str) -> None:
        self.cookie, self._root = cookie, root
        self._connection = sqlite3.connect(":memory:")
        if stored := _bytes(image):
            self._connection.deserialize(stored)
        self._changes = self._connection.total_changes
        self.app = build_app(Config(Path(), secret=secret), Host(self._connection))
        self.app.add_url_rule("/copy", view_func=copy_of_everything)
        if COMPILED_TEMPLATES.is_dir():
            self.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
        gc.freeze()
        gc.enable()

    def answer(self, method: str, url: str, headers: Headers, body: Any) -> Answer:
        """Answer a request with a status, headers and a body. The cookie is kept here."""
        response = Response.from_app(
            self.app, self._environ(method, url, headers, _bytes(body)), True
        )
        for cookie in response.headers.getlist("Set-Cookie"):
            self.cookie = cookie.partition(";")[0]
        return _plain(response)

    def unsaved(self) -> bytes | None:
        """The whole database as bytes, if it has changed since the last call."""
        before, self._changes = self._changes, self._connection.total_changes
        return self._connection.serialize() if self._changes != before else None

    def refuse(self, image: Any, why: str, url: str, headers: Headers) -> Answer:
        """Go back to the database as it was last stored, and answer a request with the reason."""
        self._connection.deserialize(_bytes(image))
        with self.app.request_context(self._environ("GET", url, headers, b"")):
            failure = self.app.handle_user_exception(StorageError(f"Not saved. {why}"))
            return _plain(self.app.finalize_request(failure))

    def is_between_games(self) -> bool:
        """Whether every table of this evening is over, or has not begun."""
        with self.app.app_context():
            heads = [h for h in table_store.heads() if h.at > time.time() - IN_PLAY_SECONDS]
            tables, _ = services().tables.open_all(heads)
        return not any(each.log.table.hands and not each.log.table.winners for each in tables)

    def _environ(self, method: str, url: str, headers: Headers, body: bytes) -> dict[str, Any]:
        parts = urlsplit(url)
        return EnvironBuilder(
            parts.path.removeprefix(self._root),
            f"{parts.scheme}://{parts.netloc}{self._root}",
            parts.query,
            method,
            headers=[*json.loads(headers), ("Cookie", self.cookie)],
            data=body,
        ).get_environ()


def compile_templates(app: Flask) -> None:
    """Compile every template during the build, so that no phone has to."""
    COMPILED_TEMPLATES.mkdir()
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)


def _bytes(buffer: Any) -> bytes:
    """Bytes, or the contents of one of JavaScript's arrays."""
    return buffer if isinstance(buffer, bytes) else bytes(buffer.to_bytes())


def _plain(response: Any) -> Answer:
    return response.status_code, list(response.headers), response.get_data()
