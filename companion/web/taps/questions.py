"""The one way in which the app asks: a question, with a button for each outcome.

A tap that raises a Question is not recorded. It is sent again with the answer, and decided afresh.
An answer counts only for the very question that was shown, so a table that has changed in the
meantime brings a new question, and never another outcome.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from zlib import crc32

from companion.scoring.basics.names import Player

RESULT_FORM = "result"
ANSWER_FIELD = "answer-"
"""The start of the name of each field that holds an answer. The question's name follows."""
SAVE, DROP, BACK = "save", "drop", "back"
ELSEWHERE = "elsewhere"
"""The answer that drops the tap, and leads to a form in which the scorer can enter it anew."""


class Answer(NamedTuple):
    """One button. Its label and its detail say what pressing it does."""

    value: str
    label: str
    detail: str = ""


GO_BACK = Answer(BACK, "Go back", "Nothing is saved")


class Row(NamedTuple):
    """One player's figure in each column of a Comparison, with a note under each figure."""

    player: Player
    name: str
    figures: Sequence[str]
    notes: Sequence[str] = ()


class Comparison(NamedTuple):
    """Versions of one thing, to be shown side by side."""

    titles: Sequence[str]
    rows: Sequence[Row] = ()
    words: Sequence[Sequence[str]] = ()
    """For each column, the lines that describe that version."""


@dataclass(eq=False)
class Question(Exception):
    """One short sentence and its answers. It is raised if the tap does not have an answer yet."""

    name: str
    """Tells this question from the others that one tap may bring."""
    text: str
    answers: Sequence[Answer]
    notes: Sequence[str] = ()
    comparison: Comparison | None = None
    marked: Sequence[str] = ()
    """The words to mark in the scorer's sentence, if the tap is a sentence."""

    @property
    def field(self) -> str:
        """The name of the field in which the answer is sent."""
        return ANSWER_FIELD + self.name

    def sent_as(self, answer: Answer) -> str:
        """The value of an answer's button, with a checksum of what was shown for that answer.

        Saving nothing is safe whatever the details have become, so they do not count for it.
        """
        details = () if answer.value == DROP else (self.notes, self.comparison)
        shown = repr((self.text, answer, details))
        return f"{crc32(shown.encode(errors='replace')):x} {answer.value}"


@dataclass(eq=False)
class Dropped(Exception):
    """Ends a tap with nothing recorded."""

    words: str = ""
    """What to tell the scorer."""
    leads_to: tuple[str, Mapping[str, Any]] | None = None
    """The screen to show next: its endpoint, and the values for its address."""
    fill: Mapping[str, str] = field(default_factory=dict)
    """Values to put in the result form."""
    version: int | None = None
    """The version of an earlier tap of the same phone, which is to stay in the log."""


class Answers:
    """The answers that a tap has brought, for one attempt to decide on it."""

    def __init__(self, given: Mapping[str, str], is_trial: bool = False) -> None:
        """A trial finds out what a tap would do at some version, and shows nothing to anyone."""
        newest = next(reversed([*given]), "")
        # An answer that dropped the tap, and was overtaken by another question, is void.
        drops = (f" {DROP}", f" {ELSEWHERE}")
        self._given = {f: v for f, v in given.items() if f == newest or not v.endswith(drops)}
        self._is_trial = is_trial
        self.any_given = bool(given)
        self.used: set[str] = set()
        """The fields whose answers have counted."""

    def ask(self, question: Question) -> str:
        """The value of the answer. Raises the question if it has none, and Dropped for DROP."""
        given = self._given.get(question.field, "")
        for answer in question.answers:
            is_assumed = answer.value in (SAVE, given.partition(" ")[2]) and self._is_trial
            if is_assumed or given == question.sent_as(answer):
                self.used.add(question.field)
                if answer.value == DROP:
                    raise Dropped
                return answer.value
        raise question

    def confirm(
        self,
        name: str,
        lines: Sequence[str],
        label: str,
        detail: str = "",
        comparison: Comparison | None = None,
    ) -> None:
        """Ask whether to save at all. The first line is the question, and the rest are notes."""
        text, *notes = dict.fromkeys(lines)
        self.ask(Question(name, text, [Answer(SAVE, label, detail), GO_BACK], notes, comparison))

    def confirm_if_changed(self, was_asked: bool, is_pending: bool, outcome: str) -> None:
        """Ask whether to save, if a question that the scorer was shown no longer arises."""
        if is_pending:
            self._given.pop(f"{ANSWER_FIELD}changed", None)
        if is_pending or self._given.keys() - self.used or (was_asked and not self.used):
            self.confirm("changed", ["The game has changed. Save this now?"], "Save it", outcome)
