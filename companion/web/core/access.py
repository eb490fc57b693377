"""Opening and starting tables and groups for the client of this request, within its limits."""

from flask import abort

from companion.scoring.log.book import Book
from companion.service.groups import group_key_secret
from companion.service.opened import OpenedGroup, OpenedTable
from companion.storage.keys import new_key
from companion.web.core.app_state import host, services
from companion.web.core.links import key_secret, successor
from companion.web.core.remembered import my_groups, my_tables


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


def founding_secret(table: OpenedTable) -> bytes:
    """This browser's part of the key of a group that it makes from a table."""
    return key_secret("new group", table.identity)


def remember_group_of(table: OpenedTable) -> OpenedGroup | None:
    """Put a table's group on this browser's list: to keep score, if this browser made the group."""
    own_key = new_key(group_key_secret(table, founding_secret(table)))
    if group := services().groups.of_table(table, [*my_groups.keys(), own_key]):
        my_groups.add(group.key)
    return group


def remove_table(table: OpenedTable, delete: bool) -> None:
    """Take a table out of its group, or delete it. In a group, only its scorers may."""
    table.require_scorer()
    if (group := group_of(table)) and not group.can_write:
        abort(403, "This game is in a group. Only the group's scoring link can take it out.")
    services().groups.remove_table(table, delete)


def replace_group_links(group: OpenedGroup) -> OpenedGroup:
    """Give a group and its tables new keys, and put those in this browser's lists."""
    replaced = services().groups.replace_links(group, successor)
    my_groups.follow_new_links()
    my_tables.follow_new_links()
    return replaced
