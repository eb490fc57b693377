"""The tables and groups that a browser has opened, which its cookie remembers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic
from zlib import crc32

from flask import Response, after_this_request, request, session

from companion.scoring.basics.names import Player
from companion.scoring.formats.rows import Unloadable
from companion.service.errors import NoSuchTable
from companion.service.logs import Logs
from companion.service.opened import OpenedT, OpenedTable
from companion.web.core.app_state import host, services
from companion.web.core.links import replaced_here

_OWN_VERSIONS = "own"

Owner = tuple[Player, int] | Player | None
"""Whose phone this is: a player's number with a checksum of the name. Old cookies lack the sum."""


@dataclass(frozen=True)
class KeyList(Generic[OpenedT]):
    """One of the cookie's two lists. It holds the newest keys, each with the phone's owner."""

    name: str
    most: int
    logs: Callable[[], Logs[OpenedT, Any]]

    def in_cookie(self) -> dict[str, Owner]:
        """The keys in the cookie, oldest first. Old cookies list groups with no owner."""
        items = session.get(self.name, ())
        return dict((item, None) if isinstance(item, str) else item for item in items)

    def keys(self) -> list[str]:
        """The keys that belong to this browser, oldest first."""
        return host().own_keys(self.logs().store, list(self.in_cookie()))

    def add(self, key: str, owner: Owner = None) -> None:
        """Put a key on the list as the newest."""
        self._save({k: o for k, o in self.in_cookie().items() if k != key} | {key: owner})

    def renew(self, key: str) -> None:
        """Make a key the newest. The phone's owner stays."""
        self.add(key, self.in_cookie().get(key))

    def follow_new_links(self) -> None:
        """Put in each key's place the key with which this browser has replaced it, if it has."""
        store, owners = self.logs().store, self.in_cookie()
        new = {key: replaced_here(store, key) for key in owners if not store.find(key)}
        self._save({new.get(key) or key: owner for key, owner in owners.items()})

    def forget(self, key: str) -> None:
        """Take a key off the list."""
        self._save({k: owner for k, owner in self.in_cookie().items() if k != key})

    def open_all(self) -> list[OpenedT]:
        """Open the list, newest first. Where it has both keys, the scoring key is used."""
        found: dict[int, OpenedT] = {}
        for key in reversed(self.keys()):
            try:
                opened = self.logs().open(key)
                if opened.can_write or opened.head.id not in found:
                    found[opened.head.id] = opened
            except NoSuchTable:
                if replaced_here(self.logs().store, key):
                    self.follow_new_links()
                    return self.open_all()
                self.forget(key)
            except Unloadable:
                continue
        return list(found.values())

    def _save(self, owners: Mapping[str, Owner]) -> None:
        if list(owners.items()) != list(self.in_cookie().items()):
            session.permanent = True
            session[self.name] = [list(pair) for pair in owners.items()][-self.most :]


# A cookie holds 4 kB.
my_tables = KeyList("tables", 50, lambda: services().tables)
my_groups = KeyList("groups", 12, lambda: services().groups)


def owner_at(table: OpenedTable) -> Player | None:
    """The player whose phone this is. The name counts first, as a correction may renumber them."""
    names, owner = table.log.table.names, my_tables.in_cookie().get(table.key)
    player, checksum = owner if isinstance(owner, tuple) else (owner, None)
    named = (other for other, name in enumerate(names) if _checksum(name) == checksum)
    return None if player is None else next(named, player if player < len(names) else None)


def remember_owner(table: OpenedTable, player: Player | None) -> None:
    """Put a table on this browser's list, with the player whose phone this is."""
    names = table.log.table.names
    my_tables.add(table.key, None if player is None else (player, _checksum(names[player])))


def usual_owner(numbers_by_name: Mapping[str, int]) -> int | None:
    """The number of the one among some people who last owned this phone at a table."""
    numbers = {_checksum(name): number for name, number in numbers_by_name.items()}
    owners = (o[1] for o in reversed(my_tables.in_cookie().values()) if isinstance(o, tuple))
    return next((numbers[checksum] for checksum in owners if checksum in numbers), None)


def remember_table(key: str, owner: tuple[Player, str] | None) -> None:
    """Put a table on the list. This player and name are its owner, unless it has one already."""
    my_tables.add(
        key, my_tables.in_cookie().get(key) or (owner and (owner[0], _checksum(owner[1])))
    )


def own_versions() -> list[int]:
    """The versions that this browser's latest taps made, at the request's table or group."""
    words = request.cookies.get(_OWN_VERSIONS, "").split(".")
    return [int(word) for word in words if word.isdecimal() and len(word) < 9]


def remember_own_version(version: int) -> None:
    """Add to `own_versions`. They have a cookie for each address, which lasts for one evening."""
    path = request.script_root + "/".join(request.path.split("/")[:3])
    versions = ".".join(map(str, [*own_versions(), version][-12:]))

    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            _OWN_VERSIONS, versions, 12 * 3600, None, path, httponly=True, samesite="Lax"
        )
        return response

    if host().has_other_phones:
        after_this_request(set_cookie)


def _checksum(name: str) -> int:
    return crc32(name.encode())
