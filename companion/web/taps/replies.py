"""Turning a tap's outcome into a response, for a phone's script or for a plain form."""

from collections.abc import Callable

from flask import Response, make_response, redirect, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException

from companion.scoring.basics.errors import Refusal
from companion.web.core.app_state import htmx
from companion.web.core.headers import GO_TO, TapStatus, with_tap_headers
from companion.web.core.page import page
from companion.web.core.screens import respond
from companion.web.forms.base import FormData
from companion.web.taps.outcomes import TapOutcome
from companion.web.taps.questions import RESULT_FORM, Dropped, Question

Redraw = Callable[[], Response]
Then = str | Callable[[int], str] | None
"""Where a phone goes once its tap is recorded: to an endpoint, to the address that a function
gives for the tap's version, or nowhere."""


def reply(outcome: TapOutcome, redraw: Redraw, draw: Callable[..., str], then: Then) -> Response:
    """The response to a tap. `redraw` is its screen's view, and `draw` draws any question."""
    status, words, version, cause = outcome
    match cause:
        case Question():
            page().form = request.form
            screen = draw("taps/question.html", "Check first", _this_url(), question=cause)
            response = respond(screen)
        case Refusal():
            page().refusal = cause
            response = _with_form(redraw, words, 422)
        case Dropped(leads_to=(endpoint, values)):
            response = _go_on(redraw, url_for(endpoint, **values))
        case Dropped() if cause.fill and not htmx:
            filled = MultiDict({"from": RESULT_FORM, **cause.fill})
            response = _with_form(redraw, None, 200, filled)
        case _ if "back" in request.form:
            response = _with_form(redraw, None, 200)
        case _ if status is TapStatus.FAILED:
            response = _with_form(redraw, f"Not saved. {words}", 503)
        case _ if words and not (htmx or callable(then)):
            page().problem = words  # Without a script, only the screen can say it.
            response = _screen(redraw)
        case Dropped():
            response = _go_on(redraw, None)
        case _:
            url = then(version or 0) if callable(then) else then and url_for(then)
            response = _go_on(redraw, url)
    fill = cause.fill if isinstance(cause, Dropped) else None
    return with_tap_headers(response, status, words, version, fill)


def _go_on(redraw: Redraw, url: str | None) -> Response:
    if not htmx:
        return make_response(redirect(url or _this_url(), 303))
    return Response(headers={GO_TO: url}) if url else _screen(redraw)


def _with_form(
    redraw: Redraw, problem: str | None, status: int, form: FormData | None = None
) -> Response:
    """The screen, with what was typed still in its form."""
    page().form, page().problem = form or request.form, problem
    return make_response(_screen(redraw), status)


def _screen(redraw: Redraw) -> Response:
    """The screen. If it no longer exists, a script gets no body, as a redirect loses headers."""
    try:
        return redraw()
    except HTTPException:
        if not htmx:
            raise
        return Response()


def _this_url() -> str:
    return request.script_root + request.full_path.removesuffix("?")
