"""The tables and groups that a browser has opened, which its cookie remembers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import attrgetter
from typing import TypeVar
from zlib import crc32

from flask import session

from companion.scoring.basics.names import Names, Player
from companion.scoring.formats.rows import Unloadable
from companion.service.keys import NoSuchTable
from companion.service.links import GroupLink, Keyed, Link
from companion.storage.log_store import group_store, table_store
from companion.web.core.app_state import app_state

MOST_GROUPS = 12
MOST_KEPT = 50  # A cookie holds 4 kB.

Owner = tuple[Player, int] | Player | None
"""Whose phone it is: a player's number and a checksum of the name, or in old cookies a number."""

K = TypeVar("K", bound=Keyed)


def kept_tables() -> dict[str, Owner]:
    """This browser's keys, oldest first, each with the player whose phone it is."""
    return dict(session.get("tables", ()))


def table_keys() -> list[str]:
    """The keys of the tables that are this browser's, oldest first. A phone alone has them all."""
    if not app_state().config.pocket:
        return list(kept_tables())
    heads = sorted(table_store.heads(), key=attrgetter("at"))
    return [head.key for head in heads if not head.group_id or head in heads[-2:]]


def scoring_key_for(link: Link) -> str:
    """The key for keeping score at a table if this browser has it, and otherwise the link's own."""
    head = table_store.find(link.key)
    return head.key if head and head.key in kept_tables() else link.key


def keep(key: str, me: Owner) -> None:
    """Remember a key in this browser as its newest, with the player whose phone it is."""
    kept = kept_tables()
    kept.pop(key, None)
    _store([*kept.items(), (key, me)][-MOST_KEPT:])


def keep_as_before(key: str, names: Mapping[Player, str]) -> None:
    """Remember a table, as the phone of whichever of its players it last was."""
    kept, players = kept_tables(), {_checksum(name): player for player, name in names.items()}
    earlier = (me[1] for me in reversed(kept.values()) if isinstance(me, tuple))
    keep(key, kept.get(key, next(((players[s], s) for s in earlier if s in players), None)))


def owner(names: Names, player: Player | None) -> Owner:
    """What to keep in order to know a player again."""
    return None if player is None else (player, _checksum(names[player]))


def find_owner(names: Names, kept: Owner) -> Player | None:
    """The player that was kept: by name, as a correction may renumber them, or else by number."""
    player, checksum = kept if isinstance(kept, tuple) else (kept, None)
    named = (other for other, name in enumerate(names) if _checksum(name) == checksum)
    return None if player is None else next(named, player if player < len(names) else None)


def forget(key: str) -> None:
    """Take a key off this browser's list."""
    _store([pair for pair in kept_tables().items() if pair[0] != key])


def group_keys() -> list[str]:
    """This browser's keys to groups, oldest first."""
    if app_state().config.pocket:
        return [head.key for head in sorted(group_store.heads(), key=attrgetter("at"))]
    return list(session.get("groups", ()))


def keep_group(key: str) -> None:
    """Remember a group's key in this browser as its newest."""
    if not app_state().config.pocket and group_keys()[-1:] != [key]:
        session.permanent = True
        session["groups"] = [*(other for other in group_keys() if other != key), key][-MOST_GROUPS:]


def forget_group(key: str) -> None:
    """Take a group's key off this browser's list."""
    session["groups"] = [other for other in session.get("groups", ()) if other != key]


def kept_links() -> list[Link]:
    """This browser's tables, newest first, and by the scoring link where it has both."""
    return _best(_opened(table_keys(), app_state().service.open, forget))


def kept_groups() -> list[GroupLink]:
    """This browser's groups, in the same way."""
    return _best(_opened(group_keys(), app_state().groups.open, forget_group))


def _opened(
    keys: Iterable[str], opener: Callable[[str], K], drop: Callable[[str], None]
) -> Iterator[K]:
    for key in reversed(list(keys)):
        try:
            yield opener(key)
        except NoSuchTable:
            drop(key)
        except Unloadable:
            continue


def _best(links: Iterable[K]) -> list[K]:
    found: dict[str, K] = {}
    for link in links:
        if link.can_write or link.watch_key not in found:
            found[link.watch_key] = link
    return list(found.values())


def _checksum(name: str) -> int:
    return crc32(name.encode())


def _store(pairs: list[tuple[str, Owner]]) -> None:
    if pairs != list(kept_tables().items()):
        session.permanent = True
        session["tables"] = [list(pair) for pair in pairs]
