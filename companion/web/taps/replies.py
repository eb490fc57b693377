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
from companion.web.taps.outcomes import (
    AlreadyRecorded,
    Asked,
    Dropped,
    Held,
    NotStored,
    Recorded,
    Refused,
    TapOutcome,
)
from companion.web.taps.questions import RESULT_FORM, IncompleteResult, Question

Redraw = Callable[[], Response]
Then = str | Callable[[int], str] | None
"""Where a phone goes once its tap is recorded: to an endpoint, to the address that a function
gives for the tap's version, or nowhere."""


def reply(
    outcome: TapOutcome, redraw: Redraw, draw_question: Callable[[Question, str], str], then: Then
) -> Response:
    """The response to a tap. `redraw` is the view of the screen that the tap came from."""
    match outcome:
        case Recorded(version):
            return with_tap_headers(_go_on(redraw, then, version), TapStatus.RECORDED, "", version)
        case AlreadyRecorded(what, version):
            words = f"Already in, from another phone: {what}."
            if htmx or callable(then):
                response = _go_on(redraw, then, version)
                return with_tap_headers(response, TapStatus.ALREADY, words, version)
            page().problem = words
            return _screen(redraw)
        case Held(why, anyway, version):
            if not htmx:  # There is no script to keep the tap, so it goes back into its form.
                return _with_form(redraw, f"Not recorded. {why}", 409)
            response = make_response(_screen(redraw), 409)
            return with_tap_headers(response, TapStatus.HELD, why, version, anyway)
        case Refused(refusal):
            return _refuse(redraw, refusal)
        case Asked(question):
            page().form = request.form
            response = respond(draw_question(question, _this_url()))
            return with_tap_headers(response, TapStatus.ASKED, fill=question.fill)
        case Dropped(words, shows_form):
            response = _with_form(redraw, None, 200) if shows_form else _screen(redraw)
            return with_tap_headers(response, TapStatus.DROPPED, words)
        case NotStored(why):
            return with_tap_headers(_with_form(redraw, f"Not recorded. {why}", 503), None, why)
    raise TypeError(outcome)


def _go_on(redraw: Redraw, then: Then, version: int) -> Response:
    url = then(version) if callable(then) else then and url_for(then)
    if not htmx:
        return make_response(redirect(url or _this_url(), 303))
    return Response(headers={GO_TO: url}) if url else _screen(redraw)


def _refuse(redraw: Redraw, refusal: Refusal) -> Response:
    page().refusal = refusal
    words = f"Line {refusal.line}: {refusal}" if refusal.line else str(refusal)
    fill = refusal.fill if isinstance(refusal, IncompleteResult) else {}
    filled: FormData | None = (
        MultiDict({"from": RESULT_FORM, **fill}) if fill and not htmx else None
    )
    response = _with_form(redraw, words, 422, filled)
    return with_tap_headers(response, TapStatus.REFUSED, words, fill=fill)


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
