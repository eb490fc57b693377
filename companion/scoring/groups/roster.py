"""Who is meant by a name that was written down at some time in a group's past."""

from bisect import bisect_right
from collections.abc import Iterable

from companion.scoring.basics.names import spelling_key
from companion.scoring.groups.actions import GroupEvent, RenamePerson

Person = int
"""A person's number in order of first appearance. A correction can change it: never store it."""


class Roster:
    """Maps names to people, by following each name through all later renames and merges."""

    def __init__(self, events: Iterable[GroupEvent]) -> None:
        renames = [(e.version, e.action) for e in events if isinstance(e.action, RenamePerson)]
        self._versions = [version for version, _ in renames]
        self._renames = [(spelling_key(action.old), action) for _, action in renames]
        self._people: dict[str, Person] = {}
        self._known: dict[tuple[str, int, int], Person] = {}
        self.names: list[str] = []

    def admit(self, name: str, version: int, is_late: bool = False) -> Person:
        """The person who had this name at that version. An unknown name adds a new person.

        `is_late` means that the name appeared at table number `version` some time after the table
        was added. Then only a rename that lists the table in `late_at` applies to it.
        """
        key = name, bisect_right(self._versions, version), version * is_late
        if key not in self._known:
            name = self.now_called(name, version, is_late)
            self._known[key] = self._people.setdefault(spelling_key(name), len(self.names))
            if len(self._people) > len(self.names):
                self.names.append(name)
        return self._known[key]

    def find(self, name: str, version: int) -> Person | None:
        """The person who had this name at that version, if there is one."""
        return self._people.get(spelling_key(self.now_called(name, version)))

    def now_called(self, name: str, version: int, is_late: bool = False) -> str:
        """The current name of whoever had this name at that version."""
        key = spelling_key(name)
        for old, rename in self._renames[bisect_right(self._versions, version) :]:
            if key == old and (not is_late or version in rename.late_at):
                name, key = rename.new, spelling_key(rename.new)
        return name
