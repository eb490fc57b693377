"""What a game tells the shared code about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.table.entry import Entry
from companion.scoring.table.ruleset import Ruleset
from companion.scoring.table.state import Table

Counts = Mapping[str, int]
"""One player's statistics, by name. Every game has `played` and `won`."""


def count_matches(table: Table, player: Player) -> Counts:
    """Count a finished match as played by this player, with their place and whether they won."""
    place = table.place_of(player) if (winners := table.winners) else 0
    return {"played": int(bool(winners)), "won": int(player in winners), "places": place}


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Ruleset):
    """A game's ruleset, together with its names and the kinds of entry that it accepts."""

    id: str
    """The game's name in records, stored tables and URLs. It may never change."""
    title: str
    blurb: str
    aliases: tuple[str, ...] = ()
    entries: tuple[type[Entry], ...]
    card_names: Mapping[str, Card] = field(default_factory=dict)
    """Cards that have names of their own, such as Knave Knocker."""
    marks: tuple[str, ...] = ()
    """The words, besides cards, that may follow a player's number in a result."""
    statistics: Callable[[Table, Player], Counts] = count_matches
    """Gives a player's statistics at a table. If it changes, raise `SCORECARD_VERSION`."""
    standing: tuple[str, ...] = ("played", "won", "places")
    """The statistics that a group's standings give."""
    ranked_by: str = "won"
    """The statistic by which the standings rank people. The average of any `places` breaks ties."""
    best_seats: int = 0
    """The number of players for which the game is made, if there is one."""

    def has(self, entry: type[Entry]) -> bool:
        """Whether this kind of entry can be made at the game's tables."""
        return entry in self.entries
