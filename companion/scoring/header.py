"""How a table was set up."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from companion.scoring.coin import Coin
from companion.scoring.errors import Impossible
from companion.scoring.game import Game
from companion.scoring.names import Names, with_name
from companion.scoring.options import Options


@dataclass(frozen=True)
class Header:
    game: Game
    names: Names
    options: Options
    """Every option, so that a later change of default cannot alter the table."""
    title: str = ""
    coin: Coin | None = None


def checked_players(game: Game, typed: Iterable[str]) -> Names:
    typed = list(typed)
    if len(typed) not in game.seats:
        remedy = "Add the others" if len(typed) < game.seats[0] else "Leave someone out"
        raise Impossible(f"{game.title} is for {game.seats_in_words}, not {len(typed)}. {remedy}.")
    nobody: Names = ()
    return reduce(with_name, typed, nobody)
