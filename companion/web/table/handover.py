"""The real coins that the play screen tells the players to hand over."""

from collections.abc import Iterator, Mapping
from itertools import islice, zip_longest
from typing import NamedTuple

from companion.reports.history import handover
from companion.reports.money import MoneyWords
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import listed
from companion.scoring.entries.common import Dealt, Fined
from companion.scoring.log.actions import Enter
from companion.scoring.log.fold import Event, Log
from companion.scoring.money.ledger import FINE, net
from companion.scoring.money.settlement import Payment

LONGEST_WORDS = 56
EVENTS_SEARCHED = 100
"""More than any one hand has, so the search stays short however long the log is."""


class Handover(NamedTuple):
    """The coins for the latest change to the totals. Each amount is negative for a payer."""

    gains: Mapping[Player, int] = {}
    fines: Mapping[Player, int] = {}
    """The coins for fines that came after a hand's result. They do not replace its `gains`."""
    words: str = ""
    """What to add to the news, if anything."""


def coins_to_hand_over(log: Log) -> Handover:
    """The coins for the latest change to the totals, until a later hand begins."""
    if not log.game.real_coins(log.table.options):
        return Handover()
    due: list[Payment] = []
    fines: list[Payment] = []
    for event in _changes(log):
        if not _is_late_fine(event):
            due = _still_due(event, log)
            break
        fines += _still_due(event, log)
    if not due:
        due, fines = fines, []
    gains = _gains(due)
    return Handover(gains, _gains(fines), _words(log, due + fines, gains))


def _changes(log: Log) -> Iterator[Event]:
    """The events that have changed the totals since the latest hand began, newest first."""
    for event in islice(reversed(log.events), EVENTS_SEARCHED):
        before, after = event.before.book.table, event.after.book.table
        if after.deals < log.table.deals:
            break
        # A total of 0 that comes or goes with a newcomer is no change.
        if any(then != now for then, now in zip_longest(before.totals, after.totals, fillvalue=0)):
            yield event


def _is_late_fine(event: Event) -> bool:
    """Whether an event changes only the fines of the latest hand, which already had its result."""
    before, after = event.before.book.table.hands, event.after.book.table.hands
    if not (before.last and after.last and before.last.finished and len(before) == len(after)):
        return False
    return {charge.cause for charge in {*before.last.charges} ^ {*after.last.charges}} == {FINE}


def _still_due(event: Event, log: Log) -> list[Payment]:
    """An event's payments, without those that have since been claimed and so are debts."""
    if not handover(event):
        return []
    before, after = event.before.book.table, event.after.book.table
    _, payments = after.handovers_since(before)
    then, now = (hand.unpaid if hand else () for hand in (after.hands.last, log.table.hands.last))
    claimed = {(debt.payer, debt.payee) for debt in now if debt not in then}
    return [line for line in payments if (line.payer, line.payee) not in claimed]


def _gains(payments: list[Payment]) -> dict[Player, int]:
    gains = net(payments, (player for payment in payments for player in payment[:2]))
    return {player: gain for player, gain in gains.items() if gain}


def _words(log: Log, payments: list[Payment], gains: Mapping[Player, int]) -> str:
    """The last event's payments or, later on, only those of players who have left the felt."""
    table, event = log.table, log.last_event
    if not (words := handover(event)):
        money, away = MoneyWords(table.names, log.book.header.coin), table.seating.away
        known = (line for line in payments if max(line.payer, line.payee) < len(table.names))
        said = [money.payment(line) for line in known if line.payer in away or line.payee in away]
        reminder = f"For hand {len(table.hands)}, if not done yet: {listed(said)}."
        return reminder if said and not table.open_hand else ""
    lines = event.action.lines if isinstance(event.action, Enter) else ()
    if lines and all(isinstance(line.entry, Fined | Dealt) for line in lines):
        return ""  # A fine's own notice says who pays.
    if len(words) > LONGEST_WORDS and gains.keys() <= {*table.seating.seated}:
        # Everyone concerned has a tile that says how much, so the words need not list them.
        payees = [table.names[player] for player, gain in gains.items() if gain > 0]
        words = f"Pay {payees[0]}" if len(payees) == 1 else "Hand over the coins shown"
    return f"{words} now."
