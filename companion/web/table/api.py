"""The JSON API of tables."""

from flask import Blueprint, Response, jsonify, request

from companion.english.interpreter import find_speaker, interpret
from companion.files import read_book
from companion.reports.history import describe
from companion.scoring.basics.errors import Unreadable
from companion.scoring.log.decisions import enter_text
from companion.web.core.access import group_of, open_table, start_table
from companion.web.core.app_state import services
from companion.web.core.json_api import json_body, table_created, table_summary, write_request

blueprint = Blueprint("api", __name__, url_prefix="/api/tables")


@blueprint.post("")
def create() -> Response:
    """Make a table from the record in the body."""
    return table_created(start_table(read_book(request.get_data())))


@blueprint.get("/<key>")
def show(key: str) -> Response:
    """Answer with a table's summary."""
    return table_summary(open_table(key))


@blueprint.get("/<key>/record")
def record(key: str) -> Response:
    """Answer with a table's record, as text."""
    return Response(open_table(key).log.book.record(), mimetype="text/plain")


@blueprint.post("/<key>/entries")
def enter(key: str) -> Response:
    """Record entries, an undo or a redo, exactly once."""
    table = open_table(key)
    table.require_scorer()
    advice = 'Send JSON like {"id": "a1", "version": 12, "text": "Ben plays 4D"}.'
    body = json_body(advice, id=str, version=int, text=str)
    sent = write_request(body, body["text"])
    written = services().tables.act(table, sent, lambda now: enter_text(now.log, body["text"]))
    return table_summary(written.opened)


@blueprint.post("/<key>/interpret")
def understand(key: str) -> Response:
    """Answer with the entries that a sentence means, or with a question. Nothing is recorded."""
    table, advice = open_table(key), 'Send JSON like {"text": "Bob shot the moon"}.'
    sent = json_body(advice, text=str)
    if not isinstance(sent.get("speaker"), str | None):
        raise Unreadable(f"The body's “speaker” must be a name, or null. {advice}")
    log, group = table.log, group_of(table)
    coin = group.group.coin if group else None
    entries = interpret(log, sent["text"], find_speaker(log, sent.get("speaker")), coin)
    return jsonify(entries=entries, words=describe(log.apply(enter_text(log, entries)).last_event))
