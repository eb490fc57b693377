"""The base classes of a table's forms, which the table's screens and each game extend."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.names import Player
from companion.scoring.entries.payments import Pays
from companion.scoring.groups.group import Group
from companion.scoring.log.conflicts import IncomingTap
from companion.scoring.log.decisions import table_at_hand
from companion.scoring.log.fold import Log
from companion.web.forms.base import FormData
from companion.web.forms.fields import OUT_OF_DATE
from companion.web.taps.payments import coins_meant
from companion.web.taps.questions import Answers
from companion.web.taps.tap import Tap, TapForm


@dataclass(frozen=True)
class TableContext:
    """Everything that a table form's `decide` may use, besides the form's own values."""

    log: Log
    """The version of the table to decide at. For a late tap, this may be an earlier version."""
    tap: Tap
    incoming: IncomingTap
    me: Player | None
    """The player whose phone sent the tap."""
    number_in_group: int | None
    load_group: Callable[[], Group | None]
    """Reads the table's group. That is too slow to do for every tap, and few taps need it."""
    answers: Answers

    def coins(self, amount: str) -> int:
        """The coins or points in an AmountField."""
        coin = self.log.now.header.coin if self.log.game.has(Pays) else None
        return coins_meant(self.answers, amount, coin)

    def on_trial(self, log: Log) -> "TableContext":
        """The context for finding out what the tap would do at some version, without asking."""
        return replace(self, log=log, answers=Answers(self.tap.answers, is_trial=True))


class TableForm(TapForm):
    """A control on a table's screen. Its `decide` takes a TableContext and returns an Action."""

    def __init__(
        self,
        log: Log,
        sent: FormData | None = None,
        id: str = "",
        hand_number: int = 0,
        **defaults: Any,
    ) -> None:
        self.log, self.names, self.hand_number = log, log.table.names, hand_number
        super().__init__(sent, id, defaults)


class HandForm(TableForm):
    """A claim or a ruling. It sends its hand's number as `about`, and `decide` gets `number`."""

    def __init__(
        self, log: Log, sent: FormData | None = None, id: str = "", about: int = 0, **defaults: Any
    ) -> None:
        number = sent.get("about", 0, type=int) if sent else about
        if not number:
            raise Unreadable(OUT_OF_DATE)
        super().__init__(log, sent, id, number, **defaults)

    def values(self) -> dict[str, Any]:
        return self.data | {"number": self.hand_number}


# The `among` functions of a PlayerField, which say who can be picked.


def everyone(log: Log, number: int = 0) -> tuple[Player, ...]:
    """Everyone who has sat at the table, clockwise."""
    return log.table.seating.ring


def seated(log: Log, number: int) -> tuple[Player, ...]:
    """The players who would be dealt into the next hand."""
    return log.table.seating.seated


def in_current_hand(log: Log, number: int) -> tuple[Player, ...]:
    """The players of the hand being played, or of the next hand if none has begun."""
    return log.table.current_hand().players


def in_chosen_hand(log: Log, number: int) -> tuple[Player, ...]:
    """The players of the hand that a HandForm is about."""
    return table_at_hand(log.table, number).latest_hand().players
