"""A night: the tables of one date, their rounds, and one ranking of everyone who played."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.groups.actions import FinishNight
from companion.scoring.groups.group import Group, MemberTable
from companion.scoring.groups.roster import Person
from companion.scoring.groups.seasons import shared_places, totals_at


class Ranked(NamedTuple):
    """One person's line in a night's ranking."""

    person: Person
    place: int
    played: int
    """At how many tables they have a scored hand."""
    won: int
    """At how many of those they are first."""
    beaten: Fraction
    """The share of their opponents that they are ahead of. A tie counts as half."""
    points: Fraction | None
    """Their points a hand in games where fewest wins. None if they have played no such game."""

    @property
    def merit(self) -> tuple[int, Fraction, Fraction]:
        """What the ranking is sorted by. Less is better."""
        return -self.won, -self.beaten, self.points or Fraction(0)


class Night:
    """The tables of one date. It is immutable."""

    def __init__(self, day: Day, tables: Sequence[MemberTable]) -> None:
        self.day, tables = day, sorted(tables, key=lambda member: member.first_number)
        self.rounds: dict[int, dict[int, MemberTable]] = {}
        """The tables of each round's latest draw, by the round's number and then by their own."""
        for (number, _), draw in groupby((m for m in tables if m.in_round), _draw_of):
            self.rounds[number] = {m.in_round.table: m for m in draw if m.in_round}
        drawn = {member.number for seated in self.rounds.values() for member in seated.values()}
        self.outside_rounds = [
            m for m in tables if m.number not in drawn and (m.scorecard.hands or not m.in_round)
        ]
        kept = drawn | {member.number for member in self.outside_rounds}
        self.tables = [member for member in tables if member.number in kept]
        """All but the unplayed tables of a round that was drawn again."""

    @property
    def last_round(self) -> int:
        """The number of the latest round, or 0 if the night has no rounds."""
        return max(self.rounds, default=0)

    @property
    def round_tables(self) -> dict[int, MemberTable]:
        """The tables of the latest round, by their numbers in it."""
        return self.rounds.get(self.last_round, {})

    @cached_property
    def seat_of(self) -> dict[Person, MemberTable]:
        """The table of each person in the latest round."""
        return {person: member for member in self.round_tables.values() for person in member.people}

    def before_round(self, number: int) -> "Night":
        """The night without this round and any later ones."""
        earlier = [m for m in self.tables if not m.in_round or m.in_round.round < number]
        return Night(self.day, earlier)

    @cached_property
    def last_table_of(self) -> dict[Person, MemberTable]:
        """The table at which each person sat last."""
        return {person: member for member in self.tables for person in member.people}

    @cached_property
    def in_play(self) -> list[MemberTable]:
        """The tables that are not over, and that at most one person has left for a later table."""
        return [
            member
            for member in self.tables
            if not member.scorecard.is_over
            and sum(self.last_table_of[person] is not member for person in member.people) < 2
        ]

    @cached_property
    def unfinished(self) -> list[MemberTable]:
        """The matches that have not reached their end, apart from any that was left unplayed."""
        matches = (m for m in self.tables if m.scorecard.target and not m.scorecard.is_over)
        return [member for member in matches if member.scorecard.hands or member in self.in_play]

    @property
    def is_decided(self) -> bool:
        """Whether every table at which a hand was scored has its result."""
        return all(member.scorecard.is_decided for member in self.tables if member.scorecard.hands)

    @cached_property
    def ranking(self) -> list[Ranked]:
        """Everyone who has a scored hand, best first. Unfinished tables count as they stand."""
        sums = defaultdict[Person, Counter[str]](Counter)
        for member in self.tables:
            for person, counts in _counts_at(member):
                sums[person].update(counts)
        lines = sorted((_ranked(*pair) for pair in sums.items()), key=lambda r: (r.merit, r.person))
        places = shared_places(line.merit for line in lines)
        return [line._replace(place=place) for line, place in zip(lines, places, strict=True)]

    @property
    def winners(self) -> list[Person]:
        """The people in first place."""
        return [line.person for line in self.ranking if line.place == 1]


def _draw_of(member: MemberTable) -> tuple[int, int]:
    """A table's round, and a number that tells its draw from any later one for the same round.

    The tables of one draw are added one after another, so they share that number.
    """
    number, table = member.in_round or (0, 0)
    return number, member.first_number - table


def _counts_at(member: MemberTable) -> Iterator[tuple[Person, dict[str, int]]]:
    totals, card = totals_at(member), member.scorecard
    level, places = Counter(totals.values()), shared_places(totals.values())
    for (person, total), place in zip(totals.items(), places, strict=True):
        tied = level[total] - 1
        behind = len(totals) - place - tied
        counts = {"played": 1, "won": int(place == 1), "opponents": len(totals) - 1}
        points = {"points": total, "hands": card.hands} if card.game.lowest_wins else {}
        yield person, counts | points | {"halves beaten": 2 * behind + tied}


def _ranked(person: Person, sums: Counter[str]) -> Ranked:
    beaten = Fraction(sums["halves beaten"], 2 * max(sums["opponents"], 1))
    points = Fraction(sums["points"], sums["hands"]) if sums["hands"] else None
    return Ranked(person, 0, sums["played"], sums["won"], beaten, points)


@lru_cache(maxsize=16)
def night_of(group: Group, day: Day) -> Night:
    """A group's night on one date. Many phones ask for it at once, and it is worked out once."""
    return Night(day, group.season(day, day))


def nights(tables: Sequence[MemberTable]) -> Iterator[Night]:
    """Group tables into nights, newest first. The tables must be in order of date."""
    for day, alike in groupby(reversed(tables), key=lambda member: member.day):
        yield Night(day, list(alike))


def finished_at(group: Group, night: Night) -> int | None:
    """The version at which a night was finished, unless a table has been added to it since."""
    versions = (e.version for e, finish in group.actions(FinishNight) if finish.day == night.day)
    return next(
        (v for v in versions if all(v > member.first_number for member in night.tables)), None
    )
