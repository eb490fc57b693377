"""Comparing a copy with what is stored. They clash if each has something that the other lacks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from companion.scoring.formats import stored_groups
from companion.scoring.formats.rows import Unloadable
from companion.scoring.groups.actions import RemoveTable
from companion.storage import members
from companion.storage.log_store import Head, LogStore, StoredAction, group_store, table_store
from companion.storage.transfer.copy_file import LogCopy
from companion.storage.transfer.merge import shared_length

MARK, FILLER = "import-mark", "import-filler"
"""How the `request` begins in the rows that an import adds after a copy's own.

A mark names a copy as such. Fillers keep a table's version from falling. Neither is a change.
"""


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


class LogPair(NamedTuple):
    """One stored log, beside the copy's version of it."""

    match: Match
    only_stored: Sequence[StoredAction]
    only_copy: Sequence[StoredAction]
    added_by_import: Sequence[StoredAction]
    """The mark and fillers at the end of the stored log, unless the copy has them too."""

    @classmethod
    def of(cls, store: LogStore, match: Match, copy: LogCopy) -> "LogPair":
        """Compare a copy's log with that of its match, if it has one."""
        stored = store.log(match.head.id) if match.head else []
        shared = shared_length(stored, copy.log)
        last = takewhile(_is_by_import, reversed(stored[shared:]))
        end = len(stored) - len(list(last))
        return cls(match, stored[shared:end], copy.log[shared:], stored[end:])


class Pairing:
    """A copy and its tables, each beside its match. Use it inside a transaction."""

    def __init__(
        self, store: LogStore, copy: LogCopy, match: Match, by_keys: Callable[[LogCopy], Match]
    ) -> None:
        """A group's tables are matched by their numbers, or else with `by_keys`.

        A file that may change the group may also change the tables that are found by number.
        """
        self.store, self.copy, self.match = store, copy, match
        self.own = LogPair.of(store, match, copy)
        self.members = (
            members.of_group(match.head.id) if match.head and store is group_store else []
        )
        by_number = {member.number: Match(member.head, match.may_change) for member in self.members}
        tables = {n: by_number.get(n) or by_keys(table) for n, table in copy.tables.items()}
        self.tables = {
            number: LogPair.of(table_store, each, copy.tables[number])
            for number, each in tables.items()
            if each.head
        }
        """The copy's tables that are stored here, by number."""
        self._all = [self.own, *self.tables.values()]
        inside = {member.head.id for member in self.members}
        self._outside = {n: m.head for n, m in tables.items() if m.head and m.head.id not in inside}
        """The copy's tables that are stored here, but not in this group."""

    @property
    def has_clash(self) -> bool:
        """Whether the copy has something new that may not simply be added."""
        has_news = any(logs.only_stored for logs in self._all) or self._went_on_at_a_lost_table()
        return any(self._new_rows()) and (has_news or not self._is_allowed())

    def reasons(self) -> list[str]:
        """Texts from which keys are derived if the copy is kept beside the stored one.

        Every later copy must find those keys again, so never reword or drop one of these.
        """
        elsewhere = (f"table {number} is in another group" for number in self._outside)
        return [*(ascii(row[:3]) for row in self._new_rows()), "it has other links", *elsewhere]

    def clash(self, scorecards: Mapping[int, str]) -> Clash:
        """Both sides in full. `scorecards` are those of the copy's tables."""
        head = self.match.head
        assert head
        tables = {
            number: LogCopy(table.key, table.watch_key, table_store.log(table.id))
            for number, _, table in self.members
        }
        log = self.store.log(head.id)
        cards = {member.number: member.scorecard for member in self.members}
        stored = Version(LogCopy(head.key, head.watch_key, log, tables), cards)
        has_forked = any(logs.only_stored and logs.only_copy for logs in self._all)
        is_possible = {
            Keep.TOGETHER: self._is_allowed() and not has_forked,
            Keep.COPY: self._is_allowed() and self.match.may_change and not self._outside,
        }
        choices = [keep for keep in Keep if is_possible.get(keep, True)]
        return Clash(self.store is group_store, stored, Version(self.copy, scorecards), choices)

    def _new_rows(self) -> Iterator[StoredAction]:
        """The first new row of each of the copy's logs, even of a table that was deleted here."""
        yield from (logs.only_copy[0] for logs in self._all if logs.only_copy)
        for number, version in _removals(self.own.only_stored):
            if version and number in self.copy.tables and number not in self.tables:
                yield from self.copy.tables[number].log[version : version + 1]

    def _is_allowed(self) -> bool:
        """Whether the file has the keys to all that it would change, and changes no other group."""
        moved = [*self._outside.values(), self.match.head] if self.own.only_copy else []
        has_keys = all(logs.match.may_change for logs in self._all if logs.only_copy)
        return has_keys and not any(head and head.group_id for head in moved)

    def _went_on_at_a_lost_table(self) -> bool:
        """Whether a table that has left the copy's group has rows here that it never had there.

        Its log is not in the file. So this goes by its last version there, and by the time.
        """
        if not (self.members and self.own.only_copy):
            return False
        versions = dict(_removals(self.own.only_copy))
        parted_by = min(row.at for row in self._new_rows())
        for number, _, head in (member for member in self.members if member.number in versions):
            last = next(row for row in reversed(table_store.log(head.id)) if not _is_by_import(row))
            if 0 < versions[number] < last.version or last.at > parted_by:
                return True
        return False


def _is_by_import(row: StoredAction) -> bool:
    return (row.request or "").startswith((MARK, FILLER))


def _removals(rows: Iterable[StoredAction]) -> Iterator[tuple[int, int]]:
    """The number and the last version of each table that some rows of a group's log remove."""
    for row in (row for row in rows if '"remove"' in row.action):
        with suppress(Unloadable):
            if isinstance(action := stored_groups.load(row.action, row.version), RemoveTable):
                yield action.number, action.table_version
