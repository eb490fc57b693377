"""A group's one ledger: every payment, each balance, and the list that settles them all."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.entries.payments import check_payment
from companion.scoring.groups.actions import AddTable, PaidAtTable, Pay, Transfer
from companion.scoring.groups.format_2_list import format_2_list
from companion.scoring.groups.group import Group, MemberTable
from companion.scoring.groups.roster import Person
from companion.scoring.money.coin import Coin
from companion.scoring.money.ledger import PaymentMade, Settlement, after_paying
from companion.scoring.money.settlement import Payment, fewest_payments


class GroupPayment(NamedTuple):
    """A PaymentMade between two of a group's people, in the group or at one of its tables."""

    payment: Payment
    is_forgiven: bool
    version: int
    """The group's version when it was recorded, or 0 for a table's payment that it never noted."""
    at: float
    coin: Coin | None
    day: Day
    table: MemberTable | None = None
    """The table whose log has it. None if the group's own log has it."""
    original: PaymentMade | None = None
    """The payment as that table has it."""
    on_behalf: tuple[Payment, ...] = ()
    """As in `Pay`. No coins changed hands for these."""


class MoneyAtTable(NamedTuple):
    """A group's coin, and the lines of its settlement that are between a table's players."""

    coin: Coin | None
    due: Sequence[Payment]


