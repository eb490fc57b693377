"""The present state of a group, worked out from its log and its tables' scorecards."""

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
    """The person for each row of the scorecard."""

    @property
    def rows(self) -> Iterator[tuple[Person, ScorecardRow]]:
        """Each row of the scorecard, with its person."""
        return zip(self.people, self.scorecard.rows, strict=True)

    @property
    def has_debts(self) -> bool:
        """Whether the table's game is played for coins."""
        return self.scorecard.game.has(Pays)


class GroupPayment(NamedTuple):
    """A payment that was recorded in the group, not at a table, and has not been taken back."""

    version: int
    at: float
    payment: Payment
    on_behalf: tuple[Payment, ...]
    basis: int


class Group:
    """A group's name, people, tables and payments at one version. It is immutable."""

    def __init__(
        self, version: int, events: Sequence[GroupEvent], scorecards: Mapping[int, Scorecard]
    ) -> None:
        """`scorecards` has the scorecard of each table that is in the group, by its number."""
        self.version, self.events, self.scorecards = version, events, scorecards
        self.taken_back = {e.action.version: e for e in events if isinstance(e.action, TakeBack)}
        """Maps the version of each cancelled event to the TakeBack event that cancelled it."""
        self._standing = [event for event in events if event.version not in self.taken_back]
        self.renames = [event for event, _ in self.actions(RenamePerson)]
        self.roster = Roster(self.renames)
        self.name = self.actions(NameGroup)[-1][1].name
        self.tables = sorted(
            self._member(event.version, added)
            for event, added in self.actions(AddTable)
            if event.version in scorecards
        )
        """The group's tables, by date and then in the order in which they were added."""
        self.payments = [self._payment(event, pay) for event, pay in self.actions(Pay)]
        self.names: Names = tuple(self.roster.names)

    def with_scorecard(self, number: int, scorecard: Scorecard | None) -> "Group":
        """The group with one table's scorecard replaced, or with None, that table left out."""
        others = {n: known for n, known in self.scorecards.items() if n != number}
        return Group(self.version, self.events, others | ({number: scorecard} if scorecard else {}))

    def actions(self, kind: type[A]) -> list[tuple[GroupEvent, A]]:
        """Each event of one kind with its action, oldest first, apart from those taken back."""
        return [(e, e.action) for e in self._standing if isinstance(e.action, kind)]

    def person(self, name: str, version: int | None = None) -> Person:
        """The person who has this name, or had it at `version`. Raises Unreadable if nobody."""
        person = self.roster.find(name, self.version if version is None else version)
        if person is None:
            raise Unreadable(
                f"Nobody in this group is called {cited(name)}."
                + (did_you_mean(name, self.names) or " Check the name."),
                code="unknown-player",
            )
        return person

    def event(self, version: int) -> GroupEvent | None:
        """The event with this version, or None."""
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
        """Whether the group has any payment, or any table that is played for coins."""
        return bool(self.payments) or any(member.has_debts for member in self.tables)

    @cached_property
    def coin(self) -> Coin | None:
        """A coin's worth: the value last set for the group, or else the first at its tables."""
        said = [coin for _, coin in self._coin_values[-1:]]
        return next(filter(None, (*said, *(member.scorecard.coin for member in self.tables))), None)

    def coin_at(self, version: int) -> Coin | None:
        """A coin's worth at a version. If it had none yet, the first that the group ever set."""
        values = self._coin_values
        said = values[: bisect_right(values, version, key=lambda pair: pair[0])][-1:]
        tables = (member.scorecard.coin for member in self.tables)
        return next(filter(None, chain((c for _, c in said), tables, (c for _, c in values))), None)

    @cached_property
    def _coin_values(self) -> list[tuple[int, Coin | None]]:
        return [(event.version, action.coin) for event, action in self.actions(ValueCoins)]

    def late_tables(self, person: Person) -> tuple[int, ...]:
        """The numbers of the tables where a person's name appeared after the table was added."""
        first = {event.version: added.players for event, added in self.actions(AddTable)}
        rows = ((m.number, row) for m in self.tables for p, row in m.rows if p == person)
        return tuple(number for number, row in rows if row.name not in first[number])

    @cached_property
    def retired(self) -> set[Person]:
        """The people who have retired, and have not sat at a table that was added since."""
        since: dict[Person | None, int] = {}
        for event, retire in self.actions(Retire):
            since[self.roster.find(retire.name, event.version)] = event.version * retire.is_retired
        latest = sorted(self.tables, key=lambda member: member.number) if since else ()
        seen = {person: member.number for member in latest for person in member.people}
        return {p for p, version in since.items() if p is not None and version > seen.get(p, 0)}

    @cached_property
    def settled_by(self) -> dict[Person, Person]:
        """Maps a person to whoever settles for them. Nobody is both a key and a value."""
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
            admit(matches.get(row.name, row.name), number, row.name not in added.players)
            for row in scorecard.rows
        )
        return MemberTable(scorecard.day or added.day, number, scorecard, people)

    def _payment(self, event: GroupEvent, pay: Pay) -> GroupPayment:
        admit, version = self.roster.admit, event.version
        payment, *on_behalf = (
            Payment(admit(payer, version), admit(payee, version), coins)
            for payer, payee, coins in (pay.transfer, *pay.on_behalf)
        )
        return GroupPayment(version, event.at, payment, tuple(on_behalf), pay.basis)
