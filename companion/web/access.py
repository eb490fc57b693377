"""Who may open what: keys, the tables that a browser has kept, and rate limits."""

from flask import request, session
from limits import RateLimitItem, parse
from werkzeug.exceptions import TooManyRequests

from companion.network import is_loopback
from companion.scoring.book import Book
from companion.scoring.names import Player
from companion.tables import NoSuchTable, OpenTable
from companion.web.services import services

NEW_TABLES = parse("300/hour")
WRONG_KEYS = parse("100/minute")
MOST_KEPT = 50  # A cookie holds 4 kB.


def open_table(key: str) -> OpenTable:
    client, limiter = _limited_client(), services().limiter
    # Someone guessing keys must not lock out the players who share their address.
    if client and not limiter.test(WRONG_KEYS, client) and key not in kept_tables():
        raise _slow_down(WRONG_KEYS, "wrong links")
    try:
        return services().tables.open(key)
    except NoSuchTable:
        if client:
            limiter.hit(WRONG_KEYS, client)
        raise


def start_table(book: Book) -> OpenTable:
    client = _limited_client()
    if client and not services().limiter.hit(NEW_TABLES, client):
        raise _slow_down(NEW_TABLES, "new tables")
    return services().tables.start(book)


def kept_tables() -> dict[str, Player | None]:
    """This browser's keys, oldest first, each with the player whose phone it is."""
    return dict(session.get("tables", ()))


def keep(key: str, me: Player | None) -> None:
    kept = kept_tables()
    kept.pop(key, None)
    _store([*kept.items(), (key, me)][-MOST_KEPT:])


def forget(key: str) -> None:
    _store([pair for pair in kept_tables().items() if pair[0] != key])


def _store(pairs: list[tuple[str, Player | None]]) -> None:
    if pairs != list(kept_tables().items()):
        session.permanent = True
        session["tables"] = [list(pair) for pair in pairs]


def _limited_client() -> str | None:
    """Behind a proxy everyone would look like loopback, so there nobody is exempt."""
    address = request.remote_addr or "unknown"
    return None if is_loopback(address) and not services().config.proxy else address


def _slow_down(limit: RateLimitItem, what: str) -> TooManyRequests:
    period = limit.GRANULARITY.name
    return TooManyRequests(
        f"Too many {what} from this address: the limit is {limit.amount} each {period}. Wait, and"
        " try again.",
        retry_after=limit.get_expiry(),
    )
