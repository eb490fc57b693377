"""The statistics that a game keeps for each player, added up over a group's tables."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from companion.scoring.basics.names import Player
from companion.scoring.table.state import Table

Counts = Mapping[str, int]
"""One player's statistics, by name. Every game has `played` and `won`."""


def count_matches(table: Table, player: Player) -> Counts:
    """Count a finished match as played by this player, and as won if they are a winner."""
    return {"played": int(bool(table.winners)), "won": int(player in table.winners)}


class Career(NamedTuple):
    """Which statistics a game keeps, and which of them the standings show."""

    figures: Callable[[Table, Player], Counts] = count_matches
    """Gives a player's statistics at a table. If it changes, raise `SCORECARD_VERSION`."""
    standing: tuple[str, ...] = ("played", "won")
    """The statistics that the standings show. Players are ranked by the last."""
