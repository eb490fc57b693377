"""The part of a game that a table's state depends on."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.scoring.basics.names import Player
from companion.scoring.basics.options import Option, Options
from companion.scoring.table.hand import Hand


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset:
    """How many may sit, what they are dealt, what they may choose, and when a match is over."""

    seats: range
    hand: type[Hand]
    options: tuple[Option, ...] = ()
    lowest_wins: bool = False
    target_option: Option | None = None
    """The option that holds the total which ends a match, if there is one."""
    winners: Callable[[tuple[int, ...], Options], tuple[Player, ...]] = lambda totals, options: ()
    """Who has won with these totals. It is asked between hands, and any winner ends the match."""
    check_setup: Callable[[int, Options], None] = lambda players, options: None
    """Refuses options that do not suit this many players."""
    real_coins: Callable[[Options], bool] = lambda options: False
    """Whether whatever is won changes hands on the spot."""

    @property
    def seats_in_words(self) -> str:
        """`4 players`, or `4 to 10 players`."""
        fewest, most = self.seats[0], self.seats[-1]
        return f"{fewest} players" if fewest == most else f"{fewest} to {most} players"
