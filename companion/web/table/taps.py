"""Taps on a table: which forms a screen takes, and deciding what a tap does."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from flask import request

from companion.reports.history import describe
from companion.scoring.basics.errors import Refusal
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.conflicts import Clash, Duplicate, IncomingTap
from companion.scoring.log.fold import Log
from companion.service.opened import OpenedTable
from companion.web.core.app_state import services
from companion.web.core.headers import TapStatus
from companion.web.games import screens_of
from companion.web.table.current import draw, me
from companion.web.table.review import review
from companion.web.table.text_forms import TextForm
from companion.web.taps.handler import TapHandler
from companion.web.taps.outcomes import TapOutcome, already_recorded
from companion.web.taps.questions import Question
from companion.web.taps.table_forms import TableContext, TableForm
from companion.web.taps.tap import Tap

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
    )
    return decide(context)


def decide(context: TableContext) -> Action | TapOutcome:
    """The action to store for a tap, or the outcome if another phone's tap is in the way."""
    # After Record anyway, only what has happened since the tap was held can be in the way.
    anyway = context.tap.anyway
    incoming = IncomingTap(context.log, anyway) if anyway else context.incoming
    match incoming.find_conflict(partial(_action_if_possible, context)):
        case Duplicate(log):
            return already_recorded(describe(log.last_event), log.version)
        case Clash() as clash:
            why, version = _why_held(clash, context.log), context.log.version
            return TapOutcome(TapStatus.HELD, why, version, _if_anyway(context))
    action = _action(context)
    return review(context, action) if isinstance(action, Enter) else action


def _action(context: TableContext) -> Action:
    for picked in context.tap.players:
        picked.check(context.log)
    action: Action = context.tap.form.decide(context, **context.tap.values)
    return action


def _action_if_possible(context: TableContext, log: Log) -> Action | None:
    """What the tap would do at some version of the table, unless it is refused or needs asking."""
    with suppress(Refusal, Question):
        return _action(replace(context, log=log))
    return None


def _if_anyway(context: TableContext) -> str:
    """What Record anyway would do, in words. Empty if the rules would refuse it."""
    try:
        return describe(context.log.apply(_action(context)).last_event)
    except Question:
        return "shown to you first"
    except Refusal:
        return ""


def _why_held(clash: Clash, log: Log) -> str:
    if clash.hand:
        return f"That was for hand {clash.hand}, and this is hand {log.table.current_number}."
    if not clash.events:
        return "The game has changed since this phone last saw it."
    latest = ". ".join(describe(event) for event in clash.events[-2:])
    return f"Another phone got in first: {'… ' * (len(clash.events) > 2)}{latest}."


_handler = TapHandler(
    lambda: services().tables, _submitted_form, _decide_for_request, draw, _UNDONE
)
takes_taps = _handler.takes_taps
