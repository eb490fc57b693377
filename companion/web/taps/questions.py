"""Asking the table before a tap is recorded. Each answer repeats the tap with one more field."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from flask import request

from companion.reports import corrections as words
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.words import listed
from companion.scoring.log.actions import Action
from companion.scoring.log.corrections import Proposal


class Question(Exception):
    """Raised by a tap that cannot be recorded yet. It names the screen that asks."""

    def __init__(self, screen: str, **context: Any) -> None:
        super().__init__(screen)
        self.template = screen
        self.context = context
        self.fill: Mapping[str, str] = {}
        """Values for the result form, whose own Save may then take the question's place."""


class Answer(NamedTuple):
    """One of the buttons under a question."""

    value: str
    label: str
    effect: str = ""
    possible: bool = True


def ask(name: str, heading: str, lines: Sequence[str], answers: Sequence[Answer]) -> str:
    """The value of the answer that this tap carries. Without one, the table is asked."""
    for answer in answers:
        if answer.possible and answer.value in request.form.getlist(name):
            return answer.value
    raise Question("taps/choice.html", name=name, heading=heading, lines=lines, answers=answers)


def require_yes(screen: str, terms: str = "", **context: Any) -> None:
    """Show a screen that asks for a yes, unless this tap is that yes, and not to other `terms`."""
    if not {"", terms} & {*request.form.getlist("agreed")}:
        raise Question(screen, terms=terms, **context)


def once_agreed(proposal: Proposal, doubts: Sequence[str] = ()) -> Action:
    """A correction's action, once the table has made its choices and seen what it would do."""
    if proposal.rulings_in_doubt:
        proposal = replace(proposal, keep_rulings=_keeps_rulings(proposal))
    if proposal.ending:
        proposal = replace(proposal, keep_later=_keeps_later_hands(proposal))
    correction = proposal.correction()
    action = correction.action
    # If others' taps have since changed how much it replaces, the table has to see it again.
    terms = f"{action.hand} {action.stop - action.start} {len(action.lines)}"
    require_yes("table/correction.html", terms, correction=correction, doubts=doubts)
    return action


def _keeps_rulings(proposal: Proposal) -> bool:
    rulings = listed(words.rulings_in_doubt(proposal))
    try:
        _ = replace(proposal, keep_rulings=False).ending
        take_back = Answer("no", "Take it back", f"{rulings}: no longer")
    except Refusal as refusal:
        take_back = Answer("no", "Take it back", str(refusal).rstrip("."), possible=False)
    lines = [f"With this correction there is no longer a foul behind the ruling: {rulings}."]
    answers = [take_back, Answer("yes", "Keep it", f"{rulings}, all the same")]
    return ask("keep-rulings", "The foul is gone", lines, answers) == "yes"


def _keeps_later_hands(proposal: Proposal) -> bool:
    ending = proposal.ending
    assert ending
    hands = words.hand_numbers(ending.later)
    how = f"The match goes to {ending.target}" if ending.target else "No target is high enough"
    answers = [
        Answer("yes", f"Keep {hands}", how, possible=bool(ending.target)),
        Answer("no", f"Drop {hands}", "The match ends there. Undo brings everything back"),
    ]
    lines = words.ending_lines(proposal.before, ending)
    return ask("keep-later", "The match would have ended", lines, answers) == "yes"
