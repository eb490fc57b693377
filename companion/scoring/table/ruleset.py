"""The part of a game that a table's state depends on."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.scoring.basics.names import Player
from companion.scoring.basics.options import Option, Options
from companion.scoring.table.hand import Hand


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset:
    """A game's numbers of players, class of hand, options and rule for ending a match."""

    seats: range
    hand: type[Hand]
    options: tuple[Option, ...] = ()
    lowest_wins: bool = False
    target_option: Option | None = None
    """The option that holds the total which ends a match, if there is one."""
    hands_option: Option | None = None
    """The option that holds the number of hands which ends a match, if there is one."""
    winners: Callable[[tuple[int, ...], int, Options], tuple[Player, ...]] = lambda *_: ()
    """Gives the winners for these totals after this many hands. Any winner ends the match."""
    check_setup: Callable[[int, Options], None] = lambda players, options: None
    """Raises a Refusal if the options do not suit this number of players."""
    passes: Callable[[int], tuple[str, ...]] = lambda players: ()
    """Gives the ways in which this many players pass cards, hand by hand, if they do."""
    real_coins: Callable[[Options], bool] = lambda options: False
    """Says whether, with these options, coins are handed over as soon as they are won."""

    @property
    def limits(self) -> list[Option]:
        """The options that say when a match ends."""
        return [option for option in (self.target_option, self.hands_option) if option]

    @property
    def seats_in_words(self) -> str:
        """How many may play, for messages: `4 players`, or `4 to 10 players`."""
        fewest, most = self.seats[0], self.seats[-1]
        return f"{fewest} players" if fewest == most else f"{fewest} to {most} players"
