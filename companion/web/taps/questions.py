"""Asking the players before a tap is recorded. Each answer resends the tap with one more field."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from companion.scoring.basics.errors import Refusal

RESULT_FORM = "result"

Answers = Mapping[str, Sequence[str]]
"""A tap's fields by name. The answers to any earlier questions are among them."""


class Question(Exception):
    """Raised while deciding on a tap that lacks an answer. It names the template that asks."""

    def __init__(self, template: str, **context: Any) -> None:
        super().__init__(template)
        self.template, self.context = template, context
        self.fill: Mapping[str, str] = {}
        """Values for the result form. If there are any, a script shows that form instead."""


class IncompleteResult(Refusal):
    """A sentence gave only part of a hand's result. That part is put into the result form."""

    def __init__(self, question: str, fill: Mapping[str, str]) -> None:
        super().__init__(question)
        self.fill = fill


class AnswerButton(NamedTuple):
    """One of the buttons under a question."""

    value: str
    label: str
    effect: str = ""
    possible: bool = True


def choose(
    answers: Answers, name: str, heading: str, lines: Sequence[str], buttons: Sequence[AnswerButton]
) -> str:
    """The value of the button that was pressed. Raises a Question if none has been yet."""
    for button in buttons:
        if button.possible and button.value in answers.get(name, ()):
            return button.value
    raise Question("taps/choice.html", name=name, heading=heading, lines=lines, answers=buttons)


def require_yes(
    answers: Answers, template: str = "taps/question.html", terms: str = "", **context: Any
) -> None:
    """Raise a Question unless the players have said yes. A yes to other `terms` does not count."""
    if not {"", terms} & {*answers.get("agreed", ())}:
        raise Question(template, terms=terms, **context)
