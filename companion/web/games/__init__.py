"""What each game adds to the shared screens. A game that adds nothing is scored by typing."""

from flask import abort

from companion.scoring.games.registry import GAMES
from companion.scoring.table.game import Game
from companion.web.games.base import GameScreens
from companion.web.games.hearts.screens import HeartsScreens
from companion.web.games.nazareen.screens import NazareenScreens
from companion.web.games.result_fields import SentResult
from companion.web.taps.table_forms import TableForm

SCREENS = {"hearts": HeartsScreens(), "queen-nazareen": NazareenScreens()}

_PLAIN = GameScreens()


def screens_of(game: Game) -> GameScreens:
    """The object that holds a game's own forms, keypad and notices."""
    return SCREENS.get(game.id, _PLAIN)


def read_result(form: TableForm) -> SentResult:
    """Read the game's fields for a hand's result, which were submitted along with this form."""
    return screens_of(form.log.game).result_fields(form.sent).read()


def game_or_404(game_id: str) -> Game:
    """The game that an address names."""
    return GAMES.get(game_id) or abort(404)
