"""The ASGI wrapper around Flask.

A screen that is asked for with `After-Version` answers 204 while its table is still at that
version. The wrapper holds that answer back, without a thread, and asks again after a change.
"""

import asyncio
import signal
import threading
from collections.abc import Awaitable, Callable, Collection, MutableMapping
from functools import partial
from types import FrameType
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.scoring.basics.limits import MAX_BYTES
from companion.server.waiters import MOST_WAITERS, Waiters, release
from companion.service.services import current_versions
from companion.storage.db import close_database
from companion.web.core.app_state import app_state
from companion.web.core.headers import AFTER_VERSION, WAIT_ON

READERS = 4
WRITERS = 24
"""Taps have threads of their own, so that neither a slow read nor a locked database stops both."""
WAIT_SECONDS = 25.0
BODY_SECONDS = 60.0

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

_AFTER_VERSION, _WAIT_ON = AFTER_VERSION.lower().encode(), WAIT_ON.lower().encode()


class LongPoll:
    """Runs Flask on a few threads, and parks its requests for updates on the event loop."""

    def __init__(self, app: Flask, most_waiters: int = MOST_WAITERS) -> None:
        self._readers, self._writers = (
            cast(App, WSGIMiddleware(cast(Any, app), workers=n)) for n in (READERS, WRITERS)
        )
        self._app = app
        self._waiters = Waiters(self._versions, most_waiters)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif (body := await _whole_body(receive)) is not None:
            scope["headers"] = _sized(scope["headers"], len(body))
            for message in await self._answer_in_time(scope, body, receive):
                await send(message)

    def _versions(self, channels: Collection[int]) -> dict[int, int]:
        with self._app.app_context():
            return current_versions(channels)

    async def _answer_in_time(self, scope: Message, body: bytes, receive: Receive) -> list[Message]:
        deadline = asyncio.get_running_loop().time() + WAIT_SECONDS
        while True:
            changes, answer = self._waiters.changes, await self._answer(scope, body)
            wait_on = dict(answer[0]["headers"]).get(_WAIT_ON)
            if wait_on is None:
                return answer
            table_id, version = int(wait_on), int(dict(scope["headers"])[_AFTER_VERSION])
            if self._waiters.changed_since(table_id, changes):
                continue
            if not await self._changes_by(deadline, table_id, version, receive):
                return answer

    async def _answer(self, scope: Message, body: bytes) -> list[Message]:
        """Flask's answer, as its head and one piece of body."""
        messages: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            messages.append(message)

        await (self._writers if scope["method"] == "POST" else self._readers)(scope, receive, send)
        whole = b"".join(message["body"] for message in messages[1:])
        return [messages[0], {"type": "http.response.body", "body": whole}]

    async def _changes_by(
        self, deadline: float, table_id: int, version: int, receive: Receive
    ) -> bool:
        if not self._waiters.has_room(table_id):
            return False
        with self._waiters.wait(table_id, version) as waiter:
            timer = asyncio.get_running_loop().call_at(deadline, release, waiter, False)
            hang_up = asyncio.ensure_future(receive())
            hang_up.add_done_callback(lambda _: release(waiter, changed=False))
            try:
                return await waiter
            finally:
                timer.cancel()
                hang_up.cancel()

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        loop = asyncio.get_running_loop()

        def wake(table_id: int) -> None:
            loop.call_soon_threadsafe(self._waiters.wake, table_id)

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


def _sized(headers: list[tuple[bytes, bytes]], length: int) -> list[tuple[bytes, bytes]]:
    others = [pair for pair in headers if pair[0] not in (b"content-length", b"transfer-encoding")]
    return [*others, (b"content-length", str(length).encode())]


def _also_on_stop(action: Callable[[], object]) -> None:
    """Run this on a signal to stop. uvicorn says so only after requests end; polls never do."""
    if threading.current_thread() is not threading.main_thread():
        return

    def handle(uvicorns: Callable[..., object], number: int, frame: FrameType | None) -> None:
        uvicorns(number, frame)
        action()

    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(uvicorns := signal.getsignal(number)):
            signal.signal(number, partial(handle, uvicorns))
