"""What a key opens: a table or a group, to keep score or to watch."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from companion.scoring.groups.group import Group
from companion.scoring.log.fold import Log
from companion.service.keys import WatchOnly
from companion.storage.log_store import Head


@dataclass(frozen=True)
class Keyed:
    """Something stored, as one of its two keys opens it."""

    key: str
    """The key that it was opened with, so a watcher's link never shows the scoring key."""
    watch_key: str

    @property
    def can_write(self) -> bool:
        """Whether this is the link for keeping score."""
        return self.key != self.watch_key

    def require_scorer(self) -> None:
        """Refuse the link for watching."""
        if not self.can_write:
            raise WatchOnly


class Membership(NamedTuple):
    """A table's place in a group."""

    group_id: int
    number: int
    at: float
    """When the group last changed."""


@dataclass(frozen=True)
class Link(Keyed):
    """A stored table."""

    table_id: int
    log: Log
    member: Membership | None = None

    @property
    def head(self) -> Head:
        """The table as it was stored when this link was opened. A write checks that it still is."""
        last = self.log.version, self.log.last_event.at
        return Head(self.table_id, self.key, self.watch_key, *last)


@dataclass(frozen=True)
class GroupLink(Keyed):
    """A stored group."""

    head: Head
    group: Group
    tables: Mapping[int, Head]
    """By number."""

    def table_key(self, number: int) -> str:
        """The key to one of its tables, of the same kind as this one."""
        head = self.tables[number]
        return head.key if self.can_write else head.watch_key


class Unopened(NamedTuple):
    """A stored table or group that cannot be opened, and why."""

    key: str
    failure: Exception


K = TypeVar("K", bound=Keyed)


def opened(attempts: Iterable[K | Unopened]) -> tuple[list[K], list[Unopened]]:
    """Those that could be opened, and those that could not."""
    found = list(attempts)
    failures = [each for each in found if isinstance(each, Unopened)]
    return [each for each in found if not isinstance(each, Unopened)], failures
