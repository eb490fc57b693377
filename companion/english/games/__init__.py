"""A module for each game, with its kinds of term (`OwnKind`), its `PHRASES` and its `TOPICS`."""

from collections.abc import Sequence

from companion.english.games import hearts, nazareen
from companion.english.topics import rulings
from companion.english.topics.scene import Topic
from companion.english.words import lexicon
from companion.english.words.lexicon import PhrasePattern
from companion.scoring.table.game import Game

_MODULES = {"hearts": hearts, "queen-nazareen": nazareen}


def speech_of(game: Game) -> tuple[Sequence[PhrasePattern], Sequence[Topic]]:
    """The shared phrases and topics, followed by the game's own if it has a module here."""
    if (own := _MODULES.get(game.id)) is None:
        return lexicon.PHRASES, rulings.TOPICS
    return (*lexicon.PHRASES, *own.PHRASES), (*rulings.TOPICS, *own.TOPICS)


def compile_phrases() -> None:
    """Compile every phrase now, so that a server's first sentence is as quick as the rest."""
    for phrases in (lexicon.PHRASES, *(own.PHRASES for own in _MODULES.values())):
        for pattern, _, _ in phrases:
            lexicon.compiled(pattern)
