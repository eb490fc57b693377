"""A hand that reaches the table only after another phone has finished the match."""

from collections.abc import Callable
from dataclasses import replace

from companion.reports.wording import state_of_play
from companion.scoring.entries.ending import MatchEnds
from companion.scoring.log.actions import Action, Correct, Enter, Scope
from companion.web.taps.questions import DROP, SAVE, Answer, Question
from companion.web.taps.table_forms import TableContext


def put_before_finish(
    context: TableContext, decide: Callable[[TableContext], Action]
) -> Correct | None:
    """Ask whether the hand counts, and give the correction that puts it in before the finish.

    Gives None if the tap is not a whole hand. `decide` gives the tap's action in some context.
    """
    book, number = context.log.book, context.log.table.current_number
    if not book.table.is_ended_early or context.incoming.hand != number:
        return None
    at = max(i for i, line in enumerate(book.lines_from(0)) if line.entry == MatchEnds())
    reopened = context.log.apply(Correct(Scope.ENTRY, None, at, at + 1, ()))
    action = decide(replace(context, log=reopened))
    played = reopened.apply(action).book
    if not isinstance(action, Enter) or played.table.current_number != number + 1:
        return None
    after = played.enter(MatchEnds())
    buttons = [
        Answer(SAVE, f"Count hand {number}", state_of_play(after.table)),
        Answer(DROP, "Leave it out", state_of_play(book.table)),
    ]
    text = f"The game was finished before hand {number} arrived. Does it count?"
    context.answers.ask(Question("late-hand", text, buttons))
    return Correct.between(book, after, Scope.INSERTED, number)
