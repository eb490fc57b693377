"""The answer to a tap, which says what became of it."""

from collections.abc import Callable

from flask import Response, make_response, redirect, request
from werkzeug.exceptions import HTTPException

from companion.scoring.basics.errors import Refusal
from companion.service.requests import Conflict
from companion.storage.errors import StorageError
from companion.web.core.app_state import htmx
from companion.web.core.headers import GO_TO, Outcome, offer, tell
from companion.web.core.page import page
from companion.web.forms.base import FormData
from companion.web.table.render import respond
from companion.web.table.sentences import PartOfResult
from companion.web.taps.questions import Question
from companion.web.taps.tap import Duplicate, Envelope, Held

Redraw = Callable[[], Response]
Then = str | Callable[[int], str] | None
"""Where a phone goes once its tap is in. That may depend on the version which has it."""

_SENT_BEFORE = "An earlier form of this has been recorded. Look at the history."


def answer_tap(envelope: Envelope, redraw: Redraw, then: Then) -> Response:
    """Record a tap, or say why not. `redraw` is the view of the screen that it came from."""
    if envelope.back.data:
        return tell(_show_again(redraw, None, 200), Outcome.DROPPED)
    try:
        envelope.check()
        if envelope.discard.data:
            words = envelope.withdraw()
            return tell(_screen(redraw), Outcome.DROPPED, words)
        version = envelope.record()
    except Question as question:
        page().form = request.form
        screen = envelope.ask(question, _this_url())
        return offer(tell(respond(screen), Outcome.ASKED), question.fill)
    except Duplicate as twin:
        envelope.reopen()
        if not (htmx or callable(then)):
            page().problem = str(twin)
            return _screen(redraw)
        return tell(_go_on(redraw, then, twin.version), Outcome.ALREADY, str(twin), twin.version)
    except Held as held:
        envelope.reopen()
        return _hold(redraw, held)
    except Conflict as conflict:
        envelope.reopen()
        return _hold(redraw, Held(str(conflict) if envelope.discard.data else _SENT_BEFORE))
    except Refusal as refusal:
        return _refuse(redraw, refusal)
    except StorageError as error:
        return tell(_show_again(redraw, f"Not recorded. {error}", 503), None, str(error))
    return tell(_go_on(redraw, then, version), Outcome.RECORDED, version=version)


def _go_on(redraw: Redraw, then: Then, version: int) -> Response:
    url = then(version) if callable(then) else then
    if not htmx:
        return make_response(redirect(url or _this_url(), 303))
    return Response(headers={GO_TO: url}) if url else _screen(redraw)


def _refuse(redraw: Redraw, refusal: Refusal) -> Response:
    page().refusal = refusal
    words = f"Line {refusal.line}: {refusal}" if refusal.line else str(refusal)
    part = refusal if isinstance(refusal, PartOfResult) else None
    again = _show_again(redraw, words, 422, part.form if part and not htmx else None)
    return offer(tell(again, Outcome.REFUSED, words), part.fill if part else {})


def _hold(redraw: Redraw, held: Held) -> Response:
    """A script keeps the tap. Without one it goes back in its form, where it can be sent again."""
    if htmx:
        screen = make_response(_screen(redraw), 409)
        return tell(screen, Outcome.HELD, str(held), held.version, held.anyway)
    return _show_again(redraw, f"Not recorded. {held}", 409)


def _show_again(
    redraw: Redraw, problem: str | None, status: int, form: FormData | None = None
) -> Response:
    page().form, page().problem = form or request.form, problem
    return make_response(_screen(redraw), status)


def _screen(redraw: Redraw) -> Response:
    """The screen, or for a script nothing if it has gone: a redirect would lose the headers."""
    try:
        return redraw()
    except HTTPException:
        if not htmx:
            raise
        return Response()


def _this_url() -> str:
    return request.script_root + request.full_path.removesuffix("?")
