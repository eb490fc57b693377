"""The registry of each game's own screens. A game with none is scored by typing."""

from flask import abort

from companion.scoring.games.registry import GAMES
from companion.scoring.table.game import Game
from companion.web.games import hearts, nazareen
from companion.web.games.base import GameScreens

SCREENS = {"hearts": hearts.HeartsScreens(), "queen-nazareen": nazareen.NazareenScreens()}

_PLAIN = GameScreens()


def screens_of(game: Game) -> GameScreens:
    """What a game adds to the shared screens."""
    return SCREENS.get(game.id, _PLAIN)


def game_or_404(game_id: str) -> Game:
    """The game that an address names."""
    return GAMES.get(game_id) or abort(404)
