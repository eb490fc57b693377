"""What a game counts for a player from one table to the next."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from companion.scoring.basics.names import Player
from companion.scoring.table.state import Table

Counts = Mapping[str, int]
"""Figures that add up over tables. Every game has `played` and `won`."""


def count_matches(table: Table, player: Player) -> Counts:
    """A finished match is played by all, and won by each of its winners."""
    return {"played": int(bool(table.winners)), "won": int(player in table.winners)}


class Career(NamedTuple):
    """How a game's standings are made."""

    figures: Callable[[Table, Player], Counts] = count_matches
    """A player's figures at one table. Changing it means raising `scorecard.SCORECARD_VERSION`."""
    standing: tuple[str, ...] = ("played", "won")
    """The figures that the standings show. The last one ranks them."""
