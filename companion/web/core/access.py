"""Who may open what: keys and rate limits."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from flask import current_app, request, session
from werkzeug.exceptions import TooManyRequests

from companion.network import is_loopback
from companion.scoring.basics.names import Player
from companion.scoring.groups.group import Group
from companion.scoring.groups.roster import Person
from companion.scoring.log.book import Book
from companion.scoring.money.coin import Coin
from companion.service.keys import NoSuchTable
from companion.service.links import GroupLink, Link
from companion.web.core.app_state import app_state
from companion.web.core.remembered import group_keys, kept_tables

NEW_TABLES = "300/hour"
WRONG_KEYS = "100/minute"

if TYPE_CHECKING:
    from limits import RateLimitItem

K = TypeVar("K")


def open_table(key: str) -> Link:
    """Open a table by either key, counting a wrong one against the client."""
    return _open(app_state().service.open, key)


def open_group(key: str) -> GroupLink:
    """Open a group by either key, counting a wrong one against the client."""
    return _open(app_state().groups.open, key)


def group_of(table: Link) -> GroupLink | None:
    """A table's group, by the best key that this browser has a right to."""
    return app_state().groups.of_table(table, group_keys())


def people_at(table: Link) -> tuple[Group, dict[Player, Person]] | None:
    """A table's group, and the person there behind each of its players."""
    link = group_of(table)
    member = link and table.member and link.group.member(table.member.number)
    return (link.group, {s.player: p for p, s in member.rows}) if link and member else None


def group_coin(table: Link) -> Coin | None:
    """What a coin is worth in a table's group."""
    return link.group.coin if (link := group_of(table)) else None


def _open(opener: Callable[[str], K], key: str) -> K:
    client = _limited_client()
    # Someone guessing keys must not lock out the players who share their address.
    is_shut_out = client and not app_state().limiter.test(_limit(WRONG_KEYS), client)
    if is_shut_out and key not in (*kept_tables(), *group_keys()):
        raise _slow_down(WRONG_KEYS, "wrong links")
    try:
        return opener(key)
    except NoSuchTable:
        if client:
            app_state().limiter.hit(_limit(WRONG_KEYS), client)
        raise


def start_table(book: Book, once: str = "") -> Link:
    """Store a new table, counting it against the client. The same `once` gives the same table."""
    count_new_table()
    return app_state().service.start(book, key_secret(once, book.record()))


def key_secret(once: str, content: str) -> bytes:
    """What makes a key the same when this browser sends the same form again."""
    secret = repr((current_app.secret_key, session.get("csrf_token"), once, content))
    return secret.encode() if once else b""


def count_new_table() -> None:
    """Refuse a client that has started too many tables."""
    client = _limited_client()
    if client and not app_state().limiter.hit(_limit(NEW_TABLES), client):
        raise _slow_down(NEW_TABLES, "new tables")


def _limited_client() -> str | None:
    """The address to count against, or None for loopback, unless that is only a proxy."""
    address = request.remote_addr or "unknown"
    return None if is_loopback(address) and not app_state().config.proxy else address


@cache
def _limit(rate: str) -> "RateLimitItem":
    from limits import parse

    return parse(rate)


def _slow_down(rate: str, what: str) -> TooManyRequests:
    limit = _limit(rate)
    period = limit.GRANULARITY.name
    return TooManyRequests(
        f"Too many {what} from this address: the limit is {limit.amount} each {period}. Wait, and"
        " try again.",
        retry_after=limit.get_expiry(),
    )
