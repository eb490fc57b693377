"""Whose each seat is at a group's tables. That is stored once, when the player arrives."""

from collections.abc import Iterator, Mapping, Sequence

from companion.scoring.groups.actions import (
    AddTable,
    AddTableByName,
    GroupEvent,
    PersonId,
    SeatPeople,
)
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.log.origins import Arrival


class Seats:
    """The people at every table that a group has had, by the table's number."""

    def __init__(self, standing: Sequence[GroupEvent], scorecards: Mapping[int, Scorecard]) -> None:
        self._standing, self._scorecards = standing, scorecards
        self.added = {e.version: e.action for e in standing if isinstance(e.action, AddTable)}
        self._newcomers: dict[int, dict[Arrival, PersonId]] = {}
        for _, _, action in standing:
            if isinstance(action, SeatPeople):
                self._newcomers.setdefault(action.number, {}).update(action.people)
        self.people = {n: self._people_at(n) for n in self.added if n in scorecards}
        """The person for each row of a scorecard, at each table that is in the group now."""

    def whose(self, number: int, arrival: Arrival) -> PersonId | None:
        """The person that a player of a table is, even after the table has been taken out."""
        for each in self.numbers_of(number):
            added = self.added[each]
            if stored := added.people.get(arrival) or self._newcomers.get(each, {}).get(arrival):
                return stored
            if isinstance(added, AddTableByName):
                return added.person_called(arrival.name)
        return None

    def numbers_of(self, number: int) -> list[int]:
        """A table's number, and those that it had before it was taken out, newest first."""
        numbers = [number]
        while (former := self.added[number].former_number) < number and former in self.added:
            numbers.append(former)
            number = former
        return numbers

    def in_order_of_arrival(self) -> Iterator[PersonId]:
        """People in the order in which the log first has them, which no later seat can change.

        The order breaks ties between equally short settlements, so it has to stay.
        """
        for number, _, action in self._standing:
            if isinstance(action, AddTableByName) and number in self.people:
                later = self._newcomers.get(number, {})
                seats = zip(self._scorecards[number].rows, self.people[number], strict=True)
                yield from (person for row, person in seats if row.arrival not in later)
            elif isinstance(action, AddTable | SeatPeople):
                yield from action.people.values()

    def _people_at(self, number: int) -> list[PersonId]:
        """A restored table can be ahead of its group. A player who is new there is someone new."""
        first = self.added[number].people
        arrivals = (row.arrival for row in self._scorecards[number].rows)
        return [first.get(a) or self.whose(number, a) or PersonId(number, a.name) for a in arrivals]
