"""Taps on a table: which forms a screen takes, and deciding what a tap does."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from flask import request

from companion.reports.history import describe
from companion.scoring.basics.errors import Refusal
from companion.scoring.log.actions import Action, Enter, Undo
from companion.scoring.log.conflicts import Clash, Duplicate, IncomingTap
from companion.scoring.log.fold import Log
from companion.service.opened import OpenedTable
from companion.web.core.app_state import services
from companion.web.games import screens_of
from companion.web.table.clashes import CHANGED, settle_clash, with_its_hand
from companion.web.table.current import draw, me
from companion.web.table.late_hand import put_before_finish
from companion.web.table.late_undo import take_back_late
from companion.web.table.repeats import ask_if_repeated
from companion.web.table.review import review
from companion.web.table.sentences import SentenceForm, confirm_sentence
from companion.web.table.text_forms import TextForm
from companion.web.taps.handler import TapHandler
from companion.web.taps.outcomes import TapOutcome, already_recorded
from companion.web.taps.questions import Answers, Dropped, Question
from companion.web.taps.table_forms import TableContext, TableForm
from companion.web.taps.tap import Tap, TapFields

_UNDONE = "That had been saved, so it is undone. Redo puts it back."


def _submitted_form(table: OpenedTable, forms: Sequence[Any], do: str) -> TableForm | None:
    """Besides its own forms, every screen takes the game's forms and TextForm."""
    known = [*forms, *screens_of(table.log.game).forms, TextForm]
    return next((form(table.log, request.form) for form in known if form.do == do), None)


def _decide_for_request(table: OpenedTable, tap: Tap) -> Action | TapOutcome:
    group_id, groups = table.head.group_id, services().groups
    context = TableContext(
        table.log,
        tap,
        IncomingTap(table.log, tap.seen, tap.own, tap.playing),
        me(),
        number_in_group=table.head.number if group_id else None,
        load_group=lambda: groups.by_id(group_id).group if group_id else None,
        answers=Answers(tap.answers),
    )
    return decide(context)


def decide(context: TableContext) -> Action | TapOutcome:
    """The action to store for a tap, or the outcome if another phone has stored it already."""
    conflict = context.incoming.find_conflict(partial(_action_if_possible, context))
    if isinstance(conflict, Duplicate):
        return already_recorded(describe(conflict.log.last_event), conflict.log.version)
    action = (conflict and _resolve(context, conflict)) or _even_if_finished(context)
    if isinstance(action, Enter) and not conflict:
        action = ask_if_repeated(context, action) or action
    if isinstance(action, Enter):
        action = review(context, action)
    if context.tap.form is SentenceForm:
        confirm_sentence(context, action)
    if context.tap.answers or context.tap.asked:
        outcome = with_its_hand(context.log.apply(action).last_event)
        context.answers.confirm_if_changed(context.tap.asked, context.tap.pending, outcome)
    return action


def _resolve(context: TableContext, clash: Clash) -> Action | None:
    """The correction that the scorer chooses after a clash, or None to record the tap as it is."""
    log, meant = context.log, clash.meant and clash.meant.last_event
    if meant and isinstance(meant.action, Undo) and meant.subject:
        return take_back_late(log, meant.subject, context.answers, context.tap.then)
    if not meant or meant.subject:
        raise Dropped(CHANGED)
    now = _action_if_possible(context, log)
    return settle_clash(context, clash, log.apply(now).last_event if now else None)


def _even_if_finished(context: TableContext) -> Action:
    """The tap's action or, for a hand that is refused as the match was finished, a correction."""
    try:
        return _action(context)
    except Refusal as refusal:
        if refusal.code == "match-over" and (late := put_before_finish(context, _reviewed)):
            return late
        raise


def _reviewed(context: TableContext) -> Action:
    action = _action(context)
    return review(context, action) if isinstance(action, Enter) else action


def _action(context: TableContext) -> Action:
    for picked in context.tap.players:
        picked.check(context.log)
    action: Action = context.tap.form.decide(context, **context.tap.values)
    return action


def _action_if_possible(context: TableContext, log: Log) -> Action | None:
    """What the tap would do at some version of the table, unless it is refused or needs asking."""
    with suppress(Refusal, Question, Dropped):
        action = _action(context.on_trial(log))
        log.apply(action)
        return action
    return None


def _take_back_late(fields: TapFields, table: OpenedTable, version: int) -> Action:
    try:
        event = table.log.at(version).last_event
        return take_back_late(table.log, event, Answers(fields.answers), fields.hands_to_come)
    except Dropped as dropped:
        dropped.version = version
        raise


_handler = TapHandler(
    lambda: services().tables, _submitted_form, _decide_for_request, _take_back_late, draw, _UNDONE
)
takes_taps = _handler.takes_taps
