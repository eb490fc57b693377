"""What a game tells the shared code about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.scoring.basics.cards import Card
from companion.scoring.table.career import Career
from companion.scoring.table.entry import Entry
from companion.scoring.table.ruleset import Ruleset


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
    career: Career = field(default_factory=Career)

    def has(self, entry: type[Entry]) -> bool:
        """Whether this kind of entry can be made at the game's tables."""
        return entry in self.entries
