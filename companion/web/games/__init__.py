"""The registry of each game's own screens. A game with none is scored by typing."""

from companion.scoring.game import Game
from companion.web.games import hearts, nazareen
from companion.web.games.base import GameScreens

SCREENS = {"hearts": hearts.SCREENS, "queen-nazareen": nazareen.SCREENS}

_PLAIN = GameScreens()


def screens_of(game: Game) -> GameScreens:
    return SCREENS.get(game.id, _PLAIN)
