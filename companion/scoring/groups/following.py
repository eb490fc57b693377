"""What a group stores when one of its tables changes, so that it knows who is who and who paid."""

from collections.abc import Iterator, Mapping

from companion.scoring.basics.names import spelling_key
from companion.scoring.groups.actions import (
    GroupAction,
    PaidAtTable,
    PersonId,
    RenamePerson,
    SeatPeople,
)
from companion.scoring.groups.debts import Debts
from companion.scoring.groups.group import Group
from companion.scoring.groups.roster import Person
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.log.fold import Event
from companion.scoring.log.origins import Arrival


def people_by_name(group: Group, scorecard: Scorecard) -> Mapping[Arrival, PersonId]:
    """Who each of a table's players would be, going by the names that they have now."""
    return {r.arrival: group.roster.identify(r.name, group.version + 1) for r in scorecard.rows}


def brings_payment(scorecard: Scorecard, event: Event) -> bool:
    """Whether an event, which led to this scorecard, recorded a payment or restored one."""
    return any(paid.version == (event.subject or event).version for paid in scorecard.payments)


def follow_table(group: Group, number: int, after: Scorecard, event: Event) -> list[GroupAction]:
    """The actions that go with an event at a table. `group` is as it was before that event."""
    newcomers = {
        arrival: person
        for arrival, person in people_by_name(group, after).items()
        if arrival.version == event.version or not group.known_as(number, arrival)
    }
    actions: list[GroupAction] = [SeatPeople(number, newcomers)] if newcomers else []
    actions += _renames(group, number, after)
    if brings_payment(after, event):
        paid_at = (event.subject or event).version
        actions.append(PaidAtTable(number, paid_at, Debts(group).list_to_keep))
    return actions


def is_only_at(group: Group, person: Person, number: int) -> bool:
    """Whether all that a group knows of a person is one seat, at the table with this number."""
    seats = [member.number for member in group.tables for p in member.people if p == person]
    paid_in_group = (paid for paid in Debts(group).payments_of(person) if not paid.table)
    return seats == [number] and not any(paid_in_group)


def _renames(group: Group, number: int, after: Scorecard) -> Iterator[RenamePerson]:
    """Someone who is only at this table takes their new name there, as when a typo is mended."""
    member, names = group.member(number), {row.arrival: row.name for row in after.rows}
    for person, row in member.rows if member else ():
        old, new = group.names[person], names.get(row.arrival, row.name)
        if new != row.name and spelling_key(old) == spelling_key(row.name):
            is_free = group.roster.find(new) in (None, person)
            if is_free and is_only_at(group, person, number):
                yield RenamePerson(group.roster.ids[person], old, new)
