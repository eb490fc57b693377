"""Keeping a screen current on every phone that shows it."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec

from flask import Response, request

from companion.web.core.app_state import app_state, htmx
from companion.web.core.headers import AFTER_VERSION, TABLE_VERSION, WAIT_ON
from companion.web.core.page import page
from companion.web.core.remembered import keep, owner
from companion.web.table.current import link, me
from companion.web.table.render import respond

P = ParamSpec("P")


def live(view: Callable[P, str]) -> Callable[P, Response]:
    """Make a view of a function that draws a screen.

    Asked with `After-Version`, it answers 204 while the table is still at that version, and the
    server holds that answer back until a change. Every phone then asks for the same screen at
    once, so it is drawn once and kept.
    """

    @wraps(view)
    def answer(*args: P.args, **kwargs: P.kwargs) -> Response:
        current = link()
        if request.headers.get(AFTER_VERSION) == str(current.log.version):
            return Response(status=204, headers={WAIT_ON: str(current.table_id)})
        if not htmx:
            keep(current.key, owner(current.log.table.names, me()))
        if not htmx or page().form:
            response = respond(view(*args, **kwargs))
        else:
            look = (
                current.table_id,
                request.url,
                current.log.version,
                current.log.last_event.at,
                current.member,
                me(),
            )
            response = respond(_cached(look, lambda: view(*args, **kwargs)))
        response.headers[TABLE_VERSION] = str(current.log.version)
        return response

    return answer


def _cached(look: tuple[object, ...], draw: Callable[[], str]) -> str:
    shared = app_state()
    with shared.drawn_lock:
        screen = shared.drawn.get(look)
    if screen is None:
        screen = draw()
        with shared.drawn_lock, suppress(ValueError):  # It may be too big to keep.
            shared.drawn[look] = screen
    return screen
