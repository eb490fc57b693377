"""What a group stores when one of its tables changes, so that it knows who is who and who paid."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.scoring.basics.names import spelling_key
from companion.scoring.groups.actions import (
    AddTable,
    GroupAction,
    PaidAtTable,
    PersonId,
    RenamePerson,
    SeatPeople,
    Transfer,
)
from companion.scoring.groups.debts import debts_of
from companion.scoring.groups.group import Group
from companion.scoring.groups.roster import Person
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.log.book import Book
from companion.scoring.log.fold import Event
from companion.scoring.log.origins import Arrival
from companion.scoring.money.settlement import Payment


def people_by_name(group: Group, scorecard: Scorecard) -> Mapping[Arrival, PersonId]:
    """Who each of a table's players would be, going by the names that they have now."""
    return {r.arrival: group.roster.identify(r.name, group.version + 1) for r in scorecard.rows}


def completed(group: Group, action: AddTable, book: Book, scorecard: Scorecard) -> AddTable:
    """An AddTable with a person for every player, and the table's list if that is the group's."""
    people = {**people_by_name(group, scorecard), **action.people}
    whose = {row.player: people[row.arrival] for row in scorecard.rows}
    has_own_list = action.is_earlier or scorecard.payments
    is_only_list = has_own_list and not any(debts_of(group).with_family)
    due = book.table.ledger.settlement.due if is_only_list else ()
    lines = tuple(Transfer(whose[payer], whose[payee], coins) for payer, payee, coins in due)
    return replace(action, people=people, new_list=lines)


def brings_payment(scorecard: Scorecard, event: Event) -> bool:
    """Whether an event, which led to this scorecard, recorded a payment or restored one."""
    return any(paid.version == (event.subject or event).version for paid in scorecard.payments)


def follow_table(group: Group, number: int, after: Scorecard, event: Event) -> list[GroupAction]:
    """The actions that go with an event at a table. `group` is as it was before that event."""
    newcomers = {
        arrival: person
        for arrival, person in people_by_name(group, after).items()
        if arrival.version == event.version or not group.seats.whose(number, arrival)
    }
    actions: list[GroupAction] = [SeatPeople(number, newcomers)] if newcomers else []
    actions += _renames(group, number, after)
    if brings_payment(after, event):
        actions.append(_note_of_payment(group, number, after, (event.subject or event).version))
    return actions


def is_only_at(group: Group, person: Person, number: int) -> bool:
    """Whether all that a group knows of a person is one seat, at the table with this number."""
    seats = [member.number for member in group.tables for p in member.people if p == person]
    paid_in_group = (paid for paid in debts_of(group).payments_of(person) if not paid.table)
    return seats == [number] and not any(paid_in_group)


def _note_of_payment(group: Group, number: int, after: Scorecard, version: int) -> PaidAtTable:
    known = {row.player: group.seats.whose(number, row.arrival) for row in after.rows}
    people = {player: group.roster.number(who) if who else None for player, who in known.items()}
    made = (paid.payment for paid in after.payments if paid.version == version)
    pairs = ((people[payer], people[payee], coins) for payer, payee, coins in made)
    payments = [Payment(a, b, coins) for a, b, coins in pairs if a is not None and b is not None]
    debts = debts_of(group)
    return PaidAtTable(number, version, debts.taken_over(payments), debts.list_to_keep)


def _renames(group: Group, number: int, after: Scorecard) -> Iterator[RenamePerson]:
    """Someone who is only at this table takes their new name there, as when a typo is mended."""
    member, names = group.member(number), {row.arrival: row.name for row in after.rows}
    for person, row in member.rows if member else ():
        old, new = group.names[person], names.get(row.arrival, row.name)
        if new != row.name and spelling_key(old) == spelling_key(row.name):
            is_free = group.roster.find(new) in (None, person)
            if is_free and is_only_at(group, person, number):
                yield RenamePerson(group.roster.ids[person], old, new)
