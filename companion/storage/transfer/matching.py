"""Recognising a stored table or group in a backup or a copy, after its links were replaced."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from companion.scoring.formats.rows import former_key
from companion.storage.log_store import Head, LogStore, StoredAction
from companion.storage.transfer.copy_file import LogCopy

_ANY_KEY = "*"
_UNKNOWN_KEY = ""
"""Format 1 noted that links were replaced, but not what the key had been."""


class HistoryMatcher:
    """Finds, among some stored tables or groups, the one that shares its history with a copy.

    The two match if they were started at the same time and have a fingerprint in common. A
    fingerprint is a present or former key, or the second row of the log. The first row proves
    nothing, because a sheet's games are imported at one time and two of them can be identical.
    """

    def __init__(
        self, store: LogStore, candidates: Iterable[Head], reserved_keys: Collection[str] = ()
    ) -> None:
        """A candidate that once had one of the `reserved_keys` is matched only by that key."""
        self._store, self._reserved_keys = store, reserved_keys
        self._unindexed: dict[float, list[Head]] = defaultdict(list)
        self._by_start_and_fingerprint: dict[tuple[float, str], list[Head]] = defaultdict(list)
        self._claimed: set[int] = set()
        by_id = {head.id: head for head in candidates}
        for owner_id, at in store.started_at().items() if by_id else ():
            if owner_id in by_id:
                self._unindexed[at].append(by_id[owner_id])

    def claim(self, copy: LogCopy) -> Head | None:
        """The candidate that matches a copy, if any. No candidate is returned twice."""
        start, fingerprints = copy.log[0].at, _fingerprints(copy.key, copy.watch_key, copy.log)
        self._index_candidates(start)
        wildcard = _ANY_KEY if _UNKNOWN_KEY in fingerprints else _UNKNOWN_KEY
        for fingerprint in (*fingerprints, wildcard):
            for head in self._by_start_and_fingerprint.get((start, fingerprint), ()):
                if head.id not in self._claimed:
                    self._claimed.add(head.id)
                    return head
        return None

    def _index_candidates(self, start: float) -> None:
        """Read the logs of only those candidates that were started at this time."""
        for head in self._unindexed.pop(start, ()):
            fingerprints = _fingerprints(head.key, head.watch_key, self._store.log(head.id))
            reserved = [key for key in fingerprints if key in self._reserved_keys]
            for fingerprint in reserved or [*fingerprints, _ANY_KEY]:
                self._by_start_and_fingerprint[start, fingerprint].append(head)


def former_keys(log: Sequence[StoredAction]) -> list[str]:
    """The scoring keys that a table or a group had before its links were replaced, newest first."""
    return [key for row in reversed(log) if (key := former_key(row.action)) is not None]


def _fingerprints(key: str, watch_key: str, log: Sequence[StoredAction]) -> list[str]:
    """The values that identify a table or a group, the most reliable first."""
    return [key, watch_key, *former_keys(log), *(f"{row.at} {row.action}" for row in log[1:2])]
