"""The entry for a payment, in any game that is played for coins."""

from dataclasses import dataclass, replace

from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Player
from companion.scoring.money.settlement import Payment
from companion.scoring.table.entry import Entry, Slots, require_positive
from companion.scoring.table.state import Table


@dataclass(frozen=True)
class Pays(Entry):
    """One player hands coins to another. Their debts change, but their totals do not."""

    kind = "pays"
    phrases = ("{player} pays {other} {amount}",)
    slots = Slots(player="payer", other="payee", amount="coins")
    example = "Ben pays Ann 3"
    about_hand = False

    payer: Player
    payee: Player
    coins: int

    @property
    def payment(self) -> Payment:
        """The entry as a Payment, which is how the ledger holds it."""
        return Payment(self.payer, self.payee, self.coins)

    def needs_agreement(self, table: Table) -> bool:
        return self.coins > -table.ledger.owed[self.payer]

    def apply(self, table: Table) -> Table:
        if self.payer == self.payee:
            raise Impossible(
                "Nobody can pay themselves. Name the player who gets the coins.", code="same-player"
            )
        require_positive(self.coins)
        return replace(table, ledger=table.ledger.pay(self.payment))
