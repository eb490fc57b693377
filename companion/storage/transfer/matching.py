"""Recognising a copy's table or group here, after its links have been replaced on either side."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from companion.scoring.formats.rows import former_key
from companion.storage.log_store import Head, LogStore, StoredAction
from companion.storage.transfer.copy_file import GroupCopy, TableCopy

_ANY_KEY = "*"
_UNKNOWN_KEY = ""
"""Format 1 noted that links were replaced, but not what the key had been."""


class Twins:
    """Some stored tables, or groups, each of which can be the twin of one copy.

    A twin was started at the same time as the copy, and the two have a mark in common: a key that
    both have had, or the second row of their logs. The first row proves nothing, because a sheet's
    games are imported at one time and two of them can be identical.
    """

    def __init__(
        self, store: LogStore, heads: Iterable[Head], expected: Collection[str] = ()
    ) -> None:
        """Whatever once had one of the `expected` keys is kept for the copy with that key."""
        self._store, self._expected = store, expected
        self._unread: dict[float, list[Head]] = defaultdict(list)
        self._by_start_and_mark: dict[tuple[float, str], list[Head]] = defaultdict(list)
        self._claimed: set[int] = set()
        by_id = {head.id: head for head in heads}
        for owner_id, at in store.started_at().items() if by_id else ():
            if owner_id in by_id:
                self._unread[at].append(by_id[owner_id])

    def claim(self, copy: TableCopy | GroupCopy) -> Head | None:
        """The twin of a copy, if it has one. It will not be given for any other copy."""
        start, marks = copy.log[0].at, _marks(copy.key, copy.watch_key, copy.log)
        self._read_those_started_at(start)
        for mark in (*marks, _ANY_KEY if _UNKNOWN_KEY in marks else _UNKNOWN_KEY):
            for head in self._by_start_and_mark.get((start, mark), ()):
                if head.id not in self._claimed:
                    self._claimed.add(head.id)
                    return head
        return None

    def _read_those_started_at(self, start: float) -> None:
        for head in self._unread.pop(start, ()):
            marks = _marks(head.key, head.watch_key, self._store.log(head.id))
            for mark in [key for key in marks if key in self._expected] or [*marks, _ANY_KEY]:
                self._by_start_and_mark[start, mark].append(head)


def former_keys(log: Sequence[StoredAction]) -> list[str]:
    """The scoring keys that a table or a group has given up, newest first."""
    return [key for row in reversed(log) if (key := former_key(row.action)) is not None]


def _marks(key: str, watch_key: str, log: Sequence[StoredAction]) -> list[str]:
    """What a table or a group can be recognised by, surest first."""
    return [key, watch_key, *former_keys(log), *(f"{row.at} {row.action}" for row in log[1:2])]
