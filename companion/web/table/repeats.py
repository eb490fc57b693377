"""The question about a result that has the same numbers as one that another phone just saved."""

from collections.abc import Callable

from companion.reports.games import reporter_of
from companion.scoring.basics.errors import Refusal
from companion.scoring.log.actions import Action, Enter, Scope, Start
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.overruling import join_hands
from companion.scoring.table.entry import Result
from companion.scoring.table.state import Table
from companion.web.taps.corrections import at_once_if_plain, once_agreed
from companion.web.taps.questions import DROP, Answer, Question
from companion.web.taps.table_forms import TableContext


def ask_if_repeated(context: TableContext, action: Enter) -> Action | None:
    """Ask whether a result is the last hand's over again. Returns None if it is a new hand's.

    If it is the same hand, whatever this phone had begun to enter of it goes into the last hand.
    """
    log, last = context.log, context.log.table.last_finished
    # Most taps are single cards, which are spared a trial.
    if not (last and any(isinstance(line.entry, Result) for line in action.lines)):
        return None
    if not (event := log.apply(action).last_event).is_result:
        return None
    hand = event.after.book.table.latest_hand()
    if hand.counted != last.counted or not _is_from_another_phone(context, _last_result):
        return None
    joined = None
    if log.table.open_hand and not _is_from_another_phone(context, lambda table: table.deals):
        try:
            joined = join_hands(OldHand(log.book, last.number), OldHand(log.book, hand.number))
        except Refusal:
            return None  # This hand has cards that the last hand cannot have had.
    once = f"It counts once, as hand {last.number}"
    buttons = [
        Answer("same" if joined else DROP, "It is the same hand", once),
        Answer("new", "It is a new hand", f"Add as hand {hand.number}"),
    ]
    text = f"These numbers are saved already, as hand {last.number}."
    notes = [f"{reporter_of(log.book).result(last)}."]
    if context.answers.ask(Question("repeat", text, buttons, notes)) == "new":
        return None
    assert joined
    agree = at_once_if_plain if joined.scope is Scope.REMOVED else once_agreed
    return agree(context.answers, joined)


def _last_result(table: Table) -> object:
    return (hand := table.last_finished) and (hand.number, hand.counted)


def _is_from_another_phone(context: TableContext, read: Callable[[Table], object]) -> bool:
    """Whether another phone was the last to change what `read` finds at the table."""
    log, tap, now = context.log, context.tap, read(context.log.table)
    while log.previous and read(log.previous.table) == now:
        log = log.previous
    is_own = tap.made_here is None or log.version in (*tap.made_here, *tap.own)
    return not (is_own or isinstance(log.last_event.action, Start))
