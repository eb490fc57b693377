"""The registry of games."""

from companion.scoring.errors import Unreadable
from companion.scoring.game import Game
from companion.scoring.hearts import HEARTS
from companion.scoring.names import fold
from companion.scoring.nazareen import NAZAREEN
from companion.scoring.words import cited, did_you_mean, listed

GAMES: dict[str, Game] = {game.id: game for game in (NAZAREEN, HEARTS)}


def game_named(text: str) -> Game:
    for game in GAMES.values():
        if _spelling(text) in map(_spelling, (game.id, game.title, *game.aliases)):
            return game
    raise Unreadable(
        f"There is no game {cited(text)}.{did_you_mean(text, GAMES)} The games are {listed(GAMES)}."
    )


def _spelling(name: str) -> str:
    return fold(name.replace("-", " "))
