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
        """The group's own payments by version, each with the balances that a parent took over."""
        self.settlings = []

    @property
    def sheets(self):
        return [table.sheet for table in self.tables if table.is_in_group]

    @property
    def people(self):
        seated = [person for sheet in self.sheets for person in sheet.people]
        paying = [p for moves in self.payments.values() for move in moves for p in move[:2]]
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
        return at_tables + [moves[0] for moves in self.payments.values()]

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
        owed, taken_over = self.won, [m for moves in self.payments.values() for m in moves[1:]]
        for payer, payee, coins, _ in self.made + taken_over:
            owed[payer.now] += coins
            owed[payee.now] -= coins
        return owed

    @property
    def parents(self):
        """Who settles for each child. Only people who settle alone are made parents or children."""
        return dict(self.settlings)

    @property
    def family_owed(self):
        pooled = Counter()
        for person, coins in self.owed.items():
            pooled[self.parents.get(person, person)] += coins
        return {person: coins for person, coins in pooled.items() if coins}

    def pay(self, version, paid):
        """A parent who pays or is paid by another family takes over the children's balances."""
        self.payments[version] = [paid]
        if self.parents.get(paid.payer, paid.payer) != self.parents.get(paid.payee, paid.payee):
            owed = self.owed
            self.payments[version] += [
                Paid(child, parent, -owed[child], False)
                for child, parent in self.parents.items()
                if parent in paid[:2] and owed[child]
            ]
