"""The draw for a round: a pure function of the people, the night so far and a seed.

People are numbered from 0 here, in the order in which the caller lists them.
"""

from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from companion.scoring.table.game import Game

MOST_SWAPS = 2500
"""The search for a mix stops here, since people sometimes cannot all be kept apart."""

T = TypeVar("T")
Meetings = Sequence[Sequence[int]]
"""How often each two people have sat at one table."""


def table_sizes(game: Game, people: int) -> list[int]:
    """How many sit at each table of a round. The sizes differ by one at most, largest first."""
    count = -(-people // game.seats[-1])
    if count > 1 and (best := game.best_seats):
        count = (2 * people + best - 1) // (2 * best)  # To the nearest, with halves rounded down.
    return [people // count + (table < people % count) for table in range(count)]


def at_tables(game: Game, in_order: Sequence[T]) -> list[Sequence[T]]:
    """Seat people at the tables of a round in this order, from the first seat of table 1."""
    sizes = table_sizes(game, len(in_order))
    return [in_order[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]


def by_rank(game: Game, places: Sequence[int], seed: int) -> list[int]:
    """An order for `at_tables` that has the best places at table 1. Lots decide the rest."""
    lots = Random(seed)
    best_first = sorted(lots.sample(range(len(places)), len(places)), key=places.__getitem__)
    return [p for table in at_tables(game, best_first) for p in lots.sample(table, len(table))]


def mixed(game: Game, met: Meetings, seed: int) -> list[int]:
    """An order for `at_tables` that keeps apart, as far as it can, people who have met.

    It starts from lots. Then it takes someone who sits with a person they have met, and makes
    their best swap, again and again. A swap may make things worse, which leads out of dead ends.
    """
    lots = Random(seed)
    seating = _Seating(game, met, lots.sample(range(len(met)), len(met)))
    best, fewest, resting = list(seating.order), seating.repeats, list[int]()
    for _ in range(MOST_SWAPS if len(seating.company) > 1 else 0):
        if not fewest:
            break
        person = lots.choice(seating.with_repeats())
        costs = seating.costs_of_swaps(person)
        # Those who have just moved stay put, or the last swap would often just be reversed.
        costs = {other: cost for other, cost in costs.items() if other not in resting} or costs
        least = min(costs.values())
        partner = lots.choice([other for other in costs if costs[other] == least])
        seating.swap(person, partner, least)
        resting = [person, partner]
        if seating.repeats < fewest:
            best, fewest = list(seating.order), seating.repeats
    return best


class _Seating:
    """People at tables, with running counts of how often they have met those at each table."""

    def __init__(self, game: Game, met: Meetings, order: list[int]) -> None:
        tables = at_tables(game, order)
        self.met, self.order = met, order
        self.table_of = {person: at for at, table in enumerate(tables) for person in table}
        self.company = [list(map(sum, zip(*(met[p] for p in t), strict=True))) for t in tables]
        """For each table and each person, that person's meetings with the people at the table."""
        self.repeats = sum(self.company[at][person] for person, at in self.table_of.items()) // 2

    def with_repeats(self) -> list[int]:
        return [person for person, at in self.table_of.items() if self.company[at][person]]

    def costs_of_swaps(self, person: int) -> dict[int, int]:
        """By how much `repeats` would grow if a person swapped with each one at another table."""
        own, met = self.company[self.table_of[person]], self.met[person]
        return {
            other: theirs[person] - theirs[other] + own[other] - own[person] - 2 * met[other]
            for other, at in self.table_of.items()
            if (theirs := self.company[at]) is not own
        }

    def swap(self, one: int, other: int, cost: int) -> None:
        seats, tables = (self.order.index(one), self.order.index(other)), self.table_of
        self.order[seats[0]], self.order[seats[1]] = other, one
        tables[one], tables[other] = tables[other], tables[one]
        for comes, goes in ((one, other), (other, one)):
            counts = zip(self.company[tables[comes]], self.met[comes], self.met[goes], strict=True)
            self.company[tables[comes]] = [was + more - less for was, more, less in counts]
        self.repeats += cost
