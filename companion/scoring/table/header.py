"""How a table was set up."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Names, with_name
from companion.scoring.basics.options import Options
from companion.scoring.money.coin import Coin
from companion.scoring.table.game import Game


@dataclass(frozen=True)
class Header:
    """A table's setup: the lines of a record that come before the first entry."""

    game: Game
    names: Names
    options: Options
    """The value of every option, so that a later change of a default cannot alter the table."""
    title: str = ""
    coin: Coin | None = None
    day: Day | None = None


def check_players(game: Game, typed: Iterable[str]) -> Names:
    """Tidy the typed names. Raises a Refusal for a bad name or the wrong number of players."""
    typed = list(typed)
    if len(typed) not in game.seats:
        remedy = "Add the others" if len(typed) < game.seats[0] else "Leave someone out"
        raise Impossible(
            f"{game.title} is for {game.seats_in_words}, not {len(typed)}. {remedy}.",
            code="player-count",
        )
    nobody: Names = ()
    return reduce(with_name, typed, nobody)
