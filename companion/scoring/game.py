"""What a game tells the shared code about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from companion.scoring.hand import Hand
from companion.scoring.names import Player
from companion.scoring.options import Option

if TYPE_CHECKING:
    from companion.scoring.entry import Entry
    from companion.scoring.table import Table


class Fact(NamedTuple):
    """Something that people enjoy knowing afterwards, counted by player."""

    title: str
    counts: Mapping[Player, int]


class FoulRule(NamedTuple):
    name: str
    rule: str

    def __str__(self) -> str:
        return f"{self.name}: {self.rule}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    id: str
    title: str
    blurb: str
    aliases: tuple[str, ...] = ()
    seats: range
    hand: type[Hand]
    entries: tuple[type["Entry"], ...]
    options: tuple[Option, ...] = ()
    for_coins: bool = False
    """Scores are coins won from the others, and so debts. Otherwise they are points."""
    lowest_wins: bool = False
    fouls: Mapping[str, FoulRule] = field(default_factory=dict)
    target: Callable[["Table[Any]"], int | None] = lambda table: None
    winners: Callable[["Table[Any]"], tuple[Player, ...]] = lambda table: ()
    """Asked while no hand is open; any winner ends the match."""
    facts: Callable[["Table[Any]"], list[Fact]] = lambda table: []

    @property
    def players_may_change(self) -> bool:
        return any(entry.kind == "joins" for entry in self.entries)

    @property
    def unit(self) -> str:
        return "coin" if self.for_coins else "point"

    @property
    def seats_in_words(self) -> str:
        fewest, most = self.seats[0], self.seats[-1]
        return f"{fewest} players" if fewest == most else f"{fewest} to {most} players"
