"""The kinds of term and the phrases that only Queen Nazareen has."""

from companion.english.words.phrases import COUNT, EVERYONE, NEVER, NOBODY, ZERO, phrase
from companion.english.words.terms import BaseKind, Kind, Role, SentenceReading
from companion.scoring.basics.cards import JACK, QUEEN
from companion.scoring.games.nazareen.options import (
    CARDS_EACH,
    KNAVE_KNOCKER,
    QUEEN_NAZAREEN,
    SPECIAL_COINS,
)


class OwnKind(BaseKind):
    """The kinds of term that only Queen Nazareen has."""

    OUT = Role.FACT, Role.RESULT, Role.FINISH, Role.EVIDENCE
    STOP = Role.FACT, Role.EVIDENCE
    CLAIM = Role.FACT
    IN_TIME = Role.FACT
    MISS = Role.FACT, Role.RESULT
    BESIDES = ()
    HELD = Role.FACT, Role.RESULT


REMINDER = "reminder"
_CALL = "(?:call|claim|say|shout|announce|ask|collect|speak|declare)"
_SPECIAL = "(?:\\w+ )?(?:queen|jack|knave|knocker|naz\\w*|qd|jc)"
_LEFT_WITH = "(?:was |is |got )?(?:left|caught|stuck|stranded|ended(?: up)?|finished|died) with"
_CALLED = "(?:called|claimed|said|shouted|announced|asked|collected|spoke|declared)"

