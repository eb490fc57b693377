"""The kinds of term and the phrases that only Hearts has."""

from companion.english.words.phrases import NEVER, ZERO, phrase
from companion.english.words.terms import BaseKind, Kind, Role
from companion.scoring.basics import cards
from companion.scoring.basics.cards import HEARTS
from companion.scoring.games.hearts.options import JACK_OF_DIAMONDS, QUEEN_OF_SPADES


class OwnKind(BaseKind):
    """The kinds of term that only Hearts has."""

    MOON = Role.FACT, Role.RESULT, Role.PRIZE
    SUBTRACT = Role.FACT, Role.RESULT
    NO_QUEEN = Role.FACT, Role.RESULT
    LAST_TRICK = Role.FACT, Role.RESULT
    FORFEIT = Role.FACT
    MISSED = Role.FACT
    BLOCKED = Role.FACT
    TAKES_TRICK = Role.CAPTURE
    FINISH_NOW = Role.FACT
    FINISH_THEN = ()
    HANDS_IN_ALL = Role.FACT
    MORE_HANDS = Role.FACT


ALL_HEARTS = -1000  # Stands for `all the hearts`, whose number depends on the pack.
NEAR_MOON = "near moon"  # Marks the rest that is left to a player who missed the moon.
BY_RANK = {cards.QUEEN: QUEEN_OF_SPADES, cards.JACK: JACK_OF_DIAMONDS}
_IN_HEARTS = (Kind.SUIT, HEARTS)

PHRASES = (
    phrase(
        """black (?:lady|maria|mariah|queen|widow|bitch)|
        (?:old|dirty) (?:lady|maid|girl)(?: of spades)?|bitch|her majesty|calamity jane|witch|
        slippery (?:anne?|bitch)""",
        (Kind.CARD, QUEEN_OF_SPADES),
    ),
    phrase(
        """(?:shot|shoots|shut|hit|made|got) the (?:\\w+ )?moon|
        moon(?:ed|s| ?shot)?|(?:grand )?slam(?:med)?|shot(?: it)?|
        ran (?:it|the table|them(?: all)?|the board)|clean sweep|swept|
        (?:took|got|takes|gets|has|had) (?:them all|em all|it all|everything(?! else)|
        the (?:whole )?lot)|all the points|every (?:single )?(?:point|trick)""",
        OwnKind.MOON,
    ),
    phrase(
        """subtract(?:s|ed|ing)?|deduct(?:s|ed|ing)?|minus(?= , | $)|
        (?:tak(?:es?|ing)|took|knock(?:s|ing)?)(?: it| them| the points)?(?= (?:the )?(?:26 |
        twenty six )?off )|go(?:es|ing)? down""",
        OwnKind.SUBTRACT,
    ),
    phrase(
        "(?:13|thirteen)(?: points)? (?:for|from) the (?:queen|lady)", (Kind.CARD, QUEEN_OF_SPADES)
    ),
    phrase(
        """miss(?:es|ed|ing)(?: out on)?|fail(?:s|ed|ing)?|attempt(?:s|ed|ing)?|bl[eo]wn?|botched|
        (?:so|very|this|that|came|come|was|got) (?:close|near)(?: to| for)?|(?:didnt|not) quite|
        (?:went|going|goes|tried|trying|tries|shot|shooting|aiming|aimed|pushed) for(?: it)?|
        f[ae]ll(?:s|ing)? (?:short|apart)|near miss|near(?= moon )|(?:came|come) unstuck|nice try|
        had a (?:go|crack|shot) at|(?:was )?on for|on course for|no(?= moon | slam | grand )""",
        OwnKind.MISSED,
    ),
    phrase(
        """stop(?:s|ped|ping)?|block(?:s|ed|ing)?|spoil(?:s|ed|t|ing)?|foil(?:s|ed)|ruin(?:s|ed)?|
        thwart(?:s|ed)|denie[sd]|broke(?: up)?|wrecked|scuppered|killed|busted|prevented""",
        OwnKind.BLOCKED,
    ),
    phrase("(?<!oh )shoot(?:ing)?(?: it| the (?:\\w+ )?moon)?", OwnKind.MOON, Kind.HEDGE),
    phrase("tricks? (?:to go|left|to play)", Kind.VETO),
    phrase(r"lets? (?:\w+ ){1,2}off|forg[ia]v\w+|waive[sd]?", Kind.VETO),
    phrase("over the moon", Kind.UNKNOWN),
    phrase("(?:off|away from|from)(?= (?:the|a) (?:moon|grand slam|slam) )", (Kind.MORE, -1)),
    phrase(
        "(?:came|ended|finished|fell)(?: up)?(?= \\w+ (?:hearts? |points? )?(?:short|shy) )",
        Kind.GET,
    ),
    phrase("everything", OwnKind.MOON, doubt=0.3),
    phrase(
        "the (?:other|odd|last|missing|remaining|final|only) heart", (Kind.NUMBER, 1), _IN_HEARTS
    ),
    phrase("including|includes|incl?", Kind.AND),
    phrase("(?:very )?(?:last|final) trick", OwnKind.LAST_TRICK),
    phrase("(?:on|in|at) the (?:very )?(?:last|final|first) trick", Kind.FILLER),
    phrase("last", OwnKind.LAST_TRICK, doubt=0.3),
    phrase(
        "all (?:of )?(?:the )?(?:13 |thirteen )?hearts|every (?:single )?heart",
        (Kind.NUMBER, ALL_HEARTS),
        _IN_HEARTS,
    ),
    phrase(
        f"""(?:no|without) hearts|not a (?:single )?heart|
        {NEVER} (?:take|get|have) (?:any hearts|a heart)""",
        ZERO,
        _IN_HEARTS,
    ),
    phrase("(?:, )?(?:but )?(?:no|not the|without the) queen", OwnKind.NO_QUEEN),
    phrase(
        """(?:takes?|took|wins?|won|gets?) (?:it|that|the trick|that trick|that one)(?! all)|
        trick to""",
        OwnKind.TAKES_TRICK,
    ),
    phrase("forfeit(?:s|ed|ing)?|fo(?:u)?r ?fits?|concede[sd]?", OwnKind.FORFEIT),
    phrase("break(?:s|ing)? hearts|hearts (?:are )?broken", Kind.DUMP),
    phrase("(?:which|that|thats) (?:makes|adds up to|is) 26(?: in all)?", Kind.FILLER),
)
