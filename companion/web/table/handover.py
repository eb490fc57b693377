"""The real coins that the play screen tells the players to hand over."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from companion.reports.history import handover
from companion.scoring.basics.names import Player
from companion.scoring.log.fold import Event, Log
from companion.scoring.money.settlement import handovers

LONGEST_WORDS = 56
EVENTS_SEARCHED = 100
"""More than any one hand has, so the search stays short however long the log is."""


class Handover(NamedTuple):
    """The coins for the latest change to the totals."""

    gains: Mapping[Player, int] = {}
    """The coins that each player gets. They are negative for a player who pays."""
    words: str = ""
    is_new: bool = False
    """Whether it was the last event that made the change."""


def coins_to_hand_over(log: Log) -> Handover:
    """The coins for the latest change to the totals, until a later hand begins."""
    event = _latest_change(log) if log.game.real_coins(log.table.options) else None
    if not (event and (words := handover(event))):
        return Handover()
    before, after = event.before.book.table, event.after.book.table
    payments = handovers(before.totals_and_debts(after.names), after.totals_and_debts(after.names))
    gains = Counter[Player]()
    for payer, payee, coins in payments:
        gains.update({payer: -coins, payee: coins})
    if len(words) > LONGEST_WORDS and gains.keys() <= {*log.table.seating.seated}:
        # Everyone concerned has a tile that says how much, so the words need not list them.
        payees = [log.table.names[player] for player, gain in gains.items() if gain > 0]
        words = f"Pay {payees[0]}" if len(payees) == 1 else "Hand over the coins shown"
    return Handover(gains, f"{words} now.", event is log.last_event)


def _latest_change(log: Log) -> Event | None:
    for event in islice(reversed(log.events), EVENTS_SEARCHED):
        before, after = event.before.book.table, event.after.book.table
        if after.deals < log.table.deals:
            break
        # Someone who joins adds a total of 0, which is no change.
        if after.totals != before.totals + (0,) * (len(after.totals) - len(before.totals)):
            return event
    return None
