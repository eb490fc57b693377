"""Coins that have not been handed over yet, and the list that settles them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.scoring.names import Player
from companion.scoring.settlement import Payment, fewest_payments, is_exact

# A list has under 30 lines and shrinks with each one paid, so a longer run of handovers holds one
# that was off the list and made a new one. What came before that no longer matters.
_HANDOVERS_KEPT = 64


class Charge(NamedTuple):
    """Coins that the rules move from one player to another, and what for."""

    payer: Player
    payee: Player
    coins: int
    why: str


def net(charges: Iterable[Charge], players: Iterable[Player]) -> dict[Player, int]:
    gains = dict.fromkeys(players, 0)
    for charge in charges:
        gains[charge.payer] -= charge.coins
        gains[charge.payee] += charge.coins
    return gains


def shifted(
    balances: tuple[int, ...], gone: Mapping[Player, int], come: Mapping[Player, int]
) -> tuple[int, ...]:
    if gone == come:
        return balances
    return tuple(n - gone.get(p, 0) + come.get(p, 0) for p, n in enumerate(balances))


@dataclass(frozen=True)
class Settlement:
    lines: tuple[Payment, ...]
    paid: tuple[Payment, ...]
    """The lines that have been ticked off, in that order."""
    exact: bool
    """False if there were too many open balances to be sure that the list is the shortest."""

    @property
    def due(self) -> tuple[Payment, ...]:
        return tuple(line for line in self.lines if line not in self.paid)


@dataclass(frozen=True, slots=True)
class Ledger:
    owed: tuple[int, ...]
    """By player; negative for someone who owes."""
    handovers: tuple[Payment, ...] = ()
    """The payments made since the debts last changed in any other way."""

    def with_newcomer(self) -> "Ledger":
        return Ledger((*self.owed, 0), self.handovers)

    def replacing(self, gone: Mapping[Player, int], come: Mapping[Player, int]) -> "Ledger":
        owed = shifted(self.owed, gone, come)
        return self if owed == self.owed else Ledger(owed)

    def after(self, payment: Payment) -> "Ledger":
        handovers = (*self.handovers, payment)[-_HANDOVERS_KEPT:]
        return Ledger(shifted(self.owed, {}, _effect(payment)), handovers)

    def settlement(self) -> Settlement:
        """The list stays as it was for as long as each handover matches one of its lines."""
        owed = self.owed
        for payment in self.handovers:
            owed = shifted(owed, _effect(payment), {})
        plan = _new_list(owed)
        for payment in self.handovers:
            owed = shifted(owed, {}, _effect(payment))
            if payment in plan.due:
                plan = Settlement(plan.lines, (*plan.paid, payment), plan.exact)
            else:
                plan = _new_list(owed)
        return plan

    def settling_alone(self, player: Player) -> list[Payment]:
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
        on_the_list = [line for line in self.settlement().due if player in line[:2]]
        return on_the_list if len(on_the_list) <= len(payments) else payments


def _effect(payment: Payment) -> dict[Player, int]:
    return {payment.payer: payment.coins, payment.payee: -payment.coins}


def _new_list(owed: tuple[int, ...]) -> Settlement:
    return Settlement(fewest_payments(owed), (), is_exact(owed))
