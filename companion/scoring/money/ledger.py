"""The players' debts, and the list of payments that settles them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.money.settlement import EXACT_UP_TO, Payment, fewest_payments

# A settlement has under 200 lines. So among any 200 payments in a row, one was not on the list
# and caused a new list to be made, and the payments before it no longer matter.
HANDOVERS_KEPT = 200
FINE = "fine"


class Charge(NamedTuple):
    """Coins that the rules move from one player to another, and what for."""

    payer: Player
    payee: Player
    coins: int
    cause: str
    """`FINE`, or one of the game's own codes."""
    card: Card | None = None
    """The card that earned the coins, if a card did."""


def net(charges: Iterable[Charge], players: Iterable[Player]) -> dict[Player, int]:
    """What each player gains by these charges."""
    gains = dict.fromkeys(players, 0)
    for charge in charges:
        gains[charge.payer] -= charge.coins
        gains[charge.payee] += charge.coins
    return gains


def shift(
    balances: tuple[int, ...], removed: Mapping[Player, int], added: Mapping[Player, int]
) -> tuple[int, ...]:
    """The balances with the `removed` amounts subtracted and the `added` amounts added."""
    if removed == added:
        return balances
    return tuple(n - removed.get(p, 0) + added.get(p, 0) for p, n in enumerate(balances))


def after_paying(owed: Sequence[int], payments: Iterable[Payment]) -> tuple[int, ...]:
    """The balances after these payments."""
    balances = list(owed)
    for payer, payee, coins in payments:
        balances[payer] += coins
        balances[payee] -= coins
    return tuple(balances)


@dataclass(frozen=True)
class Settlement:
    """A list of payments that clears every debt."""

    lines: tuple[Payment, ...]
    paid: tuple[Payment, ...]
    """The lines that have been ticked off, in that order."""
    exact: bool
    """False if there were too many open balances to be sure that the list is the shortest."""

    @property
    def due(self) -> tuple[Payment, ...]:
        """The lines that are still to be paid."""
        return tuple(line for line in self.lines if line not in self.paid)


@dataclass(frozen=True, slots=True)
class Ledger:
    """What each player is owed."""

    owed: tuple[int, ...]
    """The balance of each player. It is negative for a player who owes."""
    handovers: tuple[Payment, ...] = ()
    """The payments made since the debts last changed in any other way."""

    def swap_debts(self, removed: Mapping[Player, int], added: Mapping[Player, int]) -> "Ledger":
        """The ledger with one hand's debts taken off and another's put on."""
        owed = shift(self.owed, removed, added)
        return self if owed == self.owed else Ledger(owed)

    def pay(self, payment: Payment) -> "Ledger":
        """The ledger after a payment."""
        handovers = (*self.handovers, payment)[-HANDOVERS_KEPT:]
        return Ledger(after_paying(self.owed, [payment]), handovers)

    def settlement(self) -> Settlement:
        """The payments that clear all debts. The list is stable while only its lines are paid."""
        paid_back = (Payment(payee, payer, coins) for payer, payee, coins in self.handovers)
        owed = after_paying(self.owed, paid_back)
        plan = _new_settlement(owed)
        for payment in self.handovers:
            owed = after_paying(owed, [payment])
            if payment in plan.due:
                plan = Settlement(plan.lines, (*plan.paid, payment), plan.exact)
            else:
                plan = _new_settlement(owed)
        return plan

    def settle_alone(self, player: Player) -> list[Payment]:
        """The fewest payments that clear one balance and leave the others to settle later."""
        left = abs(self.owed[player])
        side = 1 if self.owed[player] < 0 else -1
        room = {other: n * side for other, n in enumerate(self.owed) if n * side > 0}
        payments = []
        while left:
            enough = [other for other in room if room[other] >= left]
            other = min(enough, key=room.__getitem__) if enough else max(room, key=room.__getitem__)
            coins = min(left, room.pop(other))
            payer, payee = (player, other) if side == 1 else (other, player)
            payments.append(Payment(payer, payee, coins))
            left -= coins
        in_settlement = [line for line in self.settlement().due if player in line[:2]]
        return in_settlement if len(in_settlement) <= len(payments) else payments


def _new_settlement(owed: tuple[int, ...]) -> Settlement:
    return Settlement(fewest_payments(owed), (), exact=sum(map(bool, owed)) <= EXACT_UP_TO)
