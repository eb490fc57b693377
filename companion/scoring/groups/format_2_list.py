"""The settlement of a group that was halfway through ticking it off when format 2 was current."""

from collections.abc import Sequence
from itertools import takewhile
from zlib import crc32

from companion.scoring.groups.actions import Pay, PayWithChecksum
from companion.scoring.groups.group import Group
from companion.scoring.money.ledger import after_paying
from companion.scoring.money.settlement import Payment, fewest_payments

PAYMENTS_SEARCHED = 200
"""A list has fewer lines than this, so no earlier payment can have been a tick on it."""


def format_2_list(group: Group, at_tables: Sequence[int], owed: Sequence[int]) -> Sequence[Payment]:
    """The lines that format 2 would show as due, if the last payment is of that format.

    `at_tables` are the families' balances at the tables, and `owed` those after all payments.
    """
    paid = [pay for _, pay in group.actions(Pay)[-PAYMENTS_SEARCHED:]]
    if not (paid and isinstance(paid[-1], PayWithChecksum)):
        return ()
    debts = zip(group.roster.ids, at_tables, strict=True)
    now = crc32(repr(sorted((who.name, coins) for who, coins in debts if coins)).encode())
    alike = takewhile(lambda pay: getattr(pay, "checksum", None) == now, reversed(paid))
    ticks = [group.payment(pay.transfer) for pay in alike][::-1]
    owed = after_paying(owed, (Payment(payee, payer, coins) for payer, payee, coins in ticks))
    due = fewest_payments(owed)
    for tick in (tick for tick in ticks if tick.payer != tick.payee):
        owed = after_paying(owed, [tick])
        due = tuple(line for line in due if line != tick) if tick in due else fewest_payments(owed)
    return due
