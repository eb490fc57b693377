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
    """Count a finished match as played by this player, and as won if they are a winner."""
    return {"played": int(bool(table.winners)), "won": int(player in table.winners)}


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
    standing: tuple[str, ...] = ("played", "won")
    """The statistics that a group's standings show. Players are ranked by the last."""

    def has(self, entry: type[Entry]) -> bool:
        """Whether this kind of entry can be made at the game's tables."""
        return entry in self.entries
