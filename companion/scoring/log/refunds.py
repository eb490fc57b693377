"""Refunds of real coins that were paid on a debt which a change has reduced or removed."""

from collections import Counter
from functools import reduce

from companion.scoring.entries.payments import Pays
from companion.scoring.log.book import Book

_Pairs = Counter[tuple[str, str]]


def with_refunds(before: Book, after: Book) -> Book:
    """The book `after`, with a refund added for each debt that the change leaves overpaid.

    Only direct payments from the debtor to the creditor count. The rest is left to settling up.
    """
    table = after.table
    if (
        not after.game.real_coins(table.options)
        or before.table.totals_and_debts(after.names).totals == table.totals
    ):
        return after
    owes, paid, refunds = _debts(after), _payments(after), []
    for (payer, payee), less in (_debts(before) - owes).items():
        handed = paid[payer, payee] - paid[payee, payer]
        if (coins := min(less, handed, handed - owes[payer, payee] + owes[payee, payer])) > 0:
            refunds.append(Pays(after.names.index(payee), after.names.index(payer), coins))
    return reduce(Book.enter, refunds, after)


def _debts(book: Book) -> _Pairs:
    """The coins that were due and not handed over, by the names of payer and payee."""
    debts: _Pairs = Counter()
    for charge in (charge for hand in book.table.hands for charge in hand.unpaid):
        debts[book.names[charge.payer], book.names[charge.payee]] += charge.coins
    return debts


def _payments(book: Book) -> _Pairs:
    """The coins that were paid, by the names of payer and payee."""
    paid: _Pairs = Counter()
    for entry in (step.line.entry for step in book.steps if not step.fault):
        if isinstance(entry, Pays) and not entry.is_forgiven:
            paid[book.names[entry.payer], book.names[entry.payee]] += entry.coins
    return paid
