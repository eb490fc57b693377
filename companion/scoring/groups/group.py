"""The present state of a group, worked out from its log and its tables' scorecards."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple, TypeVar

from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.names import Names, Player, spelling_key
from companion.scoring.basics.words import cited, did_you_mean
from companion.scoring.entries.payments import Pays
from companion.scoring.groups.actions import (
    GroupEvent,
    InRound,
    MergePeople,
    NameGroup,
    PaidAtTable,
    Pay,
    PersonId,
    RemoveTable,
    RenamePerson,
    Retire,
    SettleFor,
    TakeBack,
    Transfer,
    ValueCoins,
)
from companion.scoring.groups.roster import Person, Roster
from companion.scoring.groups.scorecard import Scorecard, ScorecardRow
from companion.scoring.groups.seats import Seats
from companion.scoring.money.coin import Coin
from companion.scoring.money.ledger import after_paying
from companion.scoring.money.settlement import Payment

A = TypeVar("A")


class MemberTable(NamedTuple):
    """One of a group's tables."""

    day: Day
    number: int
    scorecard: Scorecard
    people: tuple[Person, ...]
    """The person for each row of the scorecard."""
    first_number: int
    """The table's number when it was first added. It differs if the table was out for a while."""
    in_round: InRound | None

    @property
    def rows(self) -> Iterator[tuple[Person, ScorecardRow]]:
        """Each row of the scorecard, with its person."""
        return zip(self.people, self.scorecard.rows, strict=True)

    @property
    def has_debts(self) -> bool:
        """Whether the table's game is played for coins."""
        return self.scorecard.game.has(Pays)

    @property
    def people_by_player(self) -> dict[Player, Person]:
        """The person that each of the table's players is."""
        return {row.player: person for person, row in self.rows}

    def between_people(self, payment: Payment) -> Payment:
        """A payment between two of the table's players, as one between their people."""
        people = self.people_by_player
        return Payment(people[payment.payer], people[payment.payee], payment.coins)

    def paid_on_the_spot(self, row: ScorecardRow) -> int:
        """The part of a player's total that was handed over during play, and never owed."""
        paid = (made.payment for made in self.scorecard.payments)
        return row.total - row.owed + after_paying([0] * len(self.people), paid)[row.player]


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
        self.name = self.actions(NameGroup)[-1][1].name
        self.seats = Seats(self._standing, scorecards)
        seated = self.seats.people
        self.paid_at_tables = self._standing_notes()
        """The version and note of each payment that a table has, by its number and version."""
        self.transfers: list[Transfer] = [
            *(move for _, pay in self.actions(Pay) for move in (pay.transfer, *pay.on_behalf)),
            *(move for _, note in self.paid_at_tables.values() for move in note.on_behalf),
        ]
        """All that changes a balance in the group, apart from the tables' own debts."""
        present = dict.fromkeys(chain(*seated.values(), *(move[:2] for move in self.transfers)))
        first_seated = [person for person in self.seats.in_order_of_arrival() if person in present]
        self.roster = Roster(self._standing, chain(first_seated, present))
        self.names: Names = self.roster.names
        self.tables = sorted(self._member(number, ids) for number, ids in seated.items())
        """The group's tables, by date and then in the order in which they were added."""

    def with_scorecard(self, number: int, scorecard: Scorecard | None) -> "Group":
        """The group with one table's scorecard replaced, or with None, that table left out."""
        others = {n: known for n, known in self.scorecards.items() if n != number}
        return Group(self.version, self.events, others | ({number: scorecard} if scorecard else {}))

    def actions(self, kind: type[A]) -> list[tuple[GroupEvent, A]]:
        """Each event of one kind with its action, oldest first, apart from those taken back."""
        return [(e, e.action) for e in self._standing if isinstance(e.action, kind)]

    def person(self, name: str, version: int | None = None) -> Person:
        """The person who has this name, or had it at `version`. Raises Unreadable if nobody."""
        person = self.roster.find(name)
        if version is not None and (former := self.gave_up(name, version)):
            person = self.roster.number(former[0])
        if person is None:
            raise Unreadable(
                f"Nobody in this group is called {cited(name)}."
                + (did_you_mean(name, self.names) or " Check the name."),
                code="unknown-player",
            )
        return person

    def gave_up(self, name: str, since: int = 0) -> list[PersonId]:
        """Those who lost this name by a rename or a merge after a version, oldest first."""
        later = self.events[bisect_right(self.events, since, key=lambda event: event.version) :]
        return [
            action.person
            for version, _, action in later
            if isinstance(action, RenamePerson | MergePeople)
            and version not in self.taken_back
            and spelling_key(action.old) == spelling_key(name)
        ]

    def taken_out_at(self, times: Collection[float]) -> int | None:
        """The number that a table last had here, given when it was taken out of any group."""
        numbers = [gone.number for event, gone in self.actions(RemoveTable) if event.at in times]
        return next((number for number in reversed(numbers) if number in self.seats.added), None)

    @property
    def newest(self) -> tuple[MemberTable, GroupEvent] | None:
        """The table that was last started or brought in, with the event that first added it."""
        member = max(self.tables, key=lambda member: member.first_number, default=None)
        event = member and self.event(member.first_number)
        return (member, event) if member and event else None

    def event(self, version: int) -> GroupEvent | None:
        """The event with this version, or None."""
        at = bisect_left(self.events, version, key=lambda event: event.version)
        return next((e for e in self.events[at : at + 1] if e.version == version), None)

    def member(self, number: int) -> MemberTable | None:
        """The table with this number, if it is still in the group."""
        return next((member for member in self.tables if member.number == number), None)

    def people_at(self, number: int) -> dict[Player, Person]:
        """The person that each player of a table is. Empty if the group has no such table."""
        member = self.member(number)
        return member.people_by_player if member else {}

    def names_at(self, number: int) -> dict[str, str]:
        """Maps each name at a table to the name that its person has in the group."""
        member = self.member(number)
        return {row.name: self.names[person] for person, row in member.rows} if member else {}

    def season(self, first: Day | None = None, last: Day | None = None) -> list[MemberTable]:
        """The tables from one date to another, both included."""
        return [m for m in self.tables if (first or m.day) <= m.day <= (last or m.day)]

    @property
    def has_debts(self) -> bool:
        """Whether the group has any payment, or any table that is played for coins."""
        return bool(self.actions(Pay)) or any(member.has_debts for member in self.tables)

    @cached_property
    def coin(self) -> Coin | None:
        """A coin's worth: the value last set for the group, or else the first at its tables."""
        said = [coin for _, coin in self._coin_values[-1:]]
        return next(filter(None, (*said, *(member.scorecard.coin for member in self.tables))), None)

    @property
    def coins(self) -> list[Coin]:
        """The different values that the group and its tables give to a coin. One is the rule."""
        coins = filter(None, (self.coin, *(card.coin for card in self.scorecards.values())))
        return list({coin.value: coin for coin in coins}.values())

    def coin_at(self, version: int) -> Coin | None:
        """A coin's worth at a version. If it had none yet, the first that the group ever set."""
        values = self._coin_values
        said = values[: bisect_right(values, version, key=lambda pair: pair[0])][-1:]
        return (said[0][1] if said else None) or self._first_coin

    @cached_property
    def _first_coin(self) -> Coin | None:
        tables = (member.scorecard.own_coin for member in self.tables)
        return next(filter(None, chain(tables, (coin for _, coin in self._coin_values))), None)

    @cached_property
    def _coin_values(self) -> list[tuple[int, Coin | None]]:
        return [(event.version, action.coin) for event, action in self.actions(ValueCoins)]

    @cached_property
    def retired(self) -> set[Person]:
        """The people who have retired, and have not sat at a table that was started since."""
        since: dict[Person | None, int] = {}
        for event, retire in self.actions(Retire):
            since[self.roster.number(retire.person)] = event.version if retire.is_retired else 0
        new = (m for m in self.tables if since and not self.seats.added[m.number].is_earlier)
        seen = {p: m.number for m in sorted(new, key=lambda m: m.number) for p in m.people}
        return {p for p, version in since.items() if p is not None and version > seen.get(p, 0)}

    @cached_property
    def settled_by(self) -> dict[Person, Person]:
        """Maps a person to whoever settles for them. Nobody is both a key and a value."""
        found: dict[Person, Person] = {}
        number = self.roster.number
        settlings = ((each, a.by) for _, a in self.actions(SettleFor) for each in a.people)
        for person, by in ((number(each), number(by) if by else None) for each, by in settlings):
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

    def payment(self, transfer: Transfer) -> Payment:
        """A stored payment, between people who are on the roster."""
        return Payment(self.roster[transfer.payer], self.roster[transfer.payee], transfer.coins)

    def transfer(self, payment: Payment) -> Transfer:
        """A payment in the form in which it is stored."""
        return Transfer(
            self.roster.ids[payment.payer], self.roster.ids[payment.payee], payment.coins
        )

    def dependants(self, person: Person) -> list[Person]:
        """The people whom someone settles for."""
        return sorted(other for other, by in self.settled_by.items() if by == person)

    def _standing_notes(self) -> dict[tuple[int, int], tuple[int, PaidAtTable]]:
        notes = {(n.number, n.table_version): (e.version, n) for e, n in self.actions(PaidAtTable)}
        return {
            (number, made.version): notes[then, made.version]
            for number in (self.seats.added.keys() & self.scorecards.keys() if notes else ())
            for made in self.scorecards[number].payments
            for then in reversed(self.seats.numbers_of(number))
            if (then, made.version) in notes
        }

    def _member(self, number: int, ids: Sequence[PersonId]) -> MemberTable:
        scorecard, people = self.scorecards[number], tuple(map(self.roster.__getitem__, ids))
        day = scorecard.day or self.seats.added[number].day
        first = self.seats.numbers_of(number)[-1]
        drawn = self.seats.added[first]
        # A table that is moved to another date belongs to no round of that night.
        in_round = drawn.in_round if day == drawn.day else None
        return MemberTable(day, number, scorecard, people, first, in_round)
