"""A group's money as it would be kept on paper, by person. It uses none of the app's code."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

CLOCK = count()


@dataclass(eq=False)
class Person:
    name: str
    merged_into: "Person | None" = None
    named_at: int = field(default_factory=CLOCK.__next__)

    def rename(self, name):
        self.name, self.named_at = name, next(CLOCK)

    @property
    def now(self):
        return self.merged_into.now if self.merged_into else self


class Paid(NamedTuple):
    payer: object
    payee: object
    coins: int
    is_forgiven: bool
    taken_over: tuple = ()
    """The children's balances that went to a parent with this payment."""


class Sheet(NamedTuple):
    """One state of a table. Its hands and payments are by seat."""

    names: tuple
    people: tuple
    hands: tuple = ()
    payments: tuple = ()


@dataclass(eq=False)
class PlainTable:
    key: str
    done: list
    undone: list = field(default_factory=list)
    is_in_group: bool = True

    @property
    def sheet(self):
        return self.done[-1]

    def change(self, **parts):
        self.done.append(self.sheet._replace(**parts))
        self.undone.clear()


class PlainLedger:
    def __init__(self):
        self.tables, self.known = [], []
        self.payments = {}
        """The group's own payments, by version."""
        self.settlings = []

    @property
    def sheets(self):
        return [table.sheet for table in self.tables if table.is_in_group]

    @property
    def people(self):
        seated = [person for sheet in self.sheets for person in sheet.people]
        paying = [p for paid in (*self.payments.values(), *self.taken_over) for p in paid[:2]]
        return list(dict.fromkeys(person.now for person in seated + paying))

    def called(self, name):
        """Whoever has a name, even if they have no seat just now, or else someone new."""
        for person in (*self.people, *sorted(self.known, key=lambda person: -person.named_at)):
            if person.name == name and not person.merged_into:
                return person
        self.known.append(Person(name))
        return self.known[-1]

    @property
    def made(self):
        """The real payments, and the debts that were forgiven."""
        at_tables = [
            paid._replace(payer=sheet.people[paid.payer], payee=sheet.people[paid.payee])
            for sheet in self.sheets
            for paid in sheet.payments
        ]
        return [*at_tables, *self.payments.values()]

    @property
    def taken_over(self):
        return [move for paid in self.made for move in paid.taken_over]

    @property
    def won(self):
        won = Counter()
        for sheet in self.sheets:
            for hand in sheet.hands:
                for seat, cards in enumerate(hand):
                    won[sheet.people[seat].now] += -cards or sum(hand)
        return won

    @property
    def owed(self):
        owed = self.won
        for payer, payee, coins, *_ in self.made + self.taken_over:
            owed[payer.now] += coins
            owed[payee.now] -= coins
        return owed

    @property
    def parents(self):
        """Who settles for each child, while both of them are in the group."""
        people = self.people
        return {child: by for child, by in self.settlings if child in people and by in people}

    @property
    def family_owed(self):
        pooled = Counter()
        for person, coins in self.owed.items():
            pooled[self.parents.get(person, person)] += coins
        return {person: coins for person, coins in pooled.items() if coins}

    def with_family(self, paid):
        """A parent who pays or is paid by another family takes over the children's balances."""
        owed, parents = self.owed, self.parents
        if parents.get(paid.payer, paid.payer) == parents.get(paid.payee, paid.payee):
            return paid
        children = (child for child in parents if parents[child] in paid[:2] and owed[child])
        moves = tuple(Paid(child, parents[child], -owed[child], False) for child in children)
        return paid._replace(taken_over=moves)
