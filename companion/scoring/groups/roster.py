"""A group's people: who has been merged into whom, and what each is called."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count

from companion.scoring.basics.limits import MAX_NAME_LENGTH
from companion.scoring.basics.names import Names, by_spelling, spelling_key
from companion.scoring.groups.actions import (
    AddTable,
    AddTableByName,
    GroupEvent,
    MergePeople,
    PersonId,
    RenamePerson,
    SeatPeople,
)

Person = int
"""A person's number in order of first appearance. It can change, so store a PersonId instead."""


class Roster:
    """The people who have a seat at one of a group's tables, or a part in one of its payments."""

    def __init__(self, standing: Sequence[GroupEvent], mentioned: Iterable[PersonId]) -> None:
        """`standing` has the events that were not taken back. `mentioned` may have repeats."""
        self._standing = standing
        self._merged_into: dict[PersonId, PersonId] = {}
        self._renamed: dict[PersonId, tuple[int, str]] = {}
        for version, _, action in standing:
            if isinstance(action, RenamePerson):
                self._renamed[action.person] = version, action.new
            elif isinstance(action, MergePeople):
                person, into = self._after_merges(action.person), self._after_merges(action.into)
                self._merged_into |= {person: into} if person != into else {}
        self.ids = list(dict.fromkeys(map(self._after_merges, dict.fromkeys(mentioned))))
        self._numbers = {person_id: person for person, person_id in enumerate(self.ids)}
        self.names = self._distinct_names()

    def number(self, person_id: PersonId) -> Person | None:
        """The person whom an id stands for, unless they have no seat and no payment now."""
        return self._numbers.get(self._after_merges(person_id))

    def __getitem__(self, person_id: PersonId) -> Person:
        """The person for an id that was mentioned."""
        return self._numbers[self._after_merges(person_id) if self._merged_into else person_id]

    def find(self, name: str) -> Person | None:
        """The person who has this name now, if there is one."""
        return by_spelling(self.names).get(spelling_key(name))

    def name_of(self, person_id: PersonId) -> str:
        """What someone is called. Someone who was merged away has the last name of their own."""
        person = self._numbers.get(person_id)
        return self._naming(person_id)[1] if person is None else self.names[person]

    def identify(self, name: str, version: int) -> PersonId:
        """Who a name means at `version`, which is the group's next. An unknown name is new.

        Someone whose only seat was undone or taken out is still known, in case it comes back.
        """
        if (person := self.find(name)) is not None:
            return self.ids[person]
        return self._absent.get(spelling_key(name)) or PersonId(version, name)

    @cached_property
    def _absent(self) -> dict[str, PersonId]:
        """Those who once had a seat and are not on the roster, by their names' keys."""
        seated = set[PersonId]()
        for _, _, action in self._standing:
            if isinstance(action, AddTableByName):
                seated.update(map(action.person_called, action.players))
            elif isinstance(action, AddTable | SeatPeople):
                seated.update(action.people.values())
        absent = sorted(seated - {*self.ids} - {*self._merged_into}, key=self._naming)
        return {spelling_key(self._naming(person_id)[1]): person_id for person_id in absent}

    def _after_merges(self, person_id: PersonId) -> PersonId:
        while self._merged_into and person_id in self._merged_into:
            person_id = self._merged_into[person_id]
        return person_id

    def _naming(self, person_id: PersonId) -> tuple[int, str]:
        """The version at which someone got their name, and the name."""
        return self._renamed.get(person_id) or (person_id.since, person_id.name)

    def _distinct_names(self) -> Names:
        """Everyone's name. Someone who comes back to find their name in use becomes `Ann (2)`."""
        namings = list(map(self._naming, self.ids))
        names = [name for _, name in namings]
        wanted, taken = set(map(spelling_key, names)), set[str]()
        for person in sorted(range(len(names)), key=lambda person: -namings[person][0]):
            if spelling_key(names[person]) in taken:
                endings = (f" ({number})" for number in count(2))
                others = (names[person][: MAX_NAME_LENGTH - len(end)] + end for end in endings)
                names[person] = next(n for n in others if spelling_key(n) not in wanted | taken)
            taken.add(spelling_key(names[person]))
        return tuple(names)
