"""The entries that settle a debt, in any game that is played for coins."""

from dataclasses import dataclass, replace
from typing import ClassVar

from companion.scoring.basics.errors import Impossible, OverLimit
from companion.scoring.basics.limits import MAX_NUMBER, NUMBER_TOO_BIG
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
    is_forgiven: ClassVar[bool] = False

    payer: Player
    payee: Player
    coins: int

    @property
    def payment(self) -> Payment:
        """The entry as a Payment, which is how the ledger holds it."""
        return Payment(self.payer, self.payee, self.coins)

    def needs_agreement(self, table: Table) -> bool:
        return self.coins > table.ledger.expected(self.payer, self.payee)

    def apply(self, table: Table) -> Table:
        check_payment(self.payment)
        return replace(table, ledger=table.ledger.pay(self.payment))


@dataclass(frozen=True)
class Forgives(Pays):
    """The payee lets the payer off. The debts change as for a payment, but no coins move."""

    kind = "forgives"
    phrases = ("{player} forgives {other} {amount}",)
    slots = Slots(player="payee", other="payer", amount="coins")
    example = "Ann forgives Ben 3"
    reserves_words = False
    is_forgiven = True


def payment_entry(payment: Payment, is_forgiven: bool) -> Pays:
    """The entry that pays a debt, or forgives it."""
    return (Forgives if is_forgiven else Pays)(*payment)


def check_payment(payment: Payment) -> None:
    """Raise a Refusal unless a payment is of a possible amount, and between two people."""
    if payment.payer == payment.payee:
        raise Impossible("Nobody can owe themselves. Name two people.", code="same-player")
    require_positive(payment.coins)
    if payment.coins > MAX_NUMBER:
        raise OverLimit(NUMBER_TOO_BIG)
