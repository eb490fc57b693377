"""The form that takes a sentence in plain English, and the questions about what it means."""

from werkzeug.datastructures import MultiDict

from companion.english.interpreter import LONGEST_SENTENCE, interpret, read_as_record
from companion.english.topics.scene import Choice, PartialResult, Unclear
from companion.reports.corrections import describe_correction
from companion.reports.history import describe
from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.groups.debts import debts_of
from companion.scoring.log.actions import Action, Enter, Undo
from companion.scoring.log.corrections import Proposal
from companion.scoring.log.decisions import enter_text
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.fold import Log
from companion.scoring.log.overruling import finished_by, put_in_hand
from companion.scoring.table.hand import Hand
from companion.web.forms.base import FormData
from companion.web.forms.fields import TextField
from companion.web.games import screens_of
from companion.web.table.clashes import with_its_hand
from companion.web.table.slips import enter_result
from companion.web.table.text_forms import in_the_hand_meant, line_numbers_if_several
from companion.web.taps.corrections import hand_rows, once_agreed
from companion.web.taps.questions import (
    BACK,
    ELSEWHERE,
    SAVE,
    Answer,
    Comparison,
    Dropped,
    Question,
)
from companion.web.taps.table_forms import TableContext, TableForm

_AGAINST_THE_CARDS = ("against-the-tricks", "wrong-cards-left")
_REWORD = Answer(BACK, "Change the words")


class SentenceForm(TableForm):
    """Takes a sentence. Unless it is in the record's grammar, `confirm_sentence` follows."""

    do = "say"

    text = TextField()

    @staticmethod
    def decide(context: TableContext, text: str) -> Action:
        with line_numbers_if_several(text):
            try:
                action = read_as_record(context.log, text)
            except Refusal as refusal:
                action = _interpreted(context, text.strip(), refusal)
        return in_the_hand_meant(context, action)


def confirm_sentence(context: TableContext, action: Action) -> None:
    """Ask whether a sentence was understood, unless another question has shown its meaning."""
    log = context.log
    if context.answers.used or _is_record(log, context.tap.values["text"]):
        return
    after = log.apply(action)
    buttons = [Answer(SAVE, *_outcome(log, action)), _REWORD]
    comparison, fill = None, {}
    if isinstance(action, Enter) and after.last_event.hand and finished_by(after.last_event):
        hand = after.table.latest_hand()
        comparison = Comparison([f"Hand {hand.number}"], hand_rows(hand.number, [after.book]))
        if fill := _result_values(log, hand) if len(action.lines) == 1 else {}:
            buttons.insert(1, Answer(ELSEWHERE, "Change the numbers"))
    question = Question("understood", "Is this right?", buttons, comparison=comparison)
    if context.answers.ask(question) == ELSEWHERE:
        raise Dropped(fill=fill)


def correction_for(log: Log, choice: Choice) -> Proposal:
    """The correction that a choice stands for."""
    assert choice.corrects
    old = OldHand(log.book, choice.corrects)
    return put_in_hand(screens_of(log.game).mender(old), old.read(choice.entries).entries)


def _is_record(log: Log, text: str) -> bool:
    try:
        read_as_record(log, text)
    except Refusal:
        return False
    return True


def _interpreted(context: TableContext, text: str, as_record: Refusal) -> Action:
    """The action for text that the record's grammar refused with `as_record`."""
    if as_record.code in _AGAINST_THE_CARDS and (hand := context.log.table.open_hand):
        entries = OldHand(context.log.book, hand.number).read(text).entries
        if all(entry.gives_result for entry in entries):
            return enter_result(context, entries)
    if "\n" in text or (len(text) > LONGEST_SENTENCE and as_record.code != "unreadable"):
        raise as_record
    log, group = context.log, context.load_group()
    in_group = debts_of(group).at_table(context.number_in_group or 0) if group else None
    try:
        return enter_text(log, interpret(log, text, context.me, in_group))
    except Unclear as unclear:
        # A line that could be read, but cannot have happened, keeps its own reason and remedy.
        if not (unclear.choices or isinstance(as_record, Unreadable | Unclear)):
            raise as_record from None
        choice = _chosen(context, unclear)
    if choice.corrects:
        return once_agreed(context.answers, correction_for(log, choice))
    return enter_text(log, choice.entries)


def _chosen(context: TableContext, unclear: Unclear) -> Choice:
    """Ask what a sentence means. A sure correction needs no question besides its preview."""
    log, choices = context.log, unclear.choices
    if len(choices) == 1 and choices[0].corrects and not unclear.left_over:
        return choices[0]
    is_beside_correction = any(choice.corrects for choice in choices)
    buttons = [_button(log, choice, is_beside_correction) for choice in choices]
    can_fill = log.table.can_play and "result" in screens_of(log.game).modes
    part = unclear.part or PartialResult({}, {})
    fill = _result_values(log, log.table.current_hand(), part) if can_fill else {}
    if can_fill and (fill or not choices):
        label = "Finish on the keypad" if fill else "Use the keypad"
        buttons.append(
            Answer(ELSEWHERE, label, f"For the result of hand {log.table.current_number}")
        )
    question = Question("meaning", str(unclear), [*buttons, _REWORD], marked=unclear.left_over)
    if (answer := context.answers.ask(question)) == ELSEWHERE:
        raise Dropped(fill=fill or {"from": "result"})
    return next(c for c, button in zip(choices, buttons, strict=False) if button.value == answer)


def _button(log: Log, choice: Choice, is_beside_correction: bool) -> Answer:
    value = " ".join(f"{choice.corrects or ''} {choice.entries}".split())
    if choice.corrects:
        correction = correction_for(log, choice).outline()
        effect = describe_correction(correction.action, log.book, correction.after)
        return Answer(value, choice.label or f"Correct hand {choice.corrects}", effect)
    action = enter_text(log, choice.entries)
    label, effect = _outcome(log, action, "Add" if is_beside_correction else "Save")
    return Answer(value, choice.label or label, effect)


def _outcome(log: Log, action: Action, verb: str = "Save") -> tuple[str, str]:
    """The label and the detail of a button that stores an action."""
    event = log.apply(action).last_event
    if event.hand and finished_by(event):
        return f"{verb} as hand {event.hand}", describe(event)
    return "Undo it" if isinstance(action, Undo) else "Save it", with_its_hand(event)


def _result_values(log: Log, start_from: Hand, part: PartialResult | None = None) -> dict[str, str]:
    """The result form's values for a hand. With `part`, only the values which that gives."""
    numbers, takers = part or ({}, {})
    said = {f"p{p}": n for p, n in numbers.items()} | dict(takers)
    sent: FormData = MultiDict({name: str(value) for name, value in said.items()})
    hand = log.table.current_hand()
    pad = screens_of(log.game).result_pad(hand, log.table.names, sent, start_from)
    values = pad.values if pad else {}
    return {name: value for name, value in values.items() if name in said or not part}
