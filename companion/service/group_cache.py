"""Groups, built from their logs and their tables' scorecards, and kept until they change."""

from collections.abc import Mapping
from contextlib import suppress
from threading import Lock
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from companion.scoring.formats import stored_groups
from companion.scoring.formats.rows import Damaged
from companion.scoring.groups.actions import GroupEvent, NameGroup
from companion.scoring.groups.group import Group
from companion.scoring.groups.scorecard import Scorecard
from companion.service.cache import LogCache
from companion.service.keys import NoSuchGroup, NoSuchTable
from companion.storage import members
from companion.storage.log_store import Head, group_store

CACHED_ROWS = 20_000


class Loaded(NamedTuple):
    """A group, with what the database knows of it and of its tables."""

    head: Head
    group: Group
    tables: Mapping[int, Head]
    outdated: frozenset[int]
    """The numbers of the tables whose stored scorecards had to be worked out again."""


class GroupCache:
    """Any change to a group or to one of its tables gives the group a new head."""

    def __init__(self, logs: LogCache) -> None:
        self._logs = logs
        self._groups: LRUCache[int, Loaded] = LRUCache(CACHED_ROWS, getsizeof=_weight)
        self._lock = Lock()
        self._loading: WeakValueDictionary[int, Lock] = WeakValueDictionary()

    def load(self, head: Head) -> Loaded:
        """The group that has this head. Those who ask while it is being read share that."""
        with self._lock:
            loading = self._loading.setdefault(head.id, Lock())
        with loading:
            with self._lock:
                loaded = self._groups.get(head.id)
            if loaded is None or loaded.head != head:
                loaded = self._read(head)
                with self._lock:
                    self._groups[head.id] = loaded
        return loaded

    def by_id(self, group_id: int) -> Loaded:
        """A group as it is now."""
        for head in group_store.heads([group_id]):
            return self.load(head)
        raise NoSuchGroup

    def _read(self, head: Head) -> Loaded:
        # The log is read last, so that it has the row that added each table.
        its_tables, rows = members.of_group(head.id), group_store.log(head.id)
        if not rows:
            raise NoSuchGroup
        events = [
            GroupEvent(r.version, r.at, stored_groups.load(r.action, r.version)) for r in rows
        ]
        if not isinstance(events[0].action, NameGroup):
            raise Damaged(1, "group")
        cards, outdated = dict[int, Scorecard](), set[int]()
        for number, text, table in its_tables:
            if card := stored_groups.load_scorecard(text, table.version):
                cards[number] = card
                continue
            with suppress(NoSuchTable):  # It has just been deleted.
                cards[number] = Scorecard.of(self._logs.load(table).book)
                outdated.add(number)
        tables = {member.number: member.head for member in its_tables}
        return Loaded(head, Group(head.version, events, cards), tables, frozenset(outdated))


def _weight(loaded: Loaded) -> int:
    return min(10 + len(loaded.group.events) + len(loaded.tables), CACHED_ROWS)