PHRASES = (
    phrase("(?:queen (?:of )?)?naz\\w*|(?:queen )?nas[ae]r\\w+", (Kind.CARD, QUEEN_NAZAREEN)),
    phrase("(?:(?:knave|nave|naive|jack) ?)?k?n[oa](?:ck|k)(?:er|a)s?", (Kind.CARD, KNAVE_KNOCKER)),
    phrase(
        """out|(?:wins?|won|takes|took|one)(?= (?:the|this|that) (?:hand|round|one) )|wins?|won|
        winner|finish(?:es|ed)?(?! with| on)(?: all (?:his|her|my) cards)?|empt(?:y|ied)|
        clear(?:s|ed)|done|(?:takes|took) it|
        (?:got|gets) rid of(?: the lot| (?:them )?all(?: five| 5)?| everything|
        (?: all)? (?:his|hers?|my|their)(?: last(?: one)?)?(?: cards?)?)|(?:played|plays|laid|
        dumped|shed) (?:\\w+ last(?: one)?|(?:them )?all|everything)""",
        OwnKind.OUT,
    ),
    phrase("(?:got|gets|takes|took) it|(?:hand|round) (?:went|goes) to", OwnKind.OUT, doubt=0.2),
    phrase(
        f"""(?:{_LEFT_WITH}|s[ai]t(?:ting)? on|still (?:had|has|have|got)|
        (?:it|thats|one|which)(?: is| was)?) (?:both )?(?:the|that|his|her|my)(?= {_SPECIAL} )|
        kept|keeping|sav(?:ed|ing)|
        h[ua]ng(?:ing)? on ?to|including|includes|incl?|(?:one|both|two) of (?:them|those|these|
        which|his|hers|mine|em)(?= (?:\\w+ ){{0,3}}{_SPECIAL} )|among (?:them|those)|unplayed|
        unused|useless|wasted|stuck|stranded|undealt|in (?:his|her|my|their) (?:hand|mitt|paw)s?|
        in hand(?! {COUNT} )|in(?= \\w+ hand )|all along|
        the (?:whole|entire) (?:hand|time|round|game)""",
        Kind.HOLD,
    ),
    phrase(
        f"{_LEFT_WITH} (?:just|only|nothing but)(?= the {_SPECIAL} )",
        Kind.HOLD,
        Kind.JUST,
    ),
    phrase("(?:played|laid|shed|g[eo]ts? rid of) (?:all|everything) (?:but|bar|except)", Kind.GET),
    phrase(
        "(?<!all )of (?:his|her|my|their) (?:five|5)|ran(?= out )|another(?= win )", Kind.FILLER
    ),
    phrase("get rid of|get (?:it|them|either(?: one)?) (?:out|down)", Kind.PLAY),
    phrase(
        "(?:only|last|one) card(?: left)?(?= (?:was|is|being) )|as \\w+ only card",
        Kind.HOLD,
        Kind.JUST,
    ),
    phrase(
        f"(?:got|gets|put|puts)(?= (?:the|his|her|my) {_SPECIAL} (?:\\w+ ){{0,2}}(?:down|away) )",
        Kind.PLAY,
    ),
    phrase(f"(?:got|gets) rid of(?= (?:just |only )?(?:{COUNT}|the {_SPECIAL}) )", Kind.PLAY),
    phrase(
        """(?:collect(?:s|ed|ing)?|(?:got|gets|was) paid|cashe[sd] in) (?:for|on)|
        (?:collect(?:s|ed)|cashe[sd] in) the""",
        Kind.PLAY,
    ),
    phrase("(?:got|get|had|managed|forced|first) to (?:play|use|lay|lead)", Kind.PLAY),
    phrase("to (?:play|use|lay|lead)", Kind.PLAY, Kind.HOLD),
    phrase("others?", OwnKind.BESIDES, doubt=0.01),
    phrase("another(?: one| card)?", (Kind.NUMBER, 1), OwnKind.BESIDES, doubt=0.01),
    phrase("remembered to|(?<=out )(?:on|with) (?:an?|the) (?:ace|king)(?: of \\w+)?", Kind.FILLER),
    phrase("my last (?:card|one)|my hand(?: is)? empty", Kind.ME, OwnKind.OUT),
    phrase(rf"no(?= (?:{COUNT}|jack|queen|king|ace) (?:,|so|of) )", OwnKind.STOP, doubt=0.2),
    phrase("false stop", Kind.FOUL),
    phrase(r"call(?:s|ed|ing)?(?! (?:\w+ ){1,2}(?:out|on|for) )(?: a)? false stop", Kind.CHALLENGE),
    phrase("stock", OwnKind.STOP, doubt=0.5),
    phrase("home", OwnKind.OUT, doubt=0.3),
    phrase("done", Kind.FILLER, doubt=0.4),
    phrase("(?:no|without) cards|none left", ZERO),
    phrase(
        f"""full hand|whole hand|all (?:of )?(?:his|her|my|their)(?: cards)?(?! five| 5)|the lot|
        {NEVER} (?:play(?:ed)?|lay|laid|get to play|got to play|(?:get|got) rid of|
        put down) (?:a (?:single )?(?:card|thing|one)|anything|any|at all|once)(?: cards)?|
        {NEVER} played(?! (?:it|the|her|his|my|them|either) )|
        {NEVER} (?:got|get) a (?:card down|look in|go|turn|card out)""",
        (Kind.NUMBER, CARDS_EACH),
    ),
    phrase(
        f"""stop(?:s|ped)?|{NOBODY}(?: has| have| had| can)?(?: got| go| follow| play)?|dead|
        blocked|(?:run )?(?:ends|dies|died)|run (?:is )?(?:over|done|finished)|end of (?:the )?run|
        no takers|in the (?:stock|pile|deck|pack|kitty)|(?:isnt|not) (?:out|in play|there)""",
        OwnKind.STOP,
    ),
    phrase("(?:the )?next(?: one| card)?", Kind.NEXT, doubt=0.3),
    phrase("(?:has|got|have|plays) it", Kind.NEXT, doubt=0.3),
    phrase("through(?: to)?|thru|up to|all the way to", Kind.THROUGH),
    phrase(
        f"""claim(?:s|ed|ing)?|call(?:s|ed|ing)?|shout(?:s|ed)|announce[sd]|
        {EVERYONE} (?:pays?|owes?)|wants? (?:paying|(?:his|her|my) \\w+)|demands?|
        ask(?:s|ed|ing) for""",
        OwnKind.CLAIM,
    ),
    phrase("(?:pay|cough) up|pay me", (OwnKind.CLAIM, REMINDER)),
    phrase(
        "in time|on time|(?:we|everyone)(?: all)? heard|did (?:call|claim|say)|allow",
        OwnKind.IN_TIME,
    ),
    phrase(
        f"""miss(?:es|ed)?(?: out)?|forg[eo]ts?(?: to {_CALL})?|
        (?:{NEVER}|failed to) (?:{_CALL}|{_CALLED})|
        too (?:late|slow)(?: calling| claiming| to {_CALL})?|without (?:calling|claiming|saying)|
        un(?:called|claimed)|said nothing|(?:kept|stayed) quiet|no (?:coins|payment|pay|call|claim)|
        {NEVER} notice""",
        OwnKind.MISS,
    ),
)
BY_RANK = {QUEEN: QUEEN_NAZAREEN, JACK: KNAVE_KNOCKER}


def with_specials(reading: SentenceReading) -> SentenceReading | None:
    """The reading with `the queen` and `the jack` as special cards, or None if it has others."""
    named = reading.with_ranks_as(BY_RANK)
    return named if {*named.values(Kind.CARD)} <= SPECIAL_COINS.keys() else None
