"""Turning a submitted form into exactly one action."""

from itertools import islice

from flask import request, session

from companion.scoring.actions import Action, Record
from companion.scoring.corrections import Correction
from companion.scoring.decisions import questions, typed
from companion.scoring.errors import Refusal, Unreadable
from companion.scoring.history import event_words
from companion.scoring.log import Log
from companion.tables import Conflict, Decision, OpenTable, Outcome, Request
from companion.web.forms import OUT_OF_DATE, TapForm, validated
from companion.web.page import Question
from companion.web.services import services

_ENVELOPE = ("csrf_token", "tap", "version")


def record(table: OpenTable, decide: Decision) -> Outcome:
    form = validated(TapForm(request.form))
    version = form.version.data or 0
    content = repr([pair for pair in request.form.items(multi=True) if pair[0] not in _ENVELOPE])
    # With no script to make an id, the same form sent twice from one browser is one tap.
    tap_id = form.tap.data or repr((session.get("csrf_token"), version, content))

    def checked(log: Log) -> Action:
        if form.hand.data not in (None, log.table.current_number):
            raise Conflict
        action = decide(log)
        asked = list(questions(log, action)) if isinstance(action, Record) else []
        if asked and "agreed" not in request.form:
            raise Question("table/question.html", questions=asked)
        return action

    return services().tables.act(table, Request(tap_id, version, content), checked)


def typed_text(log: Log) -> Action:
    return typed(log, request.form.get("text", ""))


def unknown(log: Log) -> Action:
    raise Unreadable(OUT_OF_DATE)


def once_agreed(correction: Correction) -> Action:
    """A correction is always shown before it is saved."""
    if "agreed" not in request.form:
        raise Question("table/correction.html", correction=correction)
    return correction.action


def refusal_words(refusal: Refusal) -> str:
    several_lines = "\n" in request.form.get("text", "").strip()
    return f"Line {refusal.line}: {refusal}" if refusal.line and several_lines else str(refusal)


def conflict_words(log: Log) -> str:
    missed = log.version - request.form.get("version", 0, type=int)
    if missed <= 0:
        return f"Not recorded: that was for another hand. This is hand {log.table.current_number}."
    latest = [event_words(event) for event in islice(reversed(log.events), min(missed, 3))]
    return f"Not recorded: the table had moved on. {'… ' * (missed > 3)}{'. '.join(latest[::-1])}."
