"""What the interpreter needs to know of a game."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from companion.english.topics.scene import Scene, Topic
from companion.english.words.phrases import PhrasePattern
from companion.english.words.terms import SentenceReading
from companion.scoring.basics.names import Player
from companion.scoring.table.hand import Hand


class Speech(NamedTuple):
    """How people talk about one game."""

    phrases: Sequence[PhrasePattern] = ()
    topics: Sequence[Topic] = ()
    result: Topic | None = None
    """The topic of a hand's result. It also reads corrections, when `Scene.correcting` is set."""
    restate: Callable[[SentenceReading, Scene], SentenceReading] = lambda reading, _: reading
    """Rewrites the game's roundabout ways of giving a result as plain shares."""
    numbers_in: Callable[[Hand, SentenceReading], Mapping[Player, int]] = lambda hand, _: (
        hand.counted
    )
    """Each player's number in a recorded hand, in the unit that a reading counts in."""
