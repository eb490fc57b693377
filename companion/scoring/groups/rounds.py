"""A round that is yet to start: who sits where, and the books of its tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Self

from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import OverLimit, Unreadable
from companion.scoring.basics.names import Names, check_name
from companion.scoring.basics.options import Options
from companion.scoring.basics.words import cited
from companion.scoring.groups.decisions import MAX_PEOPLE
from companion.scoring.groups.draws import at_tables, by_rank, mixed, table_sizes
from companion.scoring.groups.group import Group
from companion.scoring.groups.habits import new_book
from companion.scoring.groups.nights import night_of
from companion.scoring.log.book import Book
from companion.scoring.table.game import Game
from companion.scoring.table.header import check_players

MIX, RANKED = "mix", "ranked"


@dataclass(frozen=True)
class Round:
    """The tables of one round of a night."""

    game: Game
    options: Options
    day: Day
    number: int
    names: Names
    """Everyone who plays, in the order of their seats, from the first seat of table 1."""

    @classmethod
    def checked(
        cls, game: Game, options: Options, day: Day, number: int, typed: Sequence[str]
    ) -> Self:
        """A round of these people in this order. Raises a Refusal if they cannot play it."""
        if len(typed) > MAX_PEOPLE:
            raise OverLimit(f"A round seats at most {MAX_PEOPLE} people. Leave some out.")
        names = list(check_players(game, typed[: game.seats[-1]]))
        for text in typed[len(names) :]:
            names.append(check_name(text, names))
        for size in set(table_sizes(game, len(names))):
            game.check_setup(size, options)
        return cls(game, options, day, number, tuple(names))

    @property
    def tables(self) -> list[Sequence[str]]:
        """The names at each table, clockwise from its first dealer."""
        return at_tables(self.game, self.names)

    def drawn(self, group: Group, how: str, seed: int) -> Self:
        """The round with its people seated by a `MIX` or a `RANKED` draw."""
        night, count = night_of(group, self.day).before_round(self.number), len(self.names)
        people = list(map(group.roster.find, self.names))
        if how == RANKED:
            places: dict[int | None, int] = {line.person: line.place for line in night.ranking}
            order = by_rank(self.game, [places.get(p, len(places) + 1) for p in people], seed)
        elif how == MIX:
            index = {person: index for index, person in enumerate(people)}
            met = [[0] * count for _ in people]
            for member in night.tables:
                for one, other in permutations({index[p] for p in member.people if p in index}, 2):
                    met[one][other] += 1
            order = mixed(self.game, met, seed)
        else:
            raise Unreadable(f"There is no draw {cited(how)}. Give {MIX} or {RANKED}.")
        return replace(self, names=tuple(self.names[index] for index in order))

    def swapped(self, one: str, other: str) -> Self:
        """The round with two of its people in each other's seats."""
        swaps = {one: other, other: one} if {one, other} <= {*self.names} else {}
        return replace(self, names=tuple(swaps.get(name, name) for name in self.names))

    def books(self, group: Group) -> list[Book]:
        """An empty book for each table. A name that the group knows is spelled as it is there."""
        known = [(name, group.roster.find(name)) for name in self.names]
        names = [name if person is None else group.names[person] for name, person in known]
        return [
            new_book(group, self.game, seated, self.options, self.day, self._title(table))
            for table, seated in enumerate(at_tables(self.game, names), 1)
        ]

    def _title(self, table: int) -> str:
        return f"Round {self.number}, table {table}"
