"""The box that takes a sentence, and shows what it understood before anything is recorded."""

from collections.abc import Mapping

from werkzeug.datastructures import MultiDict

from companion.english.interpreter import LONGEST_SENTENCE, interpret, read_as_record
from companion.english.topics.scene import PartialResult, Unclear
from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.decisions import enter_text
from companion.scoring.table.hand import Hand
from companion.web.core.access import group_coin
from companion.web.forms.base import FormData
from companion.web.forms.fields import TextField
from companion.web.games import screens_of
from companion.web.table.board import RESULT_FORM
from companion.web.table.current import link, me
from companion.web.table.text_form import TextForm
from companion.web.taps.questions import Question


class PartOfResult(Refusal):
    """A sentence gave some of a result, which goes into its form."""

    def __init__(self, question: str, fill: Mapping[str, str]) -> None:
        super().__init__(question)
        self.fill = fill
        self.form: FormData = MultiDict({"from": RESULT_FORM, **fill})


class SentenceForm(TextForm):
    """A line of the record's grammar is recorded at once, and a sentence once it is confirmed."""

    do = "say"

    understood = TextField()
    """The entries that were shown, and confirmed."""

    def read(self) -> Action:
        if self.understood.text:
            return enter_text(self.log, self.understood.text)
        try:
            return read_as_record(self.log, self.text.text)
        except Refusal as refusal:
            raise self._question(refusal) from None

    def _question(self, as_a_line: Refusal) -> Question | Refusal:
        text = self.text.text.strip()
        if "\n" in text or (len(text) > LONGEST_SENTENCE and as_a_line.code != "unreadable"):
            return as_a_line
        try:
            entries = interpret(self.log, text, me(), group_coin(link()))
        except Unclear as unclear:
            if unclear.part and (fill := self._fill(self.log.table.current_hand(), unclear.part)):
                return PartOfResult(str(unclear), fill)
            # A line that was read but cannot have happened keeps its own reason, and its remedy.
            return unclear if isinstance(as_a_line, Unreadable) else as_a_line
        action = self.in_the_hand_meant(enter_text(self.log, entries))
        question = Question(
            "table/understood.html", entries=entries, event=self.log.apply(action).last_event
        )
        question.fill = self._whole_result(action)
        return question

    def _whole_result(self, action: Action) -> dict[str, str]:
        """The values with which the result form would do just this, if it can."""
        table = self.log.apply(action).table
        if not isinstance(action, Enter) or table.current_number <= self.log.table.current_number:
            return {}
        fill, screens = self._fill(table.latest_hand()), screens_of(self.log.game)
        try:
            entries = screens.read_result(
                self.log.table.current_hand(), self.names, MultiDict(fill)
            )
        except Refusal:
            return {}
        return fill if entries == tuple(line.entry for line in action.lines) else {}

    def _fill(self, start_from: Hand, part: PartialResult | None = None) -> dict[str, str]:
        """The form's values for a hand, or else just those for part of a result."""
        numbers, takers = part or ({}, {})
        said = {f"p{p}": n for p, n in numbers.items()} | dict(takers)
        sent: FormData = MultiDict({name: str(value) for name, value in said.items()})
        hand = self.log.table.current_hand()
        pad = screens_of(self.log.game).result_pad(hand, self.names, sent, start_from)
        values = pad.form.values() if pad else {}
        return {name: value for name, value in values.items() if name in said or not part}
