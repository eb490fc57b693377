"""The phrases that all games share. Where several phrases match, the longest wins."""

import re
from functools import cache
from typing import Any, NamedTuple

from companion.english.words.terms import BaseKind, Kind, Term
from companion.english.words.values import NUMBERS

COUNT = rf"(?:\d+|{'|'.join(NUMBERS)})"
NEVER = "(?:never|didnt|did not|hasnt|has not|havent|have not|hadnt|wasnt|not)(?: even| yet| ever)?"
EVERYONE = "(?:everyone|everybody|every one|all of you|all of us|you all|yall|you lot|you guys)"
_AN_OLD_HAND = f"(?:(?:the |that |my )?(?:last|previous) (?:hand|round|scores?)|hand {COUNT})"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_RETRACTION = "(?:actually|sorry|no|nope|wait|oops)(?: ,)?"
_AN_HOUR = r"(?:nine|ten|eleven|twelve|\d|1[012])"
NOBODY = "(?:nobody|no one|noone|no 1|none of us|none of the others)"


class PhrasePattern(NamedTuple):
    """A regular expression over plain words, and the terms that a match stands for."""

    pattern: str
    terms: tuple[Term, ...]
    doubt: float
    """A phrase with doubt is only an alternative, so shorter phrases are still tried."""


compiled = cache(re.compile)
"""Patterns are compiled on first use, so that the app starts sooner when it runs on a phone."""


def phrase(
    pattern: str, *meaning: BaseKind | tuple[BaseKind, Any], doubt: float = 0
) -> PhrasePattern:
    """Build a phrase. A long pattern may break its lines after a `|`, or in place of a space."""
    terms = (Term(part) if isinstance(part, BaseKind) else Term(*part) for part in meaning)
    compact = re.sub(r"\n\s*", " ", re.sub(r"(?<=\|)\n\s*", "", pattern))
    return PhrasePattern(f"(?:{compact})(?= )", tuple(terms), doubt)


# Values that tell apart terms of the same kind.
LAST_HAND = "last"
ALREADY_DEALT = "done"
MONEY, HUNDREDTHS = "money", "hundredths"
CURRENCIES = {"gbp": "£|pounds?|quid", "eur": "€|euros?", "usd": "[$]|dollars?|bucks?"}
NEXT_HAND = "the next hand"
EVERYTHING = "everything"
OLD_HAND = "an old hand"
BUT = Term(Kind.PAUSE, Kind.NOT)
ZERO = (Kind.NUMBER, 0)

