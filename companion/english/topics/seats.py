"""The phrases and topics for joining and leaving, in a game whose players may change."""

from collections.abc import Iterator

from companion.english.topics.scene import Guess, Scene, Support, Unclear, topic
from companion.english.words.phrases import phrase
from companion.english.words.terms import Kind, Role, SentenceReading, Term
from companion.scoring.basics.names import Player
from companion.scoring.entries.seats import Joins, Leaves, Returns

_AFTER_A_NAME = "after a name"

PHRASES = (
    phrase(
        """(?:re)?join(?:s|ed|ing)?(?: in)?|deal(?= (?:\\w+ ){1,2}(?:back )?in )|deal in|new player|
        (?:sit(?:s|ting)?|sat) (?:in|down)|pull(?:s|ed|ing)? up a chair|wants? (?:in|to play)|
        (?:comes?|coming|came) (?:back|in)|back in|is back|return(?:s|ed|ing)|welcome|arrived|
        count(?= \\w+ in )|turned up""",
        Kind.JOIN,
    ),
    phrase("adds?|adding|back|in(?= , | $)|is playing|seat", Kind.JOIN, doubt=0.4),
    phrase(
        """leav(?:es?|ing)|quits?|quitting|
        (?:go(?:es|ing|ne)?|went|head(?:s|ed|ing)?|off) (?:home|to bed|off)|heading out|
        (?:sit(?:s|ting)?|sat)(?: this(?: one| hand)?| one)? out|
        (?:drop(?:s|ped|ping)?|bow(?:s|ed|ing)?|cash(?:es|ed|ing)?) out|retir(?:es|ed|ing)|
        call(?:s|ed|ing)? it (?:a night|a day|quits)|
        (?:done|out|off) for (?:the night|tonight|today)|
        (?:has|have|had|got|needs?) to (?:go|run|dash|leave)|gotta (?:go|run)|had enough|
        (?:deal|count)(?= \\w+ out )|tak(?:es|ing) a break|left the (?:game|table)""",
        Kind.LEAVE,
    ),
    phrase("left|off|gone", (Kind.LEAVE, _AFTER_A_NAME), doubt=0.4),
    phrase("(?:and|then)(?: then)? left(?= (?:, )?$)", Kind.AND, Kind.LEAVE),
    phrase("remove", Kind.LEAVE),
    phrase("leav(?:es|ing)(?= (?:\\w+ ){1,2}(?:with|on|holding) )", Kind.FILLER),
    phrase("after|(?:to |on )?(?:the )?left of|between|behind", Kind.AFTER),
    phrase("before|(?:to |on )?(?:the )?right of|ahead of|in front of", Kind.BEFORE),
    phrase("next to|beside|opposite|near", Kind.BESIDE),
    phrase("left", (Kind.AFTER, "own"), doubt=0.1),
    phrase("right(?! ,)(?! now)", (Kind.BEFORE, "own"), doubt=0.1),
)
_SIDES = (Kind.AFTER, Kind.BEFORE, Kind.BESIDE)


@topic(Kind.JOIN, Kind.FUTURE, Kind.DEAL, Kind.PLAY, Kind.HE, *_SIDES)
def joins(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A player joins or returns: `Fiona's going to join us, on Omar's left`."""
    if not reading.has(Kind.JOIN):
        return
    seating = scene.table.seating
    seated = [p for p in reading.players if p in seating.seated]
    seated += [scene.speaker] if reading.has(Kind.MY) and scene.speaker in seating.seated else []
    back = [player for player in reading.players if player in seating.away]
    if seated and not reading.has(*_SIDES):  # Another reading may have the side.
        yield Guess(Unclear(f"Say who joins, and on which side of {scene.named(seated[:1])}."), 1)
        return
    name = [] if back else _newcomer(reading)
    after = _neighbour(reading, seated, scene)
    typed = " ".join(word.said if word.said[0].isupper() else word.said.title() for word in name)
    entry = Returns(scene.only_one(back, "is back"), after) if back else Joins(typed, after)
    yield Guess([entry], support=Support.WHOLE, uses=name)


def _newcomer(reading: SentenceReading) -> list[Term]:
    """The new player's name: the only run of unknown words, or the only capitalised run."""
    runs: list[list[Term]] = [[]]
    for term in reading:
        runs[-1].append(term) if term.kind is Kind.UNKNOWN else runs.append([])
    names = [run for run in runs if run]
    capitals = [named for run in names if (named := [t for t in run if t.said[0].isupper()])]
    if len(found := capitals or names) != 1 or len(found[0]) > 2:
        raise Unclear("Say the newcomer's name.")
    return found[0]


def _neighbour(reading: SentenceReading, named: list[Player], scene: Scene) -> Player | None:
    """The player on whose left the newcomer sits, or None if the sentence gives no place."""
    seated = scene.table.seating.seated
    if not named and None in reading.values(*_SIDES):
        return scene.who("has the newcomer on their left")
    if not named:
        return None
    before = {player: seated[seated.index(player) - 1] for player in named}
    if len(named) == 2 and (between := [p for p in named if p in before.values()]):
        return between[0]
    if len(named) == 1 and reading.has(Kind.AFTER) != reading.has(Kind.BEFORE):
        return named[0] if reading.has(Kind.AFTER) else before[named[0]]
    name, sides = scene.named(named[:1]), {"Left": named[0], "Right": before[named[0]]}
    return scene.ask(f"On which side of {name}?", f"Say on which side of {name}.", sides)


@topic(Kind.LEAVE, Kind.FUTURE, Role.FINISH, Kind.DEAL, Kind.EACH)
def leaves(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """Players leave: `That's me done, I'm off to bed`."""
    if reading.has(Kind.LEAVE):
        before = [term for term in reading.split_at(Kind.LEAVE)[0] if term.kind is not Kind.JUST]
        is_plain = before and before[-1].kind is Kind.PLAYER and not reading.has(Role.FINISH)
        if reading.values(Kind.LEAVE) == [_AFTER_A_NAME] and not is_plain:
            return
        clause = reading.clause_with(Kind.LEAVE)
        if not (clause.has(Kind.AND) and len(players := clause.players) > 1):
            players = [scene.only_one(clause.players or reading.players, "leaves")]
        yield Guess([Leaves(player) for player in players], support=Support.WHOLE)
