"""Comparing a copy with what is stored. They clash if each has something that the other lacks."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from companion.storage import members
from companion.storage.log_store import Head, LogStore, StoredAction, group_store, table_store
from companion.storage.transfer.copy_file import LogCopy
from companion.storage.transfer.merge import shared_length

COPY_MARK = "copy"
"""The `request` of the row that names a copy as such. That row does not count as a change."""


class Keep(StrEnum):
    """What to keep of a copy and a stored table or group that clash."""

    TOGETHER = "together"
    STORED = "stored"
    COPY = "copy"
    BOTH = "both"


class Match(NamedTuple):
    """The stored table or group that a copy is a copy of, and whether the file may change it."""

    head: Head | None
    may_change: bool = True


class Version(NamedTuple):
    """One side of a clash."""

    logs: LogCopy
    scorecards: Mapping[int, str]
    """The scorecard of each of a group's tables, by number. It may be out of date."""


class Clash(NamedTuple):
    """A stored table or group, and a copy that cannot simply be added to it."""

    is_group: bool
    stored: Version
    copy: Version
    choices: Sequence[Keep]


class _Logs(NamedTuple):
    """One stored log, beside the copy's version of it."""

    match: Match
    only_stored: Sequence[StoredAction]
    only_copy: Sequence[StoredAction]

    @classmethod
    def of(cls, match: Match, stored: Sequence[StoredAction], copy: LogCopy) -> "_Logs":
        shared = shared_length(stored, copy.log)
        return cls(match, stored[shared:], copy.log[shared:])


class Pairing:
    """A copy and its tables, each beside its match. Use it inside a transaction."""

    def __init__(
        self, store: LogStore, copy: LogCopy, match: Match, tables: Mapping[int, Match]
    ) -> None:
        self.match, self.tables, self._copy = match, tables, copy
        self._is_group = store is group_store
        self._log = log = store.log(match.head.id) if match.head else []
        self.is_marked = bool(log) and log[-1].request == COPY_MARK
        self._own = _Logs.of(match, log[:-1] if self.is_marked else log, copy)
        self._members = members.of_group(match.head.id) if match.head and self._is_group else []
        self._of_tables = {
            number: _Logs.of(each, table_store.log(each.head.id), copy.tables[number])
            for number, each in tables.items()
            if each.head
        }
        self._all = [self._own, *self._of_tables.values()]
        inside = {member.head.id for member in self._members}
        self._outside = {n: m.head for n, m in tables.items() if m.head and m.head.id not in inside}
        """The copy's tables that are stored here, but not in this group."""

    @property
    def has_clash(self) -> bool:
        """Whether the copy has something new that may not simply be added."""
        if not any(logs.only_copy for logs in self._all):
            return False
        has_own_news = (
            any(logs.only_stored for logs in self._all) or self._went_on_at_a_lost_table()
        )
        return has_own_news or not self._is_allowed()

    @property
    def outgrows_mark(self) -> bool:
        """Whether the stored one is a marked copy, to which rows cannot be added after its mark."""
        return self.is_marked and bool(self._own.only_copy) and not self.has_clash

    def reasons(self) -> list[str]:
        """Texts from which keys are derived if the copy is kept beside the stored one.

        Every later copy must find those keys again, so never reword or drop one of these.
        """
        rows = [ascii(logs.only_copy[0][:3]) for logs in self._all if logs.only_copy]
        elsewhere = (f"table {number} is in another group" for number in self._outside)
        return [*rows, "it has other links", *elsewhere]

    def clash(self, scorecards: Mapping[int, str]) -> Clash:
        """Both sides in full. `scorecards` are those of the copy's tables."""
        head = self.match.head
        assert head
        tables = {
            number: LogCopy(table.key, table.watch_key, table_store.log(table.id))
            for number, _, table in self._members
        }
        cards = {member.number: member.scorecard for member in self._members}
        stored = Version(LogCopy(head.key, head.watch_key, self._log, tables), cards)
        has_forked = any(logs.only_stored and logs.only_copy for logs in self._all)
        is_possible = {
            Keep.TOGETHER: self._is_allowed() and not (has_forked or self.is_marked),
            Keep.COPY: self._is_allowed() and self.match.may_change and not self._outside,
        }
        choices = [keep for keep in Keep if is_possible.get(keep, True)]
        return Clash(self._is_group, stored, Version(self._copy, scorecards), choices)

    def _is_allowed(self) -> bool:
        """Whether the file has the keys to all that it would change, and changes no other group."""
        moved = [*self._outside.values(), self.match.head] if self._own.only_copy else []
        has_keys = all(logs.match.may_change for logs in self._all if logs.only_copy)
        return has_keys and not any(head and head.group_id for head in moved)

    def _went_on_at_a_lost_table(self) -> bool:
        """Whether a table that the copy's group has lost was changed here after the two parted."""
        if not self._own.only_copy:
            return False
        parted_by = min(logs.only_copy[0].at for logs in self._all if logs.only_copy)
        lost = (member.head for member in self._members if member.number not in self._copy.tables)
        return any((head.at or 0) > parted_by for head in lost)
