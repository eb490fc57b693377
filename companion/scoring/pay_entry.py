"""The entry for coins that really change hands, in any game that is played for them."""

from dataclasses import dataclass, replace
from typing import Any

from companion.scoring.entry import Entry, require_positive
from companion.scoring.errors import Impossible
from companion.scoring.names import Player
from companion.scoring.settlement import Payment
from companion.scoring.table import Table
from companion.scoring.words import counted


@dataclass(frozen=True)
class Pays(Entry):
    kind = "pays"
    phrases = ("{player} pays {other} {amount}",)
    example = "Ben pays Ann 3"
    about_hand = False

    player: Player
    other: Player
    amount: int

    @property
    def payment(self) -> Payment:
        return Payment(self.player, self.other, self.amount)

    def question(self, table: Table[Any]) -> str | None:
        owes, name = max(-table.ledger.owed[self.player], 0), table.names[self.player]
        if self.amount <= owes:
            return None
        return (
            f"{name} owes {counted(owes, 'coin') if owes else 'nothing'}. Did {name} really hand"
            f" {table.names[self.other]} {counted(self.amount, 'coin')}?"
        )

    def apply(self, table: Table[Any]) -> Table[Any]:
        if self.player == self.other:
            raise Impossible("Nobody can pay themselves. Name the player who gets the coins.")
        require_positive(self.amount)
        return replace(table, ledger=table.ledger.after(self.payment))
