"""A package for each game, with its own kinds of term, its phrases and its topics."""

from companion.english.games import hearts, nazareen
from companion.english.games.speech import Speech
from companion.english.topics import rulings
from companion.english.words import lexicon, talk
from companion.english.words.phrases import compiled
from companion.scoring.table.game import Game

_SHARED_PHRASES = (*lexicon.PHRASES, *talk.PHRASES)
_BY_GAME = {"hearts": hearts.SPEECH, "queen-nazareen": nazareen.SPEECH}


def speech_of(game: Game) -> Speech:
    """A game's speech, with the phrases and topics that all games share."""
    own = _BY_GAME.get(game.id, Speech())
    return own._replace(
        phrases=(*_SHARED_PHRASES, *own.phrases), topics=(*rulings.TOPICS, *own.topics)
    )


def compile_phrases() -> None:
    """Compile every phrase now, so that a server's first sentence is as quick as the rest."""
    for phrases in (_SHARED_PHRASES, *(own.phrases for own in _BY_GAME.values())):
        for pattern, _, _ in phrases:
            compiled(pattern)
