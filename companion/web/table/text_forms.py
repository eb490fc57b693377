"""The form that takes entries in the record's grammar."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from companion.reports.games import reporter_of
from companion.reports.wording import changed_totals
from companion.scoring.basics.errors import Refusal
from companion.scoring.entries.common import Dealt, Void
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.decisions import enter, enter_text
from companion.scoring.notation.writer import say_entry
from companion.web.forms.fields import TextField
from companion.web.games import screens_of
from companion.web.taps.questions import GO_BACK, Answer, Question
from companion.web.taps.table_forms import TableContext, TableForm


class TextForm(TableForm):
    """Entries in the record's grammar. Most buttons send one, and no screen need list this form."""

    do = "text"

    text = TextField()

    @staticmethod
    def decide(context: TableContext, text: str) -> Action:
        with line_numbers_if_several(text):
            action = enter_text(context.log, text)
        return in_the_hand_meant(context, action)


@contextmanager
def line_numbers_if_several(text: str) -> Iterator[None]:
    """Take the line number off a refusal of text that has only one line."""
    try:
        yield
    except Refusal as refusal:
        refusal.line = refusal.line if "\n" in text.strip() else None
        raise


def in_the_hand_meant(context: TableContext, action: Action) -> Action:
    """Between hands, ask whether a lone claim or ruling is for the last hand or for this one."""
    log, table = context.log, context.log.table
    if not isinstance(action, Enter) or len(action.lines) != 1:
        return action
    entry = action.lines[0].entry
    if decided := screens_of(log.game).in_hand_meant(context, entry):
        return decided
    if table.open_hand or not entry.about_hand or entry.begins_hand or isinstance(entry, Void):
        return action
    in_this_hand = None
    with suppress(Refusal):
        in_this_hand = enter(log, Dealt(), entry)
    if in_this_hand is None:
        return action

    def detail(words: str, action: Action) -> str:
        changes = changed_totals(table, log.apply(action).table, reporter_of(log.book).gain)
        return f"{words}: {changes}" if changes else words

    buttons = [
        Answer(
            "this", f"Hand {table.current_number}", detail("The one being played", in_this_hand)
        ),
        Answer("last", f"Hand {table.current_number - 1}", detail("The one that is over", action)),
        GO_BACK,
    ]
    question = Question("in-hand", f"{say_entry(entry, table.names)}: in which hand?", buttons)
    return in_this_hand if context.answers.ask(question) == "this" else action
