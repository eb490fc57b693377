"""The JSON API."""

import json

from flask import Blueprint, Response, request, url_for

from companion.scoring.book import Book
from companion.scoring.decisions import typed
from companion.scoring.errors import Unreadable
from companion.scoring.summary import summary_json
from companion.tables import OpenTable, Request
from companion.web.access import open_table, start_table
from companion.web.services import services

MAX_ID_LENGTH = 64

blueprint = Blueprint("api", __name__, url_prefix="/api/tables")


@blueprint.post("")
def create() -> Response:
    table = start_table(Book.read(request.get_data()))
    url = url_for("play.play", key=table.key, _external=True)
    return _summary(table, 201, key=table.key, watch_key=table.watch_key, url=url)


@blueprint.get("/<key>")
def show(key: str) -> Response:
    return _summary(open_table(key))


@blueprint.get("/<key>/record")
def record(key: str) -> Response:
    return Response(open_table(key).log.book.record(), mimetype="text/plain")


@blueprint.post("/<key>/entries")
def enter(key: str) -> Response:
    table = open_table(key)
    table.require_scorer()
    sent = _entry_request(request.get_data())
    return _summary(services().tables.act(table, sent, lambda log: typed(log, sent.content)).table)


def _summary(table: OpenTable, status: int = 200, **extra: str) -> Response:
    body = summary_json(table.log.book, version=table.log.version, **extra)
    return Response(body, status, mimetype="application/json")


def _entry_request(body: bytes) -> Request:
    shape = 'Send JSON like {"id": "a1", "version": 12, "text": "Ben plays 4D"}.'
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        raise Unreadable(f"The body is not JSON. {shape}") from None
    for name, kind, words in (
        ("id", str, "a string"),
        ("version", int, "a whole number"),
        ("text", str, "a string"),
    ):
        if not isinstance(data, dict) or type(data.get(name)) is not kind:
            raise Unreadable(f"The body needs “{name}”, as {words}. {shape}")
    if len(data["id"]) > MAX_ID_LENGTH:
        raise Unreadable(f"An id has at most {MAX_ID_LENGTH} characters. Pick a shorter one.")
    return Request(data["id"], data["version"], data["text"])
