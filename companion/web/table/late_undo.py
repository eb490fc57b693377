"""The question about an undo that arrives after another phone has recorded more."""

from collections.abc import Sequence

from companion.reports.corrections import changes, describe_correction
from companion.reports.history import describe
from companion.scoring.log.actions import Action
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.fold import Event, Log
from companion.scoring.log.overruling import finished_by, without_event
from companion.web.taps.corrections import at_once_if_plain
from companion.web.taps.questions import DROP, ELSEWHERE, Answer, Answers, Dropped, Question


def take_back_late(log: Log, event: Event, answers: Answers, to_come: Sequence[int]) -> Action:
    """The correction that takes back an event, once chosen. Whatever followed the event stays.

    `to_come` has the numbers of the hands whose results the same phone is about to send.
    """
    number = finished_by(event)
    if number in to_come and not answers.any_given:
        raise Dropped  # The scorer has entered the hand again, and is asked about that instead.
    if (proposal := without_event(log.book, event)) is None:
        raise Dropped(
            f"The game has gone on, so Undo no longer reaches this: {describe(event)}."
            " Enter the change that you want instead."
        )
    correction = proposal.outline()
    effect = describe_correction(correction.action, correction.before, correction.after)
    notes = [f"You tapped Undo on this. {describe(event)}."]
    if number:
        text = f"Another phone has gone on. What about hand {number}?"
        if len(OldHand(log.book, number).steps) > len(event.entries):
            notes += [
                "Removing the hand does this:",
                *changes(correction.action, log.book, correction.after),
            ]
        buttons = [
            Answer(ELSEWHERE, f"Correct hand {number}", "It opens, to be put right"),
            Answer("remove", f"Remove hand {number}", effect),
            Answer(DROP, f"Keep hand {number}", "Nothing changes"),
        ]
    else:
        text = "Another phone has gone on. Take yours back?"
        buttons = [
            Answer("remove", "Take it back", effect),
            Answer(DROP, "Keep it", "Nothing changes"),
        ]
    if answers.ask(Question("late-undo", text, buttons, notes)) == ELSEWHERE:
        raise Dropped(leads_to=("hands.hand", {"number": number}))
    return at_once_if_plain(answers, proposal)