PHRASES = (
    # People.
    phrase("(?<=, )(?:didnt|havent|did|have) i(?= $)|i reckon(?= $)", Kind.FILLER),
    phrase("full stop|period|comma", Kind.PAUSE),
    phrase("for team|four teen", (Kind.NUMBER, 14)),
    phrase("i|eye|im|ive|me|myself|mine|moi|yours truly|my (?:score|total|count)", Kind.ME),
    phrase("my", Kind.MY),
    phrase("some ?one|some ?body|a few|several|a bunch|loads|lots of|a lot", Kind.HEDGE),
    phrase("any ?(?:one|body) else", Kind.OTHERS),
    phrase("all the rest|whatever (?:that|this) leaves", Kind.REST, doubt=0.1),
    phrase("everything else", (Kind.REST, EVERYTHING)),
    phrase("deal (?:passes|moves|goes)(?: on)?", Kind.DEAL),
    phrase(
        "(?:scrap|scratch|bin|cancel) (?:that|the) last hand", Kind.VOID, (Kind.HAND, LAST_HAND)
    ),
    phrase(
        "what i just \\w+(?: in| down)?|(?<=, )com(?= $)|(?<=player )(?:called|named)", Kind.FILLER
    ),
    phrase("delete|erase", Kind.UNDO),
    phrase("(?:when|as) (?:he|she|i|they) (?:played|led|laid|put) it(?: down)?", Kind.FILLER),
    phrase("waiting|to come|to follow|tbc", Kind.VETO),
    phrase("weve (?:all|each|both)|(?:the )?(?:rest|others) of us", Kind.OTHERS),
    phrase("(?:the )?other way (?:a?round)", Kind.SELF_CORRECTION),
    phrase("he|she|hes|shes", Kind.HE),
    phrase("him|her|his|hers|them", Kind.HIM),
    phrase(
        f"""{EVERYONE}(?: else)?|(?:all )?(?:the )?others|the other (?:players|guys|lot)|we all|
        (?:the )?rest of (?:us|you|them|em|yall|the table|the players)|all (?:a?round|the rest)|
        we each|they (?:all|each|both)|we both|you (?:two|three|four)|across the board""",
        Kind.OTHERS,
    ),
    phrase(
        rf"(?:the )?(?:other|remaining) {COUNT}(?: of (?:us|you|them))?", Kind.OTHERS, doubt=0.1
    ),
    phrase("(?:the )?rest", Kind.OTHERS, doubt=0.1),
    phrase(
        f"""{NOBODY} else(?: (?:got|took|had|has|scored|picked up|
        gets))?(?: any| anything| a thing)?""",
        Kind.OTHERS,
        ZERO,
    ),
    # Amounts.
    phrase(
        f"""nothing(?: at all)?|none|nil|nought|naught|nowt|zip|zilch|nada|zippo|clean(?: sheet)?|
        (?:big fat |fat )?(?:zero|zeros|zeroes|goose eggs?|donut|doughnut|bagel|duck|blank)|
        scot free|sod all|bugger all|diddly|squat|clear|
        not a (?:single )?(?:one|thing|point|sausage)|
        {NEVER} (?:take|took|get|got|score|scored|have|pick up|catch|win|won|taken) (?:any|anything|
        a (?:single )?(?:thing|point|trick|one))|{NEVER} scored?|no (?:points|tricks|score)""",
        ZERO,
    ),
    phrase("a (?:couple|pair|brace)(?: of)?|couple(?: of)?", (Kind.NUMBER, 2)),
    phrase("(?:a )?dozen", (Kind.NUMBER, 12)),
    phrase("half a dozen", (Kind.NUMBER, 6)),
    phrase("(?:a )?bakers? dozen", (Kind.NUMBER, 13)),
    phrase(
        "(?:an?|a single|a lone|single)(?= (?:heart|point|card|coin|penny) )|a single(?! one)",
        (Kind.NUMBER, 1),
    ),
    phrase("an?(?= (?:pound|quid|euro|dollar|buck) )", (Kind.NUMBER, 1)),
    phrase("points?|pts?", (Kind.UNIT, "points")),
    phrase("cards?", (Kind.UNIT, "cards")),
    phrase("coins?|chips?|counters?|pennies|penny|tokens?", (Kind.UNIT, "coins")),
    *(
        phrase(words, (Kind.CURRENCY, currency), (Kind.UNIT, MONEY))
        for currency, words in CURRENCIES.items()
    ),
    phrase("p|pence|cents?|¢", (Kind.UNIT, HUNDREDTHS)),
    phrase(
        """(?:the )?(?:rest|remainder|balance|leftovers?|difference)(?: of them| of it)?|
        (?:all|everything(?! else)|whatever|what|whats|
        whatevers)(?: that| thats)?(?: is| was)? (?:else|left over|left|remains)|
        (?:the )?(?:remaining|other)(?= (?:hearts|points|ones) )|work (?:it |that )?out|
        do the maths?""",
        Kind.REST,
    ),
    phrase(
        """so (?:has|is|did|does|have|am|do|was)|(?:the )?same(?: again| as \\w+)?|ditto|
        likewise""",
        Kind.SAME,
    ),
    phrase("too|as well|also", Kind.SAME, doubt=0.4),
    phrase("a|an", Kind.FILLER, doubt=0.3),
    phrase("each|apiece|a piece|both|ea", Kind.EACH),
    phrase("split|splits|shared?|shares|between (?:them|us)", Kind.SPLIT),
    phrase("just|only|bare|alone|on its own|nothing but|nothing else|and thats all", Kind.JUST),
    phrase(rf"(?:hand|round)(?: number)?(?= {COUNT} [,:])|(?:hand|round)(?= {COUNT} $)", Kind.HAND),
    phrase(rf"(?:hand|round)(?= {COUNT} )", Kind.HAND, doubt=0.3),
    phrase(
        "(?:(?:that |the )?last|that|(?:the )?previous)(?: whole)? (?:hand|deal|round)",
        (Kind.HAND, LAST_HAND),
    ),
    phrase(
        """(?:this|the current|the new) (?:hand|round)(?! \\d)|
        the hand (?:that )?(?:we are|were|being) (?:playing|played|on)(?: now)?""",
        Kind.THIS_HAND,
    ),
    phrase("(?:the )?next (?:hand|round)", (Kind.THIS_HAND, NEXT_HAND)),
    *(
        phrase(f"(?:the )?{place} (?:hand|round)", Kind.HAND, (Kind.NUMBER, number))
        for number, place in enumerate(_ORDINALS.split(), 1)
    ),
    phrase("(?:the )?hand(?: is)? over(?= [,:] )", Kind.FILLER),
    # Playing.
    phrase("plays?|played|playing|puts? down|lays?|laid|follows?|followed|goes", Kind.PLAY),
    phrase("leads?|led|leading|starts?|started|opens?|opened|kicks? off|goes again", Kind.LEAD),
    phrase(
        """dumps?|dumped|discards?|discarded|sloughs?|sloughed|sluffs?|throws?|threw|drops?|dropped|
        chucks?|chucked|ditch(?:es|ed)?|unloads?|unloaded""",
        Kind.DUMP,
    ),
    phrase(
        f"""(?:is )?(?:out of|void in|has no|got no|no more|no|{NEVER} (?:got|have) any) (?:clubs|
        diamonds|spades)|(?:out of|void in) hearts|(?:cant|cannot|couldnt) follow(?: suit)?""",
        Kind.DUMP,
    ),
    phrase(
        """shows?|showed|shown|showing|reveals?|revealed|turn(?:s|ed) over|flash(?:es|ed)|
        exposed""",
        Kind.SHOW,
    ),
    # Rulings.
    phrase(
        """challeng(?:es?|ed|ing)|accus(?:es?|ed|ing)|call(?:s|ed|ing)? out|
        call(?:s|ed|ing)?(?= (?:\\w+ ){1,2}(?:out|on|for) )|disputes?|
        call(?:s|ed|ing)?(?: a)? (?:foul|revoke|renege|bs|bull)""",
        Kind.CHALLENGE,
    ),
    phrase(
        f"""revok(?:es?|ed|ing)|reneg(?:es?|ed|ing)|cheat(?:s|ed|ing)?|foul(?:s|ed)?|
        (?:{NEVER}|failed to) follow(?:ed|ing)?(?: suit)?|h[eo]ld(?:s|ing)? (?:\\w+ ){{0,2}}back|
        withh[eo]ld(?:s|ing)?|s[ai]t(?:ting)? on(?! \\w+ (?:left|right) )|hiding|lying""",
        Kind.FOUL,
    ),
    phrase("says?|reckons?|thinks", Kind.SAY),
    phrase("i (?:think|reckon|say|swear)", Kind.HEDGE),
    phrase("fine[ds]?|fining|penalty|penali[sz](?:es?|ed|ing)|dock(?:s|ed|ing)?", Kind.FINE),
    phrase("find", Kind.FINE, doubt=0.5),
    phrase("fine", Kind.FILLER, doubt=0.5),
    phrase(
        "(?:thats?|its?|is|all|ok|okay) fine(?= , | \\w+ (?:won|went|is|has|got) )", Kind.FILLER
    ),
    phrase(
        """mis ?deal[ts]?|miss deal[ts]?|misdealt|re ?deal(?:[ts]|ing)?|
        deal (?:it |them |that )?again|void(?:ed|ing)?|
        (?:throw|chuck|toss)(?:n|ing|ed)? (?:(?:it|them|em|this|that|the|your|one|hand|
        cards) ){0,2}in|(?:scrap|scratch|cancel|bin|abandon|wipe|throw out|throw in|
        kill)(?:ping)? (?:this|the)(?: whole)? (?:hand|deal|round)|
        (?:scrap|bin|abandon|throw out)(?= (?:the |that )?(?:last )?hand )|
        (?:was |were )?dealt (?:it |them )?(?:wrong|badly)|
        start (?:the hand |this hand )?(?:over|again)|bad deal|(?:doesnt|does not|wont) count|
        do over""",
        Kind.VOID,
    ),
    phrase("deals?|dealer|dealing|dealt|turn to deal|deels|dills", Kind.DEAL),
    phrase("(?:was|were|got|been) dealt", Kind.GET),
    phrase(
        "(?:cards|hand|weve|we)(?: are| is| have| has)?(?: been)? dealt", (Kind.DEAL, ALREADY_DEALT)
    ),
    phrase(
        f"""target|first to|game to|
        (?:play(?:ing)?|go(?:ing)?)(?: on| it)?(?: up)? (?:to|(?:till|until)(?! {_AN_HOUR} ))""",
        Kind.TARGET,
        doubt=0.1,
    ),
    phrase(
        """undo|un do|undue|revert|go back|back up|roll (?:it |that )?back|take ?back|
        take (?:that|it|this|the last(?: \\w+)?|that last(?: \\w+)?|that one) (?:back|off|out)|
        (?:scratch|strike|cancel|delete|remove|erase|forget|ignore|scrap|scrub|bin|nix|wipe|reverse|
        rub out|cross out|get rid of) (?:that|it|this|(?:the |my |that )?last)(?: one)?|
        (?:rub|cross) (?:that|it) out""",
        Kind.UNDO,
    ),
    phrase(
        "redo|re do|(?:put|bring)(?: it| that)? back|restore|undo (?:the|my|that) undo", Kind.REDO
    ),
    # Small words.
    phrase("to|for", Kind.TO),
    phrase("from|off|by|off of", Kind.FROM),
    phrase("and|n|plus|\\+|with|along with|including|as well as|then|also", Kind.AND),
    phrase(",|while|whereas", Kind.PAUSE),
    phrase("apart from|except(?: for)?|other than|but|bar", BUT),
    phrase("gives?|gave|giv(?:ing|en)|adds?|adding|added", Kind.GIVE),
    phrase("got|gets?|took|takes?|collect(?:s|ed)?|receive[sd]|had|eats", Kind.GET),
    phrase(
        """(?:bagg|snagg|copp|land|nabb|grabb|pick|scoop|swallow|nail|complet|manag|pull|saddl|
        lumber|scor)ed(?= (?:up |off |with )?(?:the|a) )""",
        Kind.FILLER,
    ),
    phrase("ate(?= (?:hearts|points|cards|coins) )", (Kind.NUMBER, 8)),
    phrase("ate(?= (?:the|all|an?|\\w+ (?:hearts?|points?)) )", Kind.GET),
    phrase(
        rf"""(?:nice|good|quick|this|that|last|next|another|close|bad|tough|rough|wrong) one|
        one more time|one (?:sec|second|moment|minute)|
        no (?:way|problem|worries|luck|idea how)|oh no|oh (?:dear|well|god|man|boy)|oh|ah|as|-|:|
        (?:would|could|can|will) you(?: please)?|would you believe(?: it)?|for once|for now|
        of course|cant believe (?:it|that|this)|not (?:bad|again|too bad)|
        going (?:a?round|clockwise)|(?:goes|went|go) (?=to )|mark (?:it |that |this )?down|
        {COUNT} oclock|left|(?:the )?rest of the cards|after all""",
        Kind.FILLER,
    ),
    # Self-corrections, and words that show that the sentence reports no event.
    phrase(
        """no|nope|wait|sorry|oops|whoops|i meant?|actually|rather|(?<= )correction|my bad|
        my mistake|(?<= )make that|make it|(?:hang|hold) on|scratch that|strike that|i lie|
        tell a lie""",
        Kind.SELF_CORRECTION,
    ),
    phrase(
        f"{NEVER}|dont|doesnt|isnt|arent|werent|wont|cant|cannot|{NOBODY}|neither|without", Kind.NOT
    ),
    phrase("ill(?= (?:play|go with|lead|forfeit|concede|own|take|show|claim|pay|deal) )", Kind.ME),
    phrase(
        "(?<=^i )shall(?= (?:play|put|lay|go with|lead|forfeit|concede|own|show|claim|pay) )",
        Kind.FILLER,
    ),
    phrase("will|shall|ill|gonna|going to|about to|wants? to|needs? to", Kind.FUTURE),
    phrase("has to|have to", Kind.FUTURE, doubt=1),
    phrase(
        """would|wouldve|could|couldve|should|shouldve|shouldnt|wouldnt|couldnt|might|may|must|
        think|guess|nearly|almost|tried|trying|tries|going for|went for|needs?|hopes?|hoping|bet|
        till|about|roughly|ish|or|owes?|owed|later|so far|when|until|at least|at most|more than|
        less than|ahead|behind|overall|altogether|in total|passe[ds]|pass|passing|always|usually|
        often|sometimes|fail(?:s|ed|ing)?|attempt(?:s|ed|ing)?|avoid(?:s|ed|ing)?|
        dodg(?:es|ed|ing)|escap(?:es|ed)|prevent(?:s|ed)|denie[sd]|refuse[sd]|beats?(?! it| that)|
        paid for(?= [a-z]+ (?:, )?$)(?! coins)|from my (?:left|right)|
        swap(?:s|ped)?|switch(?:es|ed)?|(?:anti|counter) ?clockwise|backwards|in reverse""",
        Kind.HEDGE,
    ),
    phrase(
        f"""(?:change|fix|correct|amend|edit|update|alter) {_AN_OLD_HAND}|
        {_AN_OLD_HAND} (?:was |is )?(?:wrong|actually|really)(?! (?:, )?(?:undo|scrap|void))|
        ^{_RETRACTION} (?:it was|{_AN_OLD_HAND} (?:was|is|should))(?! a misdeal| void| wrong)|
        previous (?:hand|round) (?:was|is|should)(?! a misdeal| void| wrong)|
        (?:hand|round|one) before (?:last|that)|
        ^correction|^make that(?= {COUNT} )""",
        (Kind.VETO, OLD_HAND),
    ),
    phrase(
        r"""\?|if|unless|suppose|supposing|imagine|pretend|wish|maybe|perhaps|probably|possibly|
        (?:just|only) (?:kidding|joking)|jk|not really|not sure|not true|still counting|dunno|
        wonder|lets? say|dont (?:record|write|put|enter|count|save|log)|not yet|never ?mind|
        remember|earlier|yesterday|tomorrow|ago|that time|used to|on holiday|christmas|
        (?:hasnt|havent|doesnt|dont) (?:got|have) the|
        (?<!and )may (?:have|be)|
        last (?:week|time|night|year|month|game|summer|\w+day)|\d+\.\d+""",
        Kind.VETO,
    ),
    phrase(
        """^(?:(?:so|ok|okay|and|um|uh|er|hey|wait|sorry|hang on|hold on|,) )*(?:did|didnt|does|
        doesnt|do(?= (?:i|we|you) )|is|isnt|was|wasnt|are|were|has|hasnt|have(?= (?:i|we|you) )|who|
        whos|whose|what(?! a )|whats|how|why|where|which|when|shall|should|can(?! you)|
        could(?! you)|am)""",
        Kind.VETO,
    ),
)

ORDINARY = frozenset(
    """a again all am an any anyway are at back bad be been being big bit but came can come damn day
    did do does done down end ended er erm even ever few finally first game go going gone good great
    had hand has have having he here hey hmm hold holding how in into is it its keep last let lets
    like little long look looks lot lucky made make man many mate more much new next nice night now
    of ok okay old on one other our ouch over please pls poor put really right round same sat score
    scores see seat set sit sits sitting so some still stuck sure table than thank thanks that thats
    the their there these they this those though time too total trick turn ugh uh um up us very want
    was way we well went were what while who whole wow yeah yep yes yet you your""".split()  # noqa: SIM905
)
"""Common words. They never name a new player, and must be very like a name to be taken for it."""
