"""Checking that a copy holds nothing that could not have been entered, even in what was undone."""

import json
from collections.abc import Iterable, Mapping, Sequence

from companion.files import read_book
from companion.scoring.basics.errors import OverLimit, Unreadable
from companion.scoring.basics.limits import MAX_ENTRIES, MAX_NUMBER
from companion.scoring.basics.names import check_name
from companion.scoring.basics.words import listed
from companion.scoring.entries.payments import check_payment
from companion.scoring.groups.actions import NameGroup, Pay, ValueCoins
from companion.scoring.groups.decisions import MAX_TABLES, check_group_change, name_group
from companion.scoring.groups.group import Group
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.log.actions import ChangeSettings, Rename, UseGroupCoin
from companion.scoring.log.fold import Log
from companion.scoring.money.coin import Coin, read_coin
from companion.scoring.money.settlement import Payment
from companion.service.groups import events_in
from companion.service.tables import replay
from companion.storage.log_store import StoredAction

MAX_BALANCE = MAX_NUMBER * MAX_ENTRIES * MAX_TABLES
"""A group's log stores balances, which are sums of many amounts."""


def checked_table(rows: Sequence[StoredAction]) -> Log:
    """Replay a table's rows. Raises a Refusal or Unloadable if they are not valid."""
    _check_values(rows, MAX_NUMBER)
    log = replay(rows)
    for action in (event.action for event in log.events):
        if isinstance(action, Rename):
            check_name(action.name, ())
        elif isinstance(action, ChangeSettings | UseGroupCoin):
            _check_coin(action.coin)
    # Reading its record back shows that the game as it stands could have been typed.
    if read_book(log.book.record()).names != log.book.names:
        raise Unreadable("Its names are damaged.")
    return log


def check_group(rows: Sequence[StoredAction], cards: Mapping[int, Scorecard]) -> None:
    """Raise unless a group's rows are valid, and agree with the scorecards of its tables."""
    _check_values(rows, MAX_BALANCE)
    events = events_in(rows)
    group = Group(events[-1].version, events, cards)
    if not isinstance(events[0].action, NameGroup) or len(group.tables) < len(cards):
        raise Unreadable("Its group is damaged.")
    for _, _, action in events:
        match action:
            case NameGroup(name):
                name_group(name)
            case ValueCoins(coin):
                _check_coin(coin)
            case Pay(transfer):
                check_payment(Payment(0, 1, transfer.coins))  # Its two people may have been merged.
    for name in group.names:
        check_name(name, ())
    check_group_change(Group(1, events[:1], cards), group)
    # Format 2 changed a group's coin without its tables', so an older group may have two values.
    if len(coins := group.coins) > 1 and json.loads(rows[0].action)["format"] >= 3:
        raise Unreadable(
            f"Its coins are worth both {listed(coins)}. Give them one value in the group's"
            " settings, and back it up again."
        )


def _check_values(rows: Iterable[StoredAction], most: int) -> None:
    """Refuse any row with a number above `most`, or with text that could not have been typed."""

    def number(digits: str) -> int:
        if len(digits) > 20 or abs(int(digits)) > most:
            raise OverLimit(f"It has a number above {MAX_NUMBER:,}, so it is damaged.")
        return 0

    for row in rows:
        try:
            json.dumps(json.loads(row.action, parse_int=number), ensure_ascii=False).encode()
        except (UnicodeError, json.JSONDecodeError, RecursionError):
            raise Unreadable(f"Row {row.version} of a log in it is damaged.") from None


def _check_coin(coin: Coin | None) -> None:
    """Raise a Refusal unless the coin, as it is written, could be typed in."""
    if coin:
        read_coin(str(coin))
