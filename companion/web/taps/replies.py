"""Turning a tap's outcome into a response, for a phone's script or for a plain form."""

from collections.abc import Callable

from flask import Response, make_response, redirect, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException

from companion.web.core.app_state import htmx
from companion.web.core.headers import GO_TO, TapStatus, with_tap_headers
from companion.web.core.page import page
from companion.web.core.screens import respond
from companion.web.forms.base import FormData
from companion.web.taps.outcomes import TapOutcome
from companion.web.taps.questions import RESULT_FORM, IncompleteResult

Redraw = Callable[[], Response]
Then = str | Callable[[int], str] | None
"""Where a phone goes once its tap is recorded: to an endpoint, to the address that a function
gives for the tap's version, or nowhere."""


def reply(outcome: TapOutcome, redraw: Redraw, draw: Callable[..., str], then: Then) -> Response:
    """The response to a tap. `redraw` is its screen's view, and `draw` draws any question."""
    status, words, version, anyway, refusal, question = outcome
    fill = refusal.fill if isinstance(refusal, IncompleteResult) else {}
    match status:
        case TapStatus.ALREADY if not (htmx or callable(then)):
            page().problem = words
            return _screen(redraw)
        case TapStatus.RECORDED | TapStatus.ALREADY:
            response = _go_on(redraw, then, version or 0)
        case TapStatus.HELD if not htmx:  # No script can keep the tap, so it goes back in its form.
            return _with_form(redraw, f"Not saved. {words}", 409)
        case TapStatus.HELD:
            response = make_response(_screen(redraw), 409)
        case TapStatus.REFUSED:
            page().refusal = refusal
            filled = MultiDict({"from": RESULT_FORM, **fill}) if fill and not htmx else None
            response = _with_form(redraw, words, 422, filled)
        case TapStatus.ASKED:
            assert question
            page().form, fill = request.form, question.fill
            response = respond(
                draw(question.template, "A question", _this_url(), **question.context)
            )
        case TapStatus.DROPPED:  # After going back from a question, the form is still filled in.
            response = _with_form(redraw, None, 200) if "back" in request.form else _screen(redraw)
        case TapStatus.FAILED:
            response = _with_form(redraw, f"Not saved. {words}", 503)
    return with_tap_headers(response, status, words, version, anyway, fill)


def _go_on(redraw: Redraw, then: Then, version: int) -> Response:
    url = then(version) if callable(then) else then and url_for(then)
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
