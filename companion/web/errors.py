"""Failures as pages, or as JSON under /api."""

from flask import Flask, Response, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from companion.scoring.errors import Refusal
from companion.scoring.limits import TOO_BIG
from companion.scoring.stored import NewerFormat
from companion.storage.errors import StorageError
from companion.tables import Conflict, NoSuchTable, WatchOnly
from companion.web.services import htmx

_STATUSES: dict[type[Exception], int] = {
    WatchOnly: 403,
    NoSuchTable: 404,
    Conflict: 409,
    Refusal: 422,
    NewerFormat: 503,
    StorageError: 503,
}
_MESSAGES = {
    404: "There is nothing at this address. Check the link, or start from the home page.",
    413: TOO_BIG,
    500: "Something went wrong in Companion. Nothing recorded is lost; try again.",
}
_TITLES = {403: "Watching only", 404: "Not found", 413: "Too big", 429: "A moment, please"}


def register(app: Flask) -> None:
    for kind in _STATUSES:
        app.register_error_handler(kind, _own_error)
    app.register_error_handler(HTTPException, _http_error)


def _own_error(error: Exception) -> Response:
    status = next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)
    return _answer(status, str(error), getattr(error, "line", None))


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    message = _MESSAGES.get(status, error.description or "")
    if isinstance(error, CSRFError):
        message = "This page is out of date, or cookies are off. Allow cookies, and reload it."
    response = _answer(status, message)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response


def _answer(status: int, message: str, line: int | None = None) -> Response:
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=message, **({"line": line} if line else {})), status)
    title = _TITLES.get(status, "That did not work")
    template = "error_screen.html" if htmx else "error.html"
    return make_response(render_template(template, title=title, message=message), status)
