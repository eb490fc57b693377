"""Listening on a port and running uvicorn."""

import errno
import socket
import sys
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from companion.config import Config, SetupError
from companion.server.long_poll import LongPoll
from companion.server.waiters import MOST_WAITERS
from companion.web.app import build_app, tables_of


def listen(port: int, lan: bool) -> socket.socket:
    # asyncio turns Nagle's 40 ms delay off only for sockets that name their protocol.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if sys.platform != "win32":  # There it would let two servers share the port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind(("0.0.0.0" if lan else "127.0.0.1", port))
        listener.listen()
    except OSError as error:
        listener.close()
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"is closed ({error.strerror})"
        raise SetupError(f"Port {port} {cause}. Choose another with --port.") from None
    return listener


def run(config: Config, listener: socket.socket, workers: int = 1) -> None:
    """Serve until interrupted."""
    _allow_many_connections()
    settings = uvicorn_settings(partial(_asgi_app, config), workers)
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(settings, sockets=[listener]).run()
        else:
            uvicorn.Server(settings).run(sockets=[listener])


def uvicorn_settings(factory: Any, workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        factory,
        factory=True,
        workers=workers,
        loop="asyncio:SelectorEventLoop",
        ws="none",
        access_log=False,  # Paths hold keys.
        log_level="warning",
        proxy_headers=False,  # Flask reads them, and only with --proxy.
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
    )


def _asgi_app(config: Config) -> LongPoll:
    app = build_app(config)
    return LongPoll(app, tables_of(app))


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MOST_WAITERS if hard < 0 else min(2 * MOST_WAITERS, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
