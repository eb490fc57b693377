"""The fewest payments that clear a set of debts.

A group whose balances sum to zero can be cleared with one payment fewer than it has members, so
the fewest payments come from splitting the players into as many such groups as possible.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.scoring.basics.names import Player

EXACT_UP_TO = 16
"""With more non-zero balances than this, `fewest_payments` cannot be sure of the minimum."""


class Payment(NamedTuple):
    """Coins that one player hands to another."""

    payer: Player
    payee: Player
    coins: int


@lru_cache(maxsize=1024)
def fewest_payments(owed: tuple[int, ...]) -> tuple[Payment, ...]:
    """The payments that clear these balances. `owed[player]` is negative for someone who owes."""
    groups, rest = _opposite_pairs(owed)
    if len(rest) <= EXACT_UP_TO:
        for mask in _most_groups([owed[player] for player in rest]):
            groups.append([player for bit, player in enumerate(rest) if mask >> bit & 1])
    else:
        groups.append(rest)
    return tuple(sorted(payment for group in groups for payment in biggest_first(owed, group)))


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


def biggest_first(owed: Sequence[int], group: Sequence[Player]) -> Iterator[Payment]:
    """Clear a group by always matching its biggest debt with its biggest credit."""
    left = {player: owed[player] for player in group}
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        coins = min(-left[payer], left[payee])
        left[payer] += coins
        left[payee] -= coins
        yield Payment(payer, payee, coins)


def _opposite_pairs(owed: Sequence[int]) -> tuple[list[list[Player]], list[Player]]:
    """Pair off equal and opposite balances, which is always optimal. Also return the rest."""
    pairs, waiting = [], defaultdict[int, list[Player]](list)
    for player, balance in enumerate(owed):
        if waiting[-balance]:
            pairs.append([waiting[-balance].pop(0), player])
        elif balance:
            waiting[balance].append(player)
    return pairs, sorted(player for players in waiting.values() for player in players)


def _most_groups(balances: list[int]) -> tuple[int, ...]:
    """The split into the most groups that each sum to zero, as bit masks."""
    best: dict[int, tuple[int, ...]] = {0: ()}

    def split(mask: int, groups: list[int]) -> tuple[int, ...]:
        if mask not in best:
            inside = [group for group in groups if group & mask == group]
            found: tuple[int, ...] = (mask,)
            for group in inside:
                # With the pairs gone, a group has at least three members. That bounds the count.
                if len(found) >= 1 + (mask.bit_count() - group.bit_count()) // 3:
                    break
                if group & mask & -mask:
                    found = max(found, (group, *split(mask ^ group, inside)), key=len)
            best[mask] = found
        return best[mask]

    return split((1 << len(balances)) - 1, sorted(_zero_sums(balances), key=int.bit_count))


def _zero_sums(balances: list[int]) -> list[int]:
    """Every non-empty subset that sums to zero, as a bit mask."""
    sums = [0]
    for balance in balances:
        sums += [total + balance for total in sums]
    return [mask for mask, total in enumerate(sums) if mask and not total]
