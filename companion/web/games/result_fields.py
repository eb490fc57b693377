"""The base class of a game's fields for the result of a hand."""

from collections.abc import Mapping
from typing import Any

from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.limits import MAX_NAMES
from companion.scoring.basics.names import Names
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import Hand
from companion.web.forms.base import AppForm, FormData
from companion.web.forms.fields import WholeNumber

SentResult = Mapping[str, Any]
"""The data of the fields that were sent, by name. Player 0's number is `p0`, and blank is None."""


def taker_field() -> Any:
    """The field for the player who has one of the keypad's marks, such as J♦."""
    return WholeNumber("", range(MAX_NAMES), "Pick a player.", optional=True)


class ResultFields(AppForm):
    """Reads what the keypad sends. It needs no hand, so a late tap is still read only once."""

    def __init__(self, sent: FormData) -> None:
        self._numbers = [name for p in range(MAX_NAMES + 1) if (name := f"p{p}") in sent]
        super().__init__(sent)

    def more_fields(self) -> dict[str, Any]:
        return {name: self.number_field() for name in self._numbers}

    def number_field(self) -> Any:
        """The field for one player's number."""
        raise Unreadable("This game has no form for a result. Type it instead.")

    def read(self) -> SentResult:
        """Validate the fields, and return their data."""
        self.check()
        return {field.name: field.data for field in self if field.raw_data}

    @staticmethod
    def entries(hand: Hand, names: Names, result: SentResult) -> tuple[Entry, ...]:
        """The entries that give a hand this result."""
        raise Unreadable("This game has no form for a result. Type it instead.")
