"""The ASGI wrapper around Flask.

A screen that is asked for with `After-Version` answers 204 while its table is still at that
version. The wrapper holds that answer back, without a thread, and asks again after a change.
"""

import asyncio
import signal
import threading
from collections.abc import Awaitable, Callable, Collection, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from types import FrameType
from typing import Any, NamedTuple, cast

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug.datastructures import Headers
from werkzeug.test import run_wsgi_app

from companion.scoring.basics.limits import MAX_BYTES
from companion.server.waiters import MOST_WAITERS, Waiters, release
from companion.service.services import current_versions
from companion.storage.db import close_database
from companion.web.core.app_state import app_state
from companion.web.core.headers import AFTER_VERSION, WAIT_ON

READERS = 4
WRITERS = 24
"""Taps have their own threads, so a slow read stops no tap, and a locked database no read."""
WAIT_SECONDS = 25.0
BODY_SECONDS = 60.0
GROUP_BEAT_SECONDS = 0.5
"""A group changes with every tap at any of its tables. So its live screens are looked at together,
this often at most. They then share one reading of the group, and do not hold up each tap."""
_AFTER = AFTER_VERSION.lower().encode()

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class Reply(NamedTuple):
    """A whole response from Flask."""

    status: int
    headers: Headers
    body: bytes


class LongPoll:
    """Runs Flask on a few threads, and parks its requests for updates on the event loop."""

    def __init__(self, app: Flask, most_waiters: int = MOST_WAITERS) -> None:
        self._readers, self._writers = ThreadPoolExecutor(READERS), ThreadPoolExecutor(WRITERS)
        self._app = app
        self._waiters = Waiters(self._versions, most_waiters)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif (body := await _whole_body(receive)) is not None:
            status, headers, content = await self._respond_or_wait(scope, body, receive)
            pairs = [(name.lower().encode(), value.encode("latin-1")) for name, value in headers]
            await send({"type": "http.response.start", "status": status, "headers": pairs})
            await send({"type": "http.response.body", "body": content})

    def _versions(self, channels: Collection[int]) -> dict[int, int]:
        with self._app.app_context():
            return current_versions(channels)

    async def _respond_or_wait(self, scope: Message, body: bytes, receive: Receive) -> Reply:
        """Flask's response. If that says to wait, ask Flask again after each change."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + WAIT_SECONDS
        threads = self._writers if scope["method"] == "POST" else self._readers
        follows_group = scope["path"].startswith("/g/") and _AFTER in dict(scope["headers"])
        while True:
            if follows_group:
                await asyncio.sleep(-loop.time() % GROUP_BEAT_SECONDS)
            changes = self._waiters.changes
            reply = await loop.run_in_executor(threads, self._call_flask, scope, body)
            if WAIT_ON not in reply.headers:
                return reply
            channel, version = map(int, reply.headers[WAIT_ON].split())
            if self._waiters.changed_since(channel, changes):
                continue
            if not await self._changes_by(deadline, channel, version, receive):
                return reply

    def _call_flask(self, scope: Message, body: bytes) -> Reply:
        """Run a whole request in one call. Streaming it would switch threads five times."""
        environ = cast(dict[str, Any], build_environ(cast(Any, scope), cast(Any, BytesIO(body))))
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        environ["CONTENT_LENGTH"] = str(len(body))
        chunks, status, headers = run_wsgi_app(self._app, environ, buffered=True)
        return Reply(int(status[:3]), headers, b"".join(chunks))

    async def _changes_by(
        self, deadline: float, channel: int, version: int, receive: Receive
    ) -> bool:
        if not self._waiters.has_room(channel):
            return False
        with self._waiters.wait(channel, version) as waiter:
            timer = asyncio.get_running_loop().call_at(deadline, release, waiter, False)
            hang_up = asyncio.ensure_future(receive())
            hang_up.add_done_callback(lambda _: release(waiter, changed=False))
            try:
                return await waiter
            finally:
                timer.cancel()
                hang_up.cancel()

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        loop = asyncio.get_running_loop()

        def wake(channel: int) -> None:
            loop.call_soon_threadsafe(self._waiters.wake, channel)

        app_state(self._app).services.on_change = wake
        _also_on_stop(partial(loop.call_soon_threadsafe, self._waiters.close))
        watcher = asyncio.create_task(self._waiters.watch_other_processes())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        watcher.cancel()
        close_database(self._app)
        await send({"type": "lifespan.shutdown.complete"})


async def _whole_body(receive: Receive) -> bytes | None:
    """Read a request's body, or None if it never comes. A slow phone thus ties up no thread.

    Past the limit only one byte more is kept, which is enough for Flask to refuse it.
    """
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")[: MAX_BYTES + 1 - len(body)]
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        pass
    return None


def _also_on_stop(action: Callable[[], object]) -> None:
    """Run `action` on a signal to stop. uvicorn would first wait for the waiting requests."""
    if threading.current_thread() is not threading.main_thread():
        return

    def handle(uvicorns: Callable[..., object], number: int, frame: FrameType | None) -> None:
        uvicorns(number, frame)
        action()

    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(uvicorns := signal.getsignal(number)):
            signal.signal(number, partial(handle, uvicorns))
