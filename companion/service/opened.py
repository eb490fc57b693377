"""A stored table or group, as one of its two keys opens it. These values never change."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from companion.scoring.groups.group import Group
from companion.scoring.log.fold import Log
from companion.service.errors import WatchOnly
from companion.storage.log_store import Head


@dataclass(frozen=True)
class Opened:
    """What an opened table and an opened group have in common."""

    key: str
    """The key that was used. Links are built from this one, so a watcher never sees the other."""
    head: Head

    @property
    def watch_key(self) -> str:
        """The key for watching."""
        return self.head.watch_key

    @property
    def can_write(self) -> bool:
        """Whether the key that was used is the key for keeping score."""
        return self.key != self.watch_key

    @property
    def channel(self) -> int:
        """The number that phones wait on for changes: a table's id, or a group's id negated."""
        return self.head.id

    @property
    def identity(self) -> str:
        """A name that opens nothing, and that stays the same when the links are replaced."""
        return f"{self.channel}-{self._started_at:.3f}"

    @property
    def _started_at(self) -> float:
        raise NotImplementedError

    def require_scorer(self) -> None:
        """Raise WatchOnly unless the key for keeping score was used."""
        if not self.can_write:
            raise WatchOnly


@dataclass(frozen=True)
class OpenedTable(Opened):
    """A stored table, with its log."""

    log: Log

    @property
    def _started_at(self) -> float:
        return self.log.at(1).last_event.at

    @property
    def is_in_group(self) -> bool:
        """Whether the table is in a group. Its head then has the group's id, and its number."""
        return self.head.group_id is not None


@dataclass(frozen=True)
class OpenedGroup(Opened):
    """A stored group, with the heads of its tables by their numbers."""

    group: Group
    tables: Mapping[int, Head]
    outdated: frozenset[int] = frozenset()
    """The numbers of the tables whose stored scorecards are out of date, until the next write."""

    @property
    def channel(self) -> int:
        return -self.head.id

    @property
    def _started_at(self) -> float:
        return self.group.events[0].at

    def table_key(self, number: int) -> str:
        """The key to one of the group's tables. A group's watcher gets the key for watching."""
        head = self.tables[number]
        return head.key if self.can_write else head.watch_key


OpenedT = TypeVar("OpenedT", bound=Opened)


def key_in(text: str) -> str:
    """The key in a link to a table or a group. Any other text is taken to be a key already."""
    return found[1] if (found := re.search(r"/[tg]/(\w+)", text)) else text.strip()
