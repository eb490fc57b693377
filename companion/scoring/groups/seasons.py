"""Standings, places and head-to-head records, over any selection of a group's tables."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple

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
    """The statistics of all who have played, best first. On a tie, fewer games played is first."""
    played = [pair for pair in careers(tables, game).items() if pair[1]["played"]]
    return dict(sorted(played, key=lambda pair: (_merit(pair[1], game), pair[1]["played"])))


def ranks(ranked: dict[Person, Counter[str]], game: Game) -> list[int]:
    """The place of each person in some `standings`."""
    return shared_places(_merit(counts, game) for counts in ranked.values())


def shared_places(in_order: Iterable[Hashable]) -> list[int]:
    """The place of each of some figures, which are in order. Equal figures share a place."""
    first: dict[Hashable, int] = {}
    return [first.setdefault(figure, place) for place, figure in enumerate(in_order, 1)]


def _merit(counts: Counter[str], game: Game) -> tuple[int, Fraction]:
    """What the standings are sorted by. Less is better."""
    return -counts[game.ranked_by], Fraction(counts["places"], counts["played"])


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
    return dict(zip(totals, shared_places(totals.values()), strict=True))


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
