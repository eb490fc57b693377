"""The JSON API."""

from flask import Blueprint, Response, jsonify, request, url_for

from companion.english.interpreter import find_speaker, interpret
from companion.files import read_book
from companion.reports.history import describe
from companion.reports.summary import summary_json
from companion.scoring.basics.errors import Unreadable
from companion.scoring.log.decisions import enter_text
from companion.service.links import Link
from companion.service.requests import Request
from companion.web.core.access import group_coin, open_table, start_table
from companion.web.core.app_state import app_state
from companion.web.core.json_api import checked_id, json_body

blueprint = Blueprint("api", __name__, url_prefix="/api/tables")


@blueprint.post("")
def create() -> Response:
    """Make a table from the record in the body."""
    return created(start_table(read_book(request.get_data())))


def created(link: Link) -> Response:
    """The answer for a table that has just been made."""
    url = url_for("play.play", key=link.key, _external=True)
    return _summary(link, 201, key=link.key, watch_key=link.watch_key, url=url)


@blueprint.get("/<key>")
def show(key: str) -> Response:
    """Give a table's summary."""
    return _summary(open_table(key))


@blueprint.get("/<key>/record")
def record(key: str) -> Response:
    """Give a table's record."""
    return Response(open_table(key).log.book.record(), mimetype="text/plain")


@blueprint.post("/<key>/entries")
def enter(key: str) -> Response:
    """Record entries, an undo or a redo, exactly once."""
    link = open_table(key)
    link.require_scorer()
    sent = _entry_request()
    return _summary(
        app_state().service.act(link, sent, lambda log: enter_text(log, sent.content)).link
    )


@blueprint.post("/<key>/interpret")
def understand(key: str) -> Response:
    """Say which entries a sentence means, or what to ask back. Nothing is recorded."""
    link, shape = open_table(key), 'Send JSON like {"text": "Bob shot the moon"}.'
    sent = json_body(shape, text=str)
    if not isinstance(sent.get("speaker"), str | None):
        raise Unreadable(f"The body's “speaker” must be a name, or null. {shape}")
    log = link.log
    entries = interpret(log, sent["text"], find_speaker(log, sent.get("speaker")), group_coin(link))
    return jsonify(entries=entries, words=describe(log.apply(enter_text(log, entries)).last_event))


def _summary(link: Link, status: int = 200, **extra: str) -> Response:
    body = summary_json(link.log.book, version=link.log.version, **extra)
    return Response(body, status, mimetype="application/json")


def _entry_request() -> Request:
    shape = 'Send JSON like {"id": "a1", "version": 12, "text": "Ben plays 4D"}.'
    data = json_body(shape, id=str, version=int, text=str)
    return Request(checked_id(data["id"]), data["version"], data["text"])
