"""With real coins, what must change hands at once when the totals change."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.scoring.money.settlement import Payment, fewest_payments


class TotalsAndDebts(NamedTuple):
    """Each player's total, and the part of it that has not been handed over."""

    totals: Sequence[int]
    owed: Sequence[int]

    @property
    def handed_over(self) -> list[int]:
        """The part of each total that has changed hands."""
        return [total - owed for total, owed in zip(self.totals, self.owed, strict=True)]


def handovers(before: TotalsAndDebts, after: TotalsAndDebts) -> tuple[Payment, ...]:
    """The payments to make at once for a change in totals, after allowing for debts.

    There are none if the totals are unchanged, as after a payment or a claim. There are none on a
    tab either, where everything stays owed.
    """
    if list(before.totals) == list(after.totals):
        return ()
    both = zip(before.handed_over, after.handed_over, strict=True)
    return fewest_payments(tuple(now - then for then, now in both))
