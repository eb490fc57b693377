"""The players' debts, and the list of payments that settles them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from companion.scoring.basics.cards import Card
from companion.scoring.basics.chain import Chain
from companion.scoring.basics.names import Player
from companion.scoring.money.coin import Coin
from companion.scoring.money.settlement import EXACT_UP_TO, Payment, biggest_first, fewest_payments

MOST_SEARCHES = 200
"""After this many new lists with no hand between them, the next are made without a search."""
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


def net(charges: Iterable[Charge | Payment], players: Iterable[Player]) -> dict[Player, int]:
    """What each player gains by these charges or payments."""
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


class PaymentMade(NamedTuple):
    """A payment that was recorded, or a debt that was forgiven."""

    payment: Payment
    is_forgiven: bool
    version: int
    """The version of its table at which it was recorded."""
    at: float
    coin: Coin | None
    """What a coin was worth then, if it had a value. That is the money which changed hands."""


class ListedPayment(NamedTuple):
    """One line of a settlement."""

    payer: Player
    payee: Player
    coins: int
    """The amount when the list was made."""
    left: int
    """The part of that amount that has been neither paid nor forgiven."""

    @property
    def due(self) -> Payment:
        """The payment that would clear the line."""
        return Payment(self.payer, self.payee, self.left)


@dataclass(frozen=True)
class Settlement:
    """The list of payments that clears every debt. A line keeps its place when it is paid."""

    lines: tuple[ListedPayment, ...]
    was_fewest: bool
    """Whether the list was sure to be the shortest when it was made."""

    @classmethod
    def of(cls, payments: Sequence[Payment], is_searched: bool = True) -> Self:
        """A list of which nothing has been paid. `is_searched` if `fewest_payments` made it."""
        people = {player for payment in payments for player in payment[:2]}
        lines = tuple(ListedPayment(*payment, payment.coins) for payment in payments)
        return cls(lines, is_searched and len(people) <= EXACT_UP_TO)

    @property
    def due(self) -> tuple[Payment, ...]:
        """What is left of each line that is still to be paid."""
        return tuple(line.due for line in self.lines if line.left)

    @property
    def balances(self) -> dict[Player, int]:
        """The balances that the list clears, for the players who have a line still to pay."""
        due = self.due
        return net(due, (player for payment in due for player in payment[:2]))

    @property
    def is_fewest(self) -> bool:
        """Whether no shorter list exists. One may after a part payment."""
        if self.was_fewest and all(line.left in (0, line.coins) for line in self.lines):
            return True
        owed = tuple(self.balances.values())
        return len(owed) <= EXACT_UP_TO and len(fewest_payments(owed)) == len(self.due)

    @property
    def needs_warning(self) -> bool:
        """Whether to say that a shorter list may exist. A part payment alone is no reason to."""
        return not (self.was_fewest or self.is_fewest)

    def left(self, payer: Player, payee: Player) -> int | None:
        """What one player still has to pay another, or None if the list has no such line."""
        return next((line.left for line in self.lines if line[:2] == (payer, payee)), None)

    def after(self, payment: Payment) -> "Settlement | None":
        """The list after all or part of a line is paid. None if the payment is not on the list."""
        if payment.coins > (self.left(payment.payer, payment.payee) or 0):
            return None
        lines = (
            line._replace(left=line.left - payment.coins) if line[:2] == payment[:2] else line
            for line in self.lines
        )
        return Settlement(tuple(lines), self.was_fewest)


class _Listing(NamedTuple):
    """A settlement, and how many lists were made on the way to it."""

    plan: Settlement
    lists_made: int

    def after(self, payment: Payment, owed: tuple[int, ...]) -> "_Listing":
        """The listing after a payment, which leaves these balances."""
        if kept := self.plan.after(payment):
            return _Listing(kept, self.lists_made)
        if self.lists_made < MOST_SEARCHES:
            return _Listing(Settlement.of(fewest_payments(owed)), self.lists_made + 1)
        lines = sorted(biggest_first(owed, range(len(owed))))
        return _Listing(Settlement.of(lines, is_searched=False), self.lists_made + 1)


@dataclass(frozen=True)
class Ledger:
    """What each player at a table is owed."""

    owed: tuple[int, ...]
    """The balance of each player. It is negative for a player who owes."""
    handovers: Chain[Payment] = field(default_factory=Chain)
    """The payments since the last change that is known to have made a new list."""

    def swap_debts(self, removed: Mapping[Player, int], added: Mapping[Player, int]) -> "Ledger":
        """The ledger with one hand's debts taken off and another's put on."""
        owed = shift(self.owed, removed, added)
        return self if owed == self.owed else Ledger(owed)

    def pay(self, payment: Payment) -> "Ledger":
        """The ledger after a payment. The list is not worked out, since that can be slow."""
        owed = after_paying(self.owed, [payment])
        if not owed[payment.payer] <= 0 <= owed[payment.payee]:  # No list has such a payment.
            return Ledger(owed)
        after = Ledger(owed, self.handovers.push(payment))
        if "_listing" in vars(self):  # Go on from the list, as it has been worked out.
            vars(after)["_listing"] = self._listing.after(payment, owed)
        return after

    @property
    def settlement(self) -> Settlement:
        """The payments that clear all debts. The list stays while only its lines are paid."""
        return self._listing.plan

    @cached_property
    def _listing(self) -> _Listing:
        paid_back = (Payment(payee, payer, coins) for payer, payee, coins in self.handovers)
        owed = after_paying(self.owed, paid_back)
        listing = _Listing(Settlement.of(fewest_payments(owed)), 1)
        for payment in self.handovers:
            owed = after_paying(owed, [payment])
            listing = listing.after(payment, owed)
        return listing

    def expected(self, payer: Player, payee: Player) -> int:
        """The most that one player can be expected to pay another."""
        left = self.settlement.left(payer, payee)
        return max(-self.owed[payer], 0) if left is None else left