class Debts:
    """Each person's balance in a group, and the payments that would settle all the balances."""

    def __init__(self, group: Group) -> None:
        self.group = group
        self._at_tables = [0] * len(group.names)
        for member in group.tables:
            for person, row in member.rows:
                self._at_tables[person] += row.owed
        self.owed = after_paying(self._at_tables, map(group.payment, group.transfers))
        """Each person's own balance."""
        self.with_family = self._with_dependants(self.owed)
        """The balances after each person's is added to that of whoever settles for them."""

    @cached_property
    def payments(self) -> list[GroupPayment]:
        """Every payment that stands, oldest first, but none between two who have been merged."""
        made = [*self._paid_at_tables(), *self._paid_in_group()]
        made.sort(key=lambda paid: (paid.day, paid.version, paid.at))
        return [paid for paid in made if paid.payment.payer != paid.payment.payee]

    @cached_property
    def settlement(self) -> Settlement:
        """The list that people were told, while only its lines are paid, or else a new one."""
        if self._kept_list:
            return self._kept_list
        told = format_2_list(self.group, self._with_dependants(self._at_tables), self.with_family)
        return Settlement.of(told or fewest_payments(self.with_family))

    @property
    def list_to_keep(self) -> tuple[Transfer, ...]:
        """The lines to store with the next payment. None are needed if they are stored."""
        return () if self._kept_list else tuple(map(self.group.transfer, self.settlement.due))

    def payments_of(self, person: Person) -> list[GroupPayment]:
        """The payments that changed a person's own balance."""
        return [
            paid
            for paid in self.payments
            if any(person in move[:2] for move in (paid.payment, *paid.on_behalf))
        ]

    def recorded_at(self, version: int) -> list[GroupPayment]:
        """The payments that stand of those that the group's event with this version recorded."""
        return [paid for paid in self.payments if paid.version == version]

    def at_table(self, number: int) -> MoneyAtTable | None:
        """The group's money as one of its tables sees it. None if it has no such table."""
        if (member := self.group.member(number)) is None:
            return None
        players = {person: row.player for person, row in member.rows}
        due = (line for line in self.settlement.due if {line.payer, line.payee} <= players.keys())
        return MoneyAtTable(
            self.group.coin, [Payment(players[a], players[b], n) for a, b, n in due]
        )

    def between_families(self, payment: Payment) -> Payment:
        """A payment as the settlement counts it: between those who settle for its two people."""
        (payer, payee, coins), by = payment, self.group.settled_by
        return Payment(by.get(payer, payer), by.get(payee, payee), coins)

    def expected(self, payer: Person, payee: Person) -> int:
        """The most that one person can be expected to pay another."""
        left = self.settlement.left(*self.between_families(Payment(payer, payee, 0))[:2])
        return max(-self.owed[payer], -self.with_family[payer], 0) if left is None else left

    def pay(self, payment: Payment, day: Day, is_forgiven: bool = False) -> Pay:
        """The action for a payment. It also clears anyone whom the payer or payee settles for."""
        check_payment(payment)
        moves = self.taken_over([payment])
        return Pay(self.group.transfer(payment), day, is_forgiven, moves, self.list_to_keep)

    def taken_over(self, payments: Sequence[Payment]) -> tuple[Transfer, ...]:
        """The moves that clear the children of any parent who pays, or is paid by, someone else."""
        owed, heads = after_paying(self.owed, payments), map(self.between_families, payments)
        outside = (p for p, head in zip(payments, heads, strict=True) if head.payer != head.payee)
        parents = {person for payment in outside for person in (payment.payer, payment.payee)}
        moves = (
            Payment(child, by, -owed[child]) if owed[child] < 0 else Payment(by, child, owed[child])
            for child, by in self.group.settled_by.items()
            if by in parents and owed[child]
        )
        return tuple(map(self.group.transfer, moves))

    def _paid_in_group(self) -> Iterator[GroupPayment]:
        for (version, at, _), pay in self.group.actions(Pay):
            payment, *on_behalf = map(self.group.payment, (pay.transfer, *pay.on_behalf))
            coin = self.group.coin_at(version)
            yield GroupPayment(
                payment, pay.is_forgiven, version, at, coin, pay.day, on_behalf=tuple(on_behalf)
            )

    def _paid_at_tables(self) -> Iterator[GroupPayment]:
        for member in (member for member in self.group.tables if member.scorecard.payments):
            last = {made.version: made for made in member.scorecard.payments}
            for made in member.scorecard.payments:
                noted, note = self.group.paid_at_tables.get(
                    (member.number, made.version), (0, None)
                )
                moves = note.on_behalf if note and made is last[made.version] else ()
                yield GroupPayment(
                    member.between_people(made.payment),
                    made.is_forgiven,
                    noted,
                    made.at,
                    made.coin or self.group.coin_at(noted or member.number),
                    member.day,
                    member,
                    made,
                    tuple(map(self.group.payment, moves)),
                )

    @cached_property
    def _kept_list(self) -> Settlement | None:
        """The last stored list after the payments since then, if it still clears the balances.

        A payment that was taken back still counts as having stored it, so unticking moves no line.
        """
        lists = (
            (version, action.new_list)
            for version, _, action in reversed(self.group.events)
            if isinstance(action, Pay | PaidAtTable | AddTable) and action.new_list
        )
        (stored_at, lines), number = next(lists, (0, ())), self.group.roster.number
        if not lines or any(number(person) is None for line in lines for person in line[:2]):
            return None
        listed = list(map(self.group.payment, lines))
        payers, payees = ({line[side] for line in listed} for side in (0, 1))
        if payers & payees or len({line[:2] for line in listed}) < len(listed):
            return None  # Two people on the list have been merged.
        plan: Settlement | None = Settlement.of(listed)
        later = (paid.payment for paid in self.payments if paid.version >= stored_at)
        for payment in map(self.between_families, later):
            plan = plan and (plan if payment.payer == payment.payee else plan.after(payment))
        balances = {person: coins for person, coins in enumerate(self.with_family) if coins}
        return plan if plan and plan.balances == balances else None

    def _with_dependants(self, owed: Sequence[int]) -> tuple[int, ...]:
        moves = (Payment(by, person, owed[person]) for person, by in self.group.settled_by.items())
        return after_paying(owed, moves)


@lru_cache(maxsize=16)
def debts_of(group: Group) -> Debts:
    """A group's debts. One request needs them several times, and they are worked out once."""
    return Debts(group)


def changed_balances(before: Group, after: Group) -> list[tuple[str, int, int]]:
    """The name, old balance and new balance of each person whose balance differs."""
    was, now = (dict(zip(g.roster.ids, debts_of(g).owed, strict=True)) for g in (before, after))
    balances = ((before.roster.name_of(i), was.get(i, 0), now.get(i, 0)) for i in was | now)
    return [balance for balance in balances if balance[1] != balance[2]]
