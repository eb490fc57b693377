"""A group's debts, added up over all its tables and payments."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice, takewhile
from zlib import crc32

from companion.scoring.basics.errors import Impossible, OverLimit
from companion.scoring.basics.limits import MAX_NUMBER, NUMBER_TOO_BIG
from companion.scoring.groups.actions import Pay, Transfer
from companion.scoring.groups.group import Group, GroupPayment
from companion.scoring.groups.roster import Person
from companion.scoring.money.ledger import HANDOVERS_KEPT, Ledger, Settlement, after_paying
from companion.scoring.money.settlement import Payment
from companion.scoring.table.entry import require_positive

LATEST_SHOWN = 3


class Debts:
    """Each person's balance in a group, and the payments that would settle all the balances."""

    def __init__(self, group: Group) -> None:
        self.group = group
        self._at_tables = [0] * len(group.names)
        for member in group.tables:
            for person, row in member.rows:
                self._at_tables[person] += row.owed
        moves = (move for paid in group.payments for move in (paid.payment, *paid.on_behalf))
        self.owed = after_paying(self._at_tables, moves)

    @cached_property
    def ledger(self) -> Ledger:
        """The balances after each person's is added to that of whoever settles for them."""
        basis, latest = self._basis, reversed(self.group.payments[-HANDOVERS_KEPT:])
        recent = [paid.payment for paid in takewhile(lambda paid: paid.basis == basis, latest)]
        handovers = tuple(p for p in recent[::-1] if p.payer != p.payee)
        return Ledger(self._with_dependants(self.owed), handovers)

    @cached_property
    def settlement(self) -> Settlement:
        """The fewest payments that clear the debts, including those that were just ticked off."""
        return self.ledger.settlement()

    def last_matching(self, payment: Payment) -> GroupPayment:
        """The group's latest payment with this payer, payee and amount."""
        return next(paid for paid in reversed(self.group.payments) if paid.payment == payment)

    @property
    def recent_other_payments(self) -> list[GroupPayment]:
        """The last few payments that are not ticked lines of the settlement, newest first."""
        ticked = {self.last_matching(payment).version for payment in self.settlement.paid}
        latest = (paid for paid in reversed(self.group.payments) if paid.version not in ticked)
        return list(islice(latest, LATEST_SHOWN))

    def payments_of(self, person: Person) -> list[tuple[GroupPayment, list[Payment]]]:
        """The payments that changed a person's balance, each with the transfers that changed it."""
        parts = ((paid, (paid.payment, *paid.on_behalf)) for paid in self.group.payments)
        found = (
            (paid, [move for move in moves if move[:2].count(person) == 1]) for paid, moves in parts
        )
        return [(paid, moves) for paid, moves in found if moves]

    def pay(self, payment: Payment) -> Pay:
        """The action for a payment. It also clears anyone whom the payer or payee settles for."""
        if payment.payer == payment.payee:
            raise Impossible("Nobody can pay themselves. Name who is paid.", code="same-player")
        require_positive(payment.coins)
        if payment.coins > MAX_NUMBER:
            raise OverLimit(NUMBER_TOO_BIG)
        owed = after_paying(self.owed, [payment])
        on_behalf = (
            Payment(person, by, -owed[person])
            if owed[person] < 0
            else Payment(by, person, owed[person])
            for person, by in self.group.settled_by.items()
            if by in payment[:2] and owed[person]
        )
        return Pay(self._transfer(payment), tuple(map(self._transfer, on_behalf)), self._basis)

    def owes(self, person: Person) -> int:
        """The most that someone can be expected to pay."""
        return max(-self.owed[person], -self.ledger.owed[person], 0)

    @property
    def _basis(self) -> int:
        """A checksum of the debts at the group's tables. See `Pay.basis`."""
        pooled = zip(self.group.names, self._with_dependants(self._at_tables), strict=True)
        return crc32(repr(sorted(pair for pair in pooled if pair[1])).encode())

    def _with_dependants(self, owed: Sequence[int]) -> tuple[int, ...]:
        moves = (Payment(by, person, owed[person]) for person, by in self.group.settled_by.items())
        return after_paying(owed, moves)

    def _transfer(self, payment: Payment) -> Transfer:
        names = self.group.names
        return Transfer(names[payment.payer], names[payment.payee], payment.coins)


def changed_balances(before: Group, after: Group) -> list[tuple[str, int, int]]:
    """The name, old balance and new balance of each person whose balance differs."""
    was, now = (dict(zip(g.names, Debts(g).owed, strict=True)) for g in (before, after))
    balances = ((name, was.get(name, 0), now.get(name, 0)) for name in was | now)
    return [balance for balance in balances if balance[1] != balance[2]]
