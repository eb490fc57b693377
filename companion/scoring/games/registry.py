"""The registry of games."""

from dataclasses import replace

from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.names import spelling_key
from companion.scoring.basics.words import cited, did_you_mean, listed
from companion.scoring.games.hearts import HEARTS
from companion.scoring.games.nazareen import NAZAREEN
from companion.scoring.table.game import Game

_DEFINED = (NAZAREEN, HEARTS)
# The record format accepts a card's name at any table, whichever game defines the name.
_CARD_NAMES = {name: card for game in _DEFINED for name, card in game.card_names.items()}

GAMES: dict[str, Game] = {game.id: replace(game, card_names=_CARD_NAMES) for game in _DEFINED}


def find_game(text: str) -> Game:
    """The game with this id, title or alias. Raises Unreadable if there is none."""
    for game in GAMES.values():
        if _spelling(text) in map(_spelling, (game.id, game.title, *game.aliases)):
            return game
    raise Unreadable(
        f"There is no game {cited(text)}.{did_you_mean(text, GAMES)}"
        f" The games are {listed(GAMES)}.",
        code="unknown-game",
    )


def _spelling(name: str) -> str:
    return spelling_key(name.replace("-", " "))
