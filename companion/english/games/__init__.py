"""A module for each game, with its kinds of term (`OwnKind`), its `PHRASES` and its `TOPICS`."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.english.games import hearts, nazareen
from companion.english.topics import rulings
from companion.english.topics.scene import Topic
from companion.english.words import lexicon
from companion.english.words.lexicon import PhrasePattern
from companion.scoring.table.game import Game


class Speech(NamedTuple):
    """All the phrases and topics that are understood in one game."""

    phrases: Sequence[PhrasePattern]
    topics: Sequence[Topic]


_MODULES = {"hearts": hearts, "queen-nazareen": nazareen}


def speech_of(game: Game) -> Speech:
    """The shared phrases and topics, followed by the game's own if it has a module here."""
    if (own := _MODULES.get(game.id)) is None:
        return Speech(lexicon.PHRASES, rulings.TOPICS)
    return Speech((*lexicon.PHRASES, *own.PHRASES), (*rulings.TOPICS, *own.TOPICS))


def compile_phrases() -> None:
    """Compile every phrase now, so that a server's first sentence is as quick as the rest."""
    for phrases in (lexicon.PHRASES, *(own.PHRASES for own in _MODULES.values())):
        for pattern, _, _ in phrases:
            lexicon.compiled(pattern)
