"""The base of claims and rulings, which say which hand they are about."""

from typing import Any

from companion.reports.games import reporter_of
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.names import Player
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.decisions import enter_in_hand, table_at_hand
from companion.scoring.log.fold import Log
from companion.scoring.table.entry import Entry
from companion.web.forms.base import FormData, TapForm
from companion.web.forms.fields import OUT_OF_DATE
from companion.web.taps.questions import once_agreed


class HandForm(TapForm):
    """A claim or a ruling about one hand: the next, the open one, or any that is over."""

    def __init__(
        self, log: Log, sent: FormData | None = None, id: str = "", about: int = 0, **defaults: Any
    ) -> None:
        """A form to draw is told its hand's number, and sends it back as `about`."""
        self.about = about or (sent.get("about", 0, type=int) if sent else 0)
        if not self.about:
            raise Unreadable(OUT_OF_DATE)
        self.hand = table_at_hand(log.table, self.about).latest_hand()
        super().__init__(log, sent, id, **defaults)

    def entry(self) -> Entry:
        """The entry that the validated form gives."""
        raise NotImplementedError

    def decide(self) -> Action:
        entry = self.entry()
        decided = enter_in_hand(self.log, self.about, entry)
        if isinstance(decided, Enter):
            return decided
        table, say = table_at_hand(self.log.table, self.about), reporter_of(self.log.book)
        doubts = [say.question(entry, table)] if entry.needs_agreement(table) else []
        return once_agreed(decided, doubts)


def in_chosen_hand(form: HandForm) -> tuple[Player, ...]:
    """The players of the hand that a form is about."""
    return form.hand.players
