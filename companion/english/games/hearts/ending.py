"""Sentences about when a match ends: now, or after some number of hands."""

from collections.abc import Iterator

from companion.english.games.hearts.phrases import OwnKind
from companion.english.topics.scene import Guess, Scene, Support, topic
from companion.english.words.phrases import COUNT, phrase
from companion.english.words.terms import Kind, SentenceReading
from companion.scoring.entries.common import ChangeOptions
from companion.scoring.entries.ending import MatchEnds
from companion.scoring.games.hearts.options import HANDS

_MATCH = "(?:the|this|our) (?:game|match)"
_NOW = "(?:now|here|there|early|for (?:tonight|today|the night))"
_END = "(?:end|ending|finish|finishing|stop|stopping|quit|quitting|close out|wrap up)"
_WE_ARE_DONE = "(?:were|we are|thats us) (?:all )?(?:done|finished|stopping|finishing|packing up)"
_DOUBT = 0.1
"""Most of these phrases may be only talk beside a hand's result, so each is an alternative."""

PHRASES = (
    phrase(
        f"""call(?:ing)? it (?:a night|a day|quits|{_NOW})|{_END} {_MATCH}(?: {_NOW})?|
        (?:{_END}|leave it|wrap it up)(?: it| up)? {_NOW}|{_WE_ARE_DONE}(?: playing)?(?: {_NOW})?|
        (?<!s )(?<!that )(?:games?|match)(?: is| has)? (?:over|finished|ended|done)(?: {_NOW})?|
        (?:no more hands|that was (?:the|our) last hand|end it|wrap it up|pack up)(?= , | $)|
        knock it on the head|cut it short|end of {_MATCH}""",
        OwnKind.FINISH_NOW,
        doubt=_DOUBT,
    ),
    phrase(
        "(?:thatll do|thats it|thats all|thats enough) for (?:tonight|today|the night)",
        OwnKind.FINISH_NOW,
    ),
    phrase(
        f"""(?:and then|then|and) (?:(?:we |well )?(?:stop|finish|quit|pack up|call it a \\w+)|
        (?:its )?bed(?:time)?|thats it|{_WE_ARE_DONE})""",
        OwnKind.FINISH_THEN,
    ),
    phrase("^(?:its )?(?:bed ?time|time for bed)(?= $)", OwnKind.FINISH_NOW),
    phrase("bed ?time|time for bed|getting late", Kind.REASON, doubt=_DOUBT),
    phrase(
        f"""hands(?: in (?:all|total)| (?:a|per|this) (?:match|game))?|
        (?:{_END}|ends)(?: {_MATCH})? after(?: hand)?(?= {COUNT} )""",
        OwnKind.HANDS_IN_ALL,
        doubt=_DOUBT,
    ),
    phrase(
        f"more hands?|hands? (?:more|to go|left)|another(?= {COUNT} hands )",
        OwnKind.MORE_HANDS,
        doubt=_DOUBT,
    ),
    phrase(
        "one (?:more|last|final) hand|(?:the )?next hand is (?:the|our) last(?: one)?",
        (Kind.NUMBER, 1),
        OwnKind.MORE_HANDS,
        doubt=_DOUBT,
    ),
)
_AROUND = (Kind.FUTURE, Kind.REASON, Kind.OTHERS, Kind.HOLD, Kind.PLAY)


@topic(OwnKind.FINISH_NOW, *_AROUND)
def finish_now(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """The match ends as it stands: `Let's call it a night`."""
    if reading.has(OwnKind.FINISH_NOW):
        yield Guess([MatchEnds()], 0, Support.WHOLE)


@topic(
    OwnKind.HANDS_IN_ALL,
    OwnKind.MORE_HANDS,
    OwnKind.FINISH_THEN,
    Kind.NUMBER,
    Kind.TARGET,
    Kind.CORRECTION,
    *_AROUND,
)
def number_of_hands(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """The match has a set number of hands: `We're playing eight hands`, `Two more hands`."""
    numbers, begun = reading.values(Kind.NUMBER), len(scene.table.hands)
    if len(numbers) == 1 and reading.has(OwnKind.HANDS_IN_ALL, OwnKind.MORE_HANDS):
        hands = numbers[0] + begun * reading.has(OwnKind.MORE_HANDS)
        if hands > begun and not reading.players:
            yield Guess([ChangeOptions({HANDS.name: str(hands)})])
