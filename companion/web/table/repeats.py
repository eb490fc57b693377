"""The question about a result that has the same numbers as one that another phone just saved."""

from companion.reports.games import reporter_of
from companion.scoring.entries.common import Dealt
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.corrections import correct_hand
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.table.entry import Result
from companion.web.taps.corrections import at_once_if_plain
from companion.web.taps.questions import DROP, Answer, Question
from companion.web.taps.table_forms import TableContext


def ask_if_repeated(context: TableContext, action: Enter) -> Action | None:
    """Ask whether a result is the last hand's over again. Returns None if it is a new hand's.

    If it is the same hand, the action removes what had been entered of it a second time.
    """
    log, last = context.log, context.log.table.last_finished
    if not (last and any(isinstance(line.entry, Result) for line in action.lines)):
        return None
    say, hand = reporter_of(log.book), log.book.replay(action.lines).table.latest_hand()
    if say.result(hand) != say.result(last) or not _is_from_another_phone(context):
        return None
    begun = OldHand(log.book, hand.number) if log.table.open_hand else None
    if begun and not {*begun.draft.without(Dealt).entries} <= {
        *OldHand(log.book, last.number).draft.entries
    }:
        return None  # This hand has cards that the last hand had not.
    is_doubled = begun and begun.draft.without(Dealt).entries
    buttons = [
        Answer(
            "same" if is_doubled else DROP,
            "It is the same hand",
            f"It counts once, as hand {last.number}",
        ),
        Answer("new", "It is a new hand", f"Add as hand {hand.number}"),
    ]
    text = f"Another phone saved these numbers as hand {last.number}."
    if context.answers.ask(Question("repeat", text, buttons, [f"{say.result(last)}."])) == "new":
        return None
    assert begun
    return at_once_if_plain(context.answers, correct_hand(begun, Draft(hand.dealer, ())))


def _is_from_another_phone(context: TableContext) -> bool:
    """Whether another phone entered the end of the last finished hand."""
    log, tap = context.log, context.tap
    while log.previous and log.previous.table.current_number >= context.log.table.current_number:
        log = log.previous
    is_own = tap.made_here is None or log.version in (*tap.made_here, *tap.own)
    return isinstance(log.last_event.action, Enter) and not is_own
