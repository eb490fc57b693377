"""Recognising a copy's table or group here, after its links have been replaced on either side."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.scoring.formats.rows import former_key
from companion.storage.copy_file import GroupCopy, TableCopy
from companion.storage.log_store import Head, LogStore, StoredAction

_ANY_KEY = "*"
_UNKNOWN_KEY = ""
"""Format 1 noted that links were replaced, but not what the key had been."""


class _Candidate(NamedTuple):
    head: Head
    first_action: str


class Twins:
    """Some stored tables, or groups, each of which can be the twin of one copy.

    A twin began with the same row as the copy, and the two have had a key in common. The first
    row is not enough: a sheet's games are imported at one time, and two of them can be identical.
    """

    def __init__(self, store: LogStore, heads: Iterable[Head]) -> None:
        self._store = store
        self._unread: dict[float, list[Head]] = defaultdict(list)
        self._by_start_and_key: dict[tuple[float, str], list[_Candidate]] = defaultdict(list)
        self._claimed: set[int] = set()
        by_id = {head.id: head for head in heads}
        for owner_id, at in store.started_at().items() if by_id else ():
            if owner_id in by_id:
                self._unread[at].append(by_id[owner_id])

    def claim(self, copy: TableCopy | GroupCopy) -> Head | None:
        """The twin of a copy, if it has one. It will not be given for any other copy."""
        first, keys = copy.log[0], _keys_held(copy.key, copy.watch_key, copy.log)
        self._read_those_started_at(first.at)
        for key in (*keys, _ANY_KEY if _UNKNOWN_KEY in keys else _UNKNOWN_KEY):
            for head, first_action in self._by_start_and_key.get((first.at, key), ()):
                if first_action == first.action and head.id not in self._claimed:
                    self._claimed.add(head.id)
                    return head
        return None

    def _read_those_started_at(self, at: float) -> None:
        for head in self._unread.pop(at, ()):
            log = self._store.log(head.id)
            for key in (*_keys_held(head.key, head.watch_key, log), _ANY_KEY) if log else ():
                self._by_start_and_key[at, key].append(_Candidate(head, log[0].action))


def former_keys(log: Sequence[StoredAction]) -> list[str]:
    """The scoring keys that a table or a group has given up, newest first."""
    return [key for row in reversed(log) if (key := former_key(row.action)) is not None]


def _keys_held(key: str, watch_key: str, log: Sequence[StoredAction]) -> list[str]:
    return [key, watch_key, *former_keys(log)]
