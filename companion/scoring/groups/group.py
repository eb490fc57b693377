"""A group as it stands: a pure function of its log and its tables' scorecards."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple, TypeVar

from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.names import Names
from companion.scoring.basics.words import cited, did_you_mean
from companion.scoring.entries.payments import Pays
from companion.scoring.groups.actions import (
    AddTable,
    GroupEvent,
    NameGroup,
    Pay,
    RenamePerson,
    Retire,
    SettleFor,
    TakeBack,
    ValueCoins,
)
from companion.scoring.groups.roster import Person, Roster
from companion.scoring.groups.scorecard import Scorecard, ScorecardRow
from companion.scoring.money.coin import Coin
from companion.scoring.money.settlement import Payment

A = TypeVar("A")


class MemberTable(NamedTuple):
    """One of a group's tables."""

    day: Day
    number: int
    scorecard: Scorecard
    people: tuple[Person, ...]
    """Whose each of the scorecard's rows is."""

    @property
    def rows(self) -> Iterator[tuple[Person, ScorecardRow]]:
        """Each row, with its person."""
        return zip(self.people, self.scorecard.rows, strict=True)

    @property
    def has_debts(self) -> bool:
        """Whether its game is played for coins."""
        return self.scorecard.game.has(Pays)


class GroupPayment(NamedTuple):
    """One of a group's own payments that stands."""

    version: int
    at: float
    payment: Payment
    on_behalf: tuple[Payment, ...]
    basis: int


class Group:
    """It never changes."""

    def __init__(
        self, version: int, events: Sequence[GroupEvent], scorecards: Mapping[int, Scorecard]
    ) -> None:
        """`scorecards` has the scorecard of each table that is in the group, by its number."""
        self.version, self.events, self.scorecards = version, events, scorecards
        self.taken_back = {e.action.version: e for e in events if isinstance(e.action, TakeBack)}
        """The event that took each back, by the version of what it took back."""
        self._standing = [event for event in events if event.version not in self.taken_back]
        self.renames = [event for event, _ in self.actions(RenamePerson)]
        self.roster = Roster(self.renames)
        self.name = self.actions(NameGroup)[-1][1].name
        self.tables = sorted(
            self._member(event.version, added)
            for event, added in self.actions(AddTable)
            if event.version in scorecards
        )
        """By date, and then in the order in which they were added."""
        self.payments = [self._paid(event, pay) for event, pay in self.actions(Pay)]
        self.names: Names = tuple(self.roster.names)

    def with_scorecard(self, number: int, scorecard: Scorecard | None) -> "Group":
        """The group with one of its tables changed, or gone."""
        scorecards = {n: known for n, known in self.scorecards.items() if n != number}
        return Group(
            self.version, self.events, scorecards | ({number: scorecard} if scorecard else {})
        )

    def actions(self, kind: type[A]) -> list[tuple[GroupEvent, A]]:
        """The events of one kind that stand, oldest first, each with its action."""
        return [(e, e.action) for e in self._standing if isinstance(e.action, kind)]

    def person(self, name: str, version: int | None = None) -> Person:
        """Who has this name, or had it at that version."""
        person = self.roster.find(name, self.version if version is None else version)
        if person is None:
            raise Unreadable(
                f"Nobody in this group is called {cited(name)}."
                + (did_you_mean(name, self.names) or " Check the name."),
                code="unknown-player",
            )
        return person

    def event(self, version: int) -> GroupEvent | None:
        """The event that has this version, if one has."""
        at = bisect_left(self.events, version, key=lambda event: event.version)
        return next((e for e in self.events[at : at + 1] if e.version == version), None)

    def member(self, number: int) -> MemberTable | None:
        """The table with this number, if it is still in the group."""
        return next((member for member in self.tables if member.number == number), None)

    def season(self, first: Day | None = None, last: Day | None = None) -> list[MemberTable]:
        """The tables from one date to another, both included."""
        return [m for m in self.tables if (first or m.day) <= m.day <= (last or m.day)]

    @property
    def has_debts(self) -> bool:
        """Whether there can be anything to settle."""
        return bool(self.payments) or any(member.has_debts for member in self.tables)

    @cached_property
    def coin(self) -> Coin | None:
        """What a coin is worth: what the group last said, or else what its tables say."""
        said = [coin for _, coin in self._values[-1:]]
        return next(filter(None, (*said, *(member.scorecard.coin for member in self.tables))), None)

    def coin_at(self, version: int) -> Coin | None:
        """What a coin was worth at some version. The first value holds for all before it."""
        values = self._values
        said = values[: bisect_right(values, version, key=lambda pair: pair[0])][-1:]
        tables = (member.scorecard.coin for member in self.tables)
        return next(filter(None, chain((c for _, c in said), tables, (c for _, c in values))), None)

    @cached_property
    def _values(self) -> list[tuple[int, Coin | None]]:
        return [(event.version, action.coin) for event, action in self.actions(ValueCoins)]

    def late_tables(self, person: Person) -> tuple[int, ...]:
        """The numbers of the tables at which someone's name came after the table was added."""
        first = {event.version: added.players for event, added in self.actions(AddTable)}
        rows = ((m.number, row) for m in self.tables for p, row in m.rows if p == person)
        return tuple(number for number, row in rows if row.name not in first[number])

    @cached_property
    def retired(self) -> set[Person]:
        """Those who have retired, and have not sat at a table that was added since."""
        since: dict[Person | None, int] = {}
        for event, retire in self.actions(Retire):
            since[self.roster.find(retire.name, event.version)] = event.version * retire.is_retired
        latest = sorted(self.tables, key=lambda member: member.number) if since else ()
        seen = {person: member.number for member in latest for person in member.people}
        return {p for p, version in since.items() if p is not None and version > seen.get(p, 0)}

    @cached_property
    def settled_by(self) -> dict[Person, Person]:
        """For each person whom another settles for, that other. Nobody is on both sides."""
        found: dict[Person, Person] = {}
        for event, action in self.actions(SettleFor):
            person = self.roster.find(action.name, event.version)
            by = None if action.by is None else self.roster.find(action.by, event.version)
            if person is None:
                continue
            found.pop(person, None)
            if by is not None and by != person:
                if found.get(by) == person:
                    del found[by]
                by = found.get(by, by)
                found = {p: by if head == person else head for p, head in found.items()}
                found[person] = by
        return found

    def _member(self, number: int, added: AddTable) -> MemberTable:
        scorecard, admit, matches = self.scorecards[number], self.roster.admit, added.matches
        people = tuple(
            admit(matches.get(s.name, s.name), number, s.name not in added.players)
            for s in scorecard.rows
        )
        return MemberTable(scorecard.day or added.day, number, scorecard, people)

    def _paid(self, event: GroupEvent, pay: Pay) -> GroupPayment:
        admit, version = self.roster.admit, event.version
        payment, *on_behalf = (
            Payment(admit(payer, version), admit(payee, version), coins)
            for payer, payee, coins in (pay.transfer, *pay.on_behalf)
        )
        return GroupPayment(version, event.at, payment, tuple(on_behalf), pay.basis)
