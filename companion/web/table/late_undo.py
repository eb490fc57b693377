"""The question about an undo that arrives after another phone has recorded more."""

from collections.abc import Sequence
from contextlib import suppress

from companion.reports.corrections import describe_correction
from companion.reports.history import describe
from companion.scoring.basics.errors import Refusal
from companion.scoring.entries.common import Void
from companion.scoring.entries.payments import Pays
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.corrections import Proposal, correct_hand
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.fold import Event, Log
from companion.scoring.log.overruling import replace_payment, take_out_of_hand
from companion.web.taps.corrections import at_once_if_plain, outline
from companion.web.taps.questions import DROP, Answer, Answers, Dropped, Question


def take_back_late(log: Log, event: Event, answers: Answers, to_come: Sequence[int]) -> Action:
    """The correction that takes back an event, once chosen. Whatever followed the event stays.

    `to_come` has the numbers of the hands whose results the same phone is about to send.
    """
    was, then = event.before.book.table, event.after.book.table
    number = was.current_number if then.current_number > was.current_number else None
    if number in to_come and not answers.any_given:
        raise Dropped  # The scorer has entered the hand again, and is asked about that instead.
    if (proposal := _without(log, event, number)) is None:
        raise Dropped(f"Too much has changed since, so this was not undone: {describe(event)}.")
    correction = outline(proposal)
    effect = describe_correction(correction.action, correction.before, correction.after)
    notes = [
        f"You tapped Undo on this. {describe(event)}.",
        f"Since then: {describe(log.last_event)}.",
    ]
    if number:
        text = f"Another phone has gone on. What about hand {number}?"
        buttons = [
            Answer("edit", f"Correct hand {number}", "It opens, to be put right"),
            Answer("remove", f"Remove hand {number}", effect),
            Answer(DROP, f"Keep hand {number}", "Nothing changes"),
        ]
    else:
        text = "Another phone has gone on. Take yours back?"
        buttons = [
            Answer("remove", "Take it back", effect),
            Answer(DROP, "Keep it", "Nothing changes"),
        ]
    if answers.ask(Question("late-undo", text, buttons, notes)) == "edit":
        raise Dropped(opens_hand=number)
    return at_once_if_plain(answers, proposal)


def _without(log: Log, event: Event, finished: int | None) -> Proposal | None:
    """The correction that removes an event's entries, or the whole hand that they `finished`."""
    entries = [line.entry for line in event.action.lines] if isinstance(event.action, Enter) else []
    proposal = None
    with suppress(Refusal):
        if len(entries) == 1 and isinstance(entries[0], Pays):
            proposal = replace_payment(log.book, entries[0], None)
        elif entries and all(e.about_hand and not isinstance(e, Void) for e in entries):
            old = OldHand(log.book, len(event.after.book.table.hands))
            proposal = take_out_of_hand(old, entries)
            if finished:
                proposal = correct_hand(old, Draft(old.hand.dealer, ()))
        return proposal if proposal and outline(proposal) else None
    return None
