"""The control that takes entries as text."""

from companion.scoring.basics.errors import Refusal
from companion.scoring.entries.common import Challenges, Dealt, Ruling
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.decisions import enter, enter_text
from companion.scoring.notation.writer import say_entry
from companion.web.forms.base import TapForm
from companion.web.forms.fields import TextField
from companion.web.taps.questions import Answer, ask


class TextForm(TapForm):
    """Entries in the record's grammar. Most buttons send one, to whichever screen they are on."""

    do = "text"

    text = TextField()

    def decide(self) -> Action:
        try:
            action = self.read()
        except Refusal as refusal:
            refusal.line = refusal.line if "\n" in self.text.text.strip() else None
            raise
        return self.in_the_hand_meant(action)

    def read(self) -> Action:
        """The action that the text itself gives."""
        return enter_text(self.log, self.text.text)

    def in_the_hand_meant(self, action: Action) -> Action:
        """Between hands, a lone ruling or challenge may be about the last hand or the next."""
        table = self.log.table
        entries = [line.entry for line in action.lines] if isinstance(action, Enter) else []
        is_lone = len(entries) == 1 and isinstance(entries[0], Ruling | Challenges)
        if table.open_hand or not (is_lone and table.can_play):
            return action
        number = table.current_number
        answers = [
            Answer("next", f"Hand {number}", "The hand being played"),
            Answer("last", f"Hand {number - 1}", "The one that is over"),
        ]
        lines = [f"{say_entry(entries[0], self.names)}: in which hand?"]
        is_next = ask("in-hand", "Which hand?", lines, answers) == "next"
        return enter(self.log, Dealt(), entries[0]) if is_next else action
