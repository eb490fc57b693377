"""Standings, nights and head-to-head records, over any selection of a group's tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.groups.group import MemberTable
from companion.scoring.groups.roster import Person
from companion.scoring.table.game import Counts, Game


def careers(tables: Iterable[MemberTable], game: Game) -> dict[Person, Counter[str]]:
    """The summed statistics of each person who has sat at these tables of one game."""
    counts = defaultdict[Person, list[Counts]](list)
    for member in tables:
        if member.scorecard.game.id == game.id:
            for person, row in member.rows:
                counts[person].append(row.counts)
    return {
        person: Counter({key: sum(map(itemgetter(key), each)) for key in each[0]})
        for person, each in counts.items()
    }


def standings(tables: Iterable[MemberTable], game: Game) -> dict[Person, Counter[str]]:
    """The statistics of all who have played, best first. On a tie, fewer games played is better."""
    played = [pair for pair in careers(tables, game).items() if pair[1]["played"]]
    ranked_by = game.standing[-1]
    return dict(sorted(played, key=lambda pair: (-pair[1][ranked_by], pair[1]["played"])))


def ranks(ranked: dict[Person, Counter[str]], game: Game) -> list[int]:
    """The place of each person in some `standings`, from 1. Equal figures share a place."""
    figures = [counts[game.standing[-1]] for counts in ranked.values()]
    return [figures.index(figure) + 1 for figure in figures]


def totals_at(member: MemberTable) -> dict[Person, int]:
    """The total of each person who has played a hand at a table, best first."""
    totals = Counter[Person]()
    for person, row in member.rows:
        if row.has_played:
            totals[person] += row.total
    highest_wins = not member.scorecard.game.lowest_wins
    return dict(sorted(totals.items(), key=itemgetter(1), reverse=highest_wins))


def places_at(member: MemberTable) -> dict[Person, int]:
    """Each person's place at a table, from 1. People with equal totals share a place."""
    totals = totals_at(member)
    in_order = list(totals.values())
    return {person: in_order.index(total) + 1 for person, total in totals.items()}


class Night(NamedTuple):
    """The tables of one date."""

    day: Day
    tables: Sequence[MemberTable]

    @property
    def is_decided(self) -> bool:
        """Whether every table at which a hand was scored has its result."""
        return all(member.scorecard.is_decided for member in self.tables if member.scorecard.hands)

    @property
    def winners(self) -> list[Person]:
        """The people who came first at most tables. On a tie, those who beat most opponents.

        Each table counts the opponents beaten as a fraction of all the opponents there.
        """
        firsts, beaten = Counter[Person](), defaultdict[Person, Fraction](Fraction)
        for places in map(places_at, self.tables):
            for person, place in places.items():
                firsts[person] += place == 1
                behind = sum(other > place for other in places.values())
                beaten[person] += Fraction(behind, max(len(places) - 1, 1))
        best = max(((firsts[person], beaten[person]) for person in firsts), default=None)
        return [person for person in sorted(firsts) if (firsts[person], beaten[person]) == best]


def nights(tables: Sequence[MemberTable]) -> Iterator[Night]:
    """Group tables into nights, newest first. The tables must be in order of date."""
    for day, alike in groupby(reversed(tables), key=lambda member: member.day):
        yield Night(day, list(alike)[::-1])


class Rivalry(NamedTuple):
    """At how many tables one person finished ahead of another, level with them, and behind."""

    ahead: int
    level: int
    behind: int


def rivalries(tables: Iterable[MemberTable], person: Person) -> dict[Person, Rivalry]:
    """A person's record against each opponent, the most frequent opponent first."""
    counts = defaultdict[Person, list[int]](lambda: [0, 0, 0])
    for places in (places_at(m) for m in tables if m.scorecard.is_decided and person in m.people):
        for other, place in places.items():
            if other != person and person in places:
                counts[other][(places[person] >= place) + (places[person] > place)] += 1
    return {p: Rivalry(*counts[p]) for p in sorted(counts, key=lambda p: -sum(counts[p]))}


def places_of(tables: Iterable[MemberTable], person: Person) -> list[tuple[MemberTable, int]]:
    """Each decided table at which a person played, with their place there."""
    met = ((m, places_at(m)) for m in tables if m.scorecard.is_decided and person in m.people)
    return [(member, places[person]) for member, places in met if person in places]
