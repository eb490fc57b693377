"""Opening and starting tables and groups for the client of this request, within its limits."""

from flask import current_app, session

from companion.scoring.log.book import Book
from companion.service.opened import OpenedGroup, OpenedTable
from companion.web.core.app_state import host, services
from companion.web.core.remembered import my_groups


def open_table(key: str) -> OpenedTable:
    """Open a table by either key. A wrong key counts towards the client's limit."""
    with host().limit_wrong_keys(key):
        return services().tables.open(key)


def open_group(key: str) -> OpenedGroup:
    """Open a group by either key. A wrong key counts towards the client's limit."""
    with host().limit_wrong_keys(key):
        return services().groups.open(key)


def group_of(table: OpenedTable) -> OpenedGroup | None:
    """Open a table's group, with its scoring key only if this browser has a right to that key."""
    return services().groups.of_table(table, my_groups.keys())


def start_table(book: Book, once: str = "") -> OpenedTable:
    """Store a new table. A form that is sent twice with the same `once` makes one table."""
    host().count_new_table()
    return services().tables.start(book, key_secret(once, book.record()))


def key_secret(once: str, content: str) -> bytes:
    """The secret to make a new key from. It is the same if this browser resends the same form."""
    secret = repr((current_app.secret_key, session.get("csrf_token"), once, content))
    return secret.encode() if once else b""
