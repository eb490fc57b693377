"""The entry with which players end a match before it reaches a limit, as at bedtime."""

from dataclasses import dataclass, replace

from companion.scoring.basics.errors import Impossible
from companion.scoring.entries.common import Void
from companion.scoring.table.entry import Entry
from companion.scoring.table.state import Table


@dataclass(frozen=True)
class MatchEnds(Entry):
    """Ends the match as it stands. All who have the best total win."""

    kind = "match-ends"
    phrases = ("match ends",)
    example = "match ends"
    about_hand = False
    reserves_words = False

    def apply(self, table: Table) -> Table:
        table.require_between_hands("ending the game")
        if not table.hands:
            raise Impossible("No hand has been scored yet. Enter one first.", code="no-hand")
        if table.is_ended_early:
            raise Impossible(
                "The game has been finished already. Start a new game.", code="match-over"
            )
        return replace(table, is_ended_early=True)


def entries_to_finish(table: Table) -> list[Entry]:
    """The entries that end a match now. A hand that has no result yet is left out."""
    return [Void(hand.number), MatchEnds()] if (hand := table.open_hand) else [MatchEnds()]
