"""The forms that take text: entries in the record's grammar, and sentences in plain English."""

from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.datastructures import MultiDict

from companion.english.interpreter import LONGEST_SENTENCE, interpret, read_as_record
from companion.english.topics.scene import PartialResult, Unclear
from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.entries.common import Challenges, Dealt, Ruling
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.decisions import enter, enter_text
from companion.scoring.log.fold import Log
from companion.scoring.notation.writer import say_entry
from companion.scoring.table.hand import Hand
from companion.web.forms.base import FormData
from companion.web.forms.fields import TextField
from companion.web.games import screens_of
from companion.web.taps.questions import AnswerButton, IncompleteResult, Question, choose
from companion.web.taps.table_forms import TableContext, TableForm


class TextForm(TableForm):
    """Entries in the record's grammar. Most buttons send one, and no screen need list this form."""

    do = "text"

    text = TextField()

    @staticmethod
    def decide(context: TableContext, text: str) -> Action:
        with _line_numbers_if_several(text):
            action = enter_text(context.log, text)
        return _in_the_hand_meant(context, action)


class SentenceForm(TableForm):
    """Records the record's grammar at once, and any other sentence once it has been confirmed."""

    do = "say"

    text = TextField()
    understood = TextField()
    """The entries that the sentence was taken to mean, once the scorer has confirmed them."""

    @staticmethod
    def decide(context: TableContext, text: str, understood: str) -> Action:
        log = context.log
        with _line_numbers_if_several(text):
            try:
                action = enter_text(log, understood) if understood else read_as_record(log, text)
            except Refusal as refusal:
                raise refusal if understood else _ask_about(context, text, refusal) from None
        return _in_the_hand_meant(context, action)


@contextmanager
def _line_numbers_if_several(text: str) -> Iterator[None]:
    """Take the line number off a refusal of text that has only one line."""
    try:
        yield
    except Refusal as refusal:
        refusal.line = refusal.line if "\n" in text.strip() else None
        raise


def _in_the_hand_meant(context: TableContext, action: Action) -> Action:
    """Between hands, ask whether a lone ruling or challenge is for the last hand or the next."""
    table = context.log.table
    entries = [line.entry for line in action.lines] if isinstance(action, Enter) else []
    is_lone = len(entries) == 1 and isinstance(entries[0], Ruling | Challenges)
    if table.open_hand or not (is_lone and table.can_play):
        return action
    buttons = [
        AnswerButton("next", f"Hand {table.current_number}", "The hand being played"),
        AnswerButton("last", f"Hand {table.current_number - 1}", "The one that is over"),
    ]
    lines = [f"{say_entry(entries[0], table.names)}: in which hand?"]
    is_next = choose(context.answers, "in-hand", "Which hand?", lines, buttons) == "next"
    return enter(context.log, Dealt(), entries[0]) if is_next else action


def _ask_about(context: TableContext, text: str, as_record: Refusal) -> Question | Refusal:
    """What to raise for text that the record's grammar refused with `as_record`."""
    log, text = context.log, text.strip()
    if "\n" in text or (len(text) > LONGEST_SENTENCE and as_record.code != "unreadable"):
        return as_record
    group = context.load_group()
    try:
        entries = interpret(log, text, context.me, group.coin if group else None)
    except Unclear as unclear:
        if unclear.part and (fill := _result_values(log, log.table.current_hand(), unclear.part)):
            return IncompleteResult(str(unclear), fill)
        # A line that could be read, but cannot have happened, keeps its own reason and remedy.
        return unclear if isinstance(as_record, Unreadable) else as_record
    action = _in_the_hand_meant(context, enter_text(log, entries))
    event = log.apply(action).last_event
    question = Question("table/understood.html", entries=entries, event=event)
    question.fill = _values_for_same_result(log, action)
    return question


def _values_for_same_result(log: Log, action: Action) -> dict[str, str]:
    """The values with which the result form would record just this action. Empty if it cannot."""
    after, screens = log.apply(action).table, screens_of(log.game)
    if not isinstance(action, Enter) or after.current_number <= log.table.current_number:
        return {}
    fill = _result_values(log, after.latest_hand())
    try:
        result = screens.result_fields(MultiDict(fill)).read()
        entries = screens.result_entries(log.table.current_hand(), log.table.names, result)
    except Refusal:
        return {}
    return fill if entries == tuple(line.entry for line in action.lines) else {}


def _result_values(log: Log, start_from: Hand, part: PartialResult | None = None) -> dict[str, str]:
    """The result form's values for a hand. With `part`, only the values which that gives."""
    numbers, takers = part or ({}, {})
    said = {f"p{p}": n for p, n in numbers.items()} | dict(takers)
    sent: FormData = MultiDict({name: str(value) for name, value in said.items()})
    hand = log.table.current_hand()
    pad = screens_of(log.game).result_pad(hand, log.table.names, sent, start_from)
    values = pad.values if pad else {}
    return {name: value for name, value in values.items() if name in said or not part}
