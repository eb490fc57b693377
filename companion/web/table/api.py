"""The JSON API of tables."""

from collections.abc import Sequence
from contextlib import suppress

from flask import Blueprint, Response, jsonify, make_response, request

from companion.english.interpreter import find_speaker, interpret
from companion.english.topics.scene import Choice, Unclear
from companion.files import read_book
from companion.reports.history import describe
from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.groups.debts import debts_of
from companion.scoring.log.decisions import enter_text
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.fold import Log
from companion.web.core.access import group_of, open_table, start_table
from companion.web.core.app_state import services
from companion.web.core.json_api import json_body, table_created, table_summary, write_request
from companion.web.table.sentences import correction_for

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
    in_group = debts_of(group.group).at_table(table.head.number) if group else None
    try:
        entries = interpret(log, sent["text"], find_speaker(log, sent.get("speaker")), in_group)
    except Unclear as unclear:
        choices = {"choices": found} if (found := _choices(log, unclear.choices)) else {}
        return make_response(jsonify(error=str(unclear), code=unclear.code, **choices), 422)
    return jsonify(_meaning(log, entries))


def _meaning(log: Log, entries: str) -> dict[str, str]:
    return {"entries": entries, "words": describe(log.apply(enter_text(log, entries)).last_event)}


def _choices(log: Log, choices: Sequence[Choice]) -> list[dict[str, str]]:
    """The choices that entries can carry out. If any is a correction, none adds a hand."""
    if not any(choice.corrects for choice in choices):
        return [_meaning(log, choice.entries) for choice in choices]
    found = []
    for choice in choices:
        # Entries can correct only the latest hand, by voiding it and entering it again.
        if choice.corrects and choice.corrects == len(log.table.hands):
            with suppress(Refusal):
                corrected = correction_for(log, choice).outline().after
                again = OldHand(corrected, choice.corrects)
                entries = f"void hand {choice.corrects}\n{again.write(again.draft)}"
                if log.apply(enter_text(log, entries)).table.totals == corrected.table.totals:
                    found.append(_meaning(log, entries))
    return found
