"""The phrases of scoring that all games share. Where several phrases match, the longest wins."""

from fractions import Fraction

from companion.english.words.phrases import (
    ADDED,
    ALREADY_DEALT,
    COUNT,
    CURRENCIES,
    EVERYONE,
    EVERYTHING,
    HAND_BEFORE_LAST,
    HUNDREDTHS,
    LAST_HAND,
    MONEY,
    NEVER,
    NEXT_HAND,
    NOBODY,
    PENNIES,
    ZERO,
    Comparison,
    phrase,
)
from companion.english.words.terms import BUT, Kind

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_AN_HOUR = r"(?:nine|ten|eleven|twelve|\d|1[012])"
_SAME = (Kind.COMPARED, Comparison())
_MULTIPLES = {
    "twice|doubled?|(?:two|2) times": Fraction(2),
    "tripled?|trebled?|thrice|(?:three|3) times": Fraction(3),
    "(?:four|4) times|quadruple": Fraction(4),
    "(?:five|5) times": Fraction(5),
    "(?:six|6) times": Fraction(6),
    "(?:a |one )?half": Fraction(1, 2),
    "(?:a|one) third": Fraction(1, 3),
    "(?:a|one) fifth": Fraction(1, 5),
    "two thirds": Fraction(2, 3),
    "(?:a|one) (?:quarter|fourth)(?= of )": Fraction(1, 4),
    "three quarters(?= of )": Fraction(3, 4),
}
_AS_MANY = "as (?:many|much)(?: hearts| points| cards| coins)?(?: left)?"

PHRASES = (
    # People.
    phrase("full stop|period|comma", Kind.PAUSE),
    phrase("for team|four teen", (Kind.NUMBER, 14)),
    phrase(
        """i|eye|im|ive|me|myself|mine|moi|yours truly|muggins(?: here)?|
        my (?:score|total|count|pile)""",
        Kind.ME,
    ),
    phrase("my", Kind.MY),
    phrase("any ?(?:one|body) else", Kind.OTHERS),
    phrase("all the rest|whatever (?:that|this) leaves", Kind.REST, doubt=0.1),
    phrase("everything else|all else", (Kind.REST, EVERYTHING)),
    phrase("deal (?:passes|moves|goes)(?: on)?", Kind.DEAL),
    phrase(
        "(?:scrap|scratch|bin|cancel) (?:that|the) last hand", Kind.VOID, (Kind.HAND, LAST_HAND)
    ),
    phrase("delete|erase", Kind.UNDO),
    phrase("weve (?:all|each|both)|(?:the )?(?:rest|others) of us", Kind.OTHERS),
    phrase("he|hes", (Kind.HE, "he")),
    phrase("she|shes", (Kind.HE, "she")),
    phrase("him|his|himself", (Kind.HIM, "he")),
    phrase("her|hers|herself", (Kind.HIM, "she")),
    phrase(
        f"""{EVERYONE}(?: else)?|(?:all )?(?:the )?others|the other (?:players|guys|lot)|we all|
        (?:the )?rest of (?:us|you|them|em|yall|the table|the players)|all (?:a?round|the rest)|
        we each|they (?:all|each|both)|we both|you (?:two|three|four)|across the board""",
        Kind.OTHERS,
    ),
    phrase(
        rf"(?:the )?(?:other|remaining) {COUNT}(?: of (?:us|you|them))?", Kind.OTHERS, doubt=0.1
    ),
    phrase("(?:the )?same (?:amount|number)(?= \\w+ (?:did|paid|had) )", _SAME, Kind.THAN),
    phrase("(?:the )?rest", Kind.OTHERS, doubt=0.1),
    phrase(f"(?:the )?(?:other|remaining|last|final|odd)(?= {COUNT} )", Kind.FILLER, doubt=0.2),
    phrase("(?:all )?the others", Kind.REST, doubt=0.3),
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
        not a (?:single )?(?:one|thing|point|sausage)|{NEVER} (?:take|took|get|got|score|scored|
        have|pick up|catch|win|won|taken) (?:any|anything|a (?:single )?(?:thing|point|trick|one))|
        {NEVER} scored?|(?:no|without) (?:points|tricks|score)""",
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
    phrase("coins?|chips?|counters?|tokens?", (Kind.UNIT, "coins")),
    phrase("pennies|penny", (Kind.UNIT, PENNIES)),
    *(
        phrase(words, (Kind.CURRENCY, currency), (Kind.UNIT, MONEY))
        for words, currency in CURRENCIES.items()
    ),
    phrase("ps?|pence|cents?|¢|(?<=\\d[05] )(?<!10 )c", (Kind.UNIT, HUNDREDTHS)),
    phrase(
        """(?:the )?(?:rest|remainder|balance|left ?overs?|difference)(?: of them| of it)?|
        (?:all|everything(?! else)|whatever|what|whats|
        whatevers)(?: that| thats)?(?: is| was)? (?:else|left over|left|remains)|
        (?:the )?(?:remaining|other|leftover)(?= (?:hearts|points|ones) )|work (?:it |that )?out|
        do the maths?""",
        Kind.REST,
    ),
    phrase(
        """(?:so|as) (?:has|is|did|does|have|am|do|was)|ditto|likewise|
        (?:the )?same(?: again| number| amount| score)?(?! number| amount| each)""",
        _SAME,
    ),
    phrase("too|as well|also", _SAME, doubt=0.4),
    phrase("too|as well", Kind.FILLER),
    phrase(
        f"""(?:the )?same(?: number| amount| score)?(?: of \\w+)?(?: left)? as|{_AS_MANY} as|
        match(?:es|ed|ing)|tied(?! on| at| for)|(?:tie[sd]|level|equal|drew|even) (?:with|to)|
        equall?ed""",
        _SAME,
        Kind.THAN,
    ),
    *(
        phrase(
            f"(?:{words})(?: {_AS_MANY})?(?: as| of)?(?: what(?! \\w+ owe))?", (Kind.TIMES, times)
        )
        for words, times in _MULTIPLES.items()
    ),
    phrase("more|extra|higher|worse", (Kind.MORE, 1)),
    phrase("less|fewer|lower|better|short|shy", (Kind.MORE, -1)),
    phrase("than(?: what(?! \\w+ owe))?", Kind.THAN),
    phrase("above|up on|on top of", (Kind.MORE, 1), Kind.THAN),
    phrase("below|under", (Kind.MORE, -1), Kind.THAN),
    phrase("all(?: of (?:it|them))?(?= but | bar | except | apart )", Kind.ALL),
    phrase("between(?= the | \\w+ and )", Kind.SPLIT, doubt=0.1),
    phrase(
        """(?:(?:those|these|the other) two |(?:the pair|the two|both) of them )?(?:put |
        added )?together|combined""",
        Kind.TOGETHER,
    ),
    phrase("an?(?! third | fourth | fifth )", Kind.FILLER, doubt=0.3),
    phrase("each|apiece|a piece|both|ea", Kind.EACH),
    phrase(
        """split(?:s|ting)?|shar(?:e[sd]?|ing)(?: out)?|divided|between (?:them|us)|evenly|equally|
        half (?:each|and half)|(?:the )?same (?:number |amount )?each|all (?:level|equal|even)|
        (?:went|go|goes) hal(?:ves|fsies|fs)|down the middle|(?:an )?(?:equal|even) shares?|
        (?:two|three|four|five) ways""",
        Kind.SPLIT,
    ),
    phrase(
        """just|only(?! had | got | took )|bare|alone|on its own|nothing but|nothing (?:else|more)|
        and thats all""",
        Kind.JUST,
    ),
    phrase(rf"(?:hand|round)(?: number)?(?= {COUNT} )", Kind.HAND),
    phrase(f"(?:hand|round)(?= {COUNT} (?:(?:, )?{COUNT}|for|to|points) )", Kind.FILLER, doubt=0.5),
    phrase("that(?: whole)? (?:hand|deal|round)", (Kind.HAND, LAST_HAND)),
    phrase(
        "(?:that |the )?(?:last|previous)(?: whole)? (?:hand|deal|round)",
        (Kind.HAND, LAST_HAND),
        Kind.EARLIER,
    ),
    phrase(
        """(?:the )?(?:hand|round|one) before (?:last|that|this)(?: one)?|
        two (?:hands|rounds) (?:ago|back)""",
        (Kind.HAND, HAND_BEFORE_LAST),
    ),
    phrase(
        """(?:this|the current|the new) (?:hand|round)(?! \\d)|
        the hand (?:that )?(?:we are|were|being) (?:playing|played|on)(?: now)?""",
        Kind.THIS_HAND,
    ),
    phrase("(?:the )?next (?:hand|round)", (Kind.THIS_HAND, NEXT_HAND)),
    *(
        phrase(f"(?:the )?{place} (?:hand|round|deal)", Kind.HAND, (Kind.NUMBER, number))
        for number, place in enumerate(_ORDINALS.split(), 1)
    ),
    phrase("(?:the )?hand(?: is)? over(?= [,:] )", Kind.FILLER),
    # Playing.
    phrase(
        """plays?|played|playing|put(?:s|ting)? down|go with|tops it|lays?|laid|follows?|followed|
        goes""",
        Kind.PLAY,
    ),
    phrase(
        "leads?|led|leading|start(?:s|ed|ing)?|comes out|opens?|opened|kicks? off|goes again",
        Kind.LEAD,
    ),
    phrase(
        """dumps?|dumped|discards?|discarded|sloughs?|sloughed|sluffs?|(?:throws?|threw)(?: away)?|
        drops?|dropped|chucks?|chucked|ditch(?:es|ed)?|unloads?|unloaded""",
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
        withh[eo]ld(?:s|ing)?|s[ai]t(?:ting)? on(?! \\w+ (?:left|right) | {COUNT} )|hiding|lying""",
        Kind.FOUL,
    ),
    phrase("holding|holds|held", Kind.HOLD),
    phrase("says?|reckons?|thinks", Kind.SAY),
    phrase(
        "for (?:not )?(?:[a-z]+ing|table talk)(?: [a-z]+){0,4}(?= , | $)", Kind.REASON, doubt=0.1
    ),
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
        """undo|un do|undue|revert|go back|back up|go back one|roll (?:it |that )?back|take ?back|
        take (?:that|it|this|the last(?: \\w+)?|that last(?: \\w+)?|that one) (?:back|off|out)|
        (?:scratch|strike|cancel|delete|remove|erase|forget|ignore|scrap|scrub|bin|nix|wipe|reverse|
        rub out|cross out|get rid of) (?:that|it|this|what i just \\w+(?: in| down)?|
        (?:the |my |that )?last)(?: one| entry| thing)?|
        (?:rub|cross) (?:that|it) out""",
        Kind.UNDO,
    ),
    phrase(
        "redo|re do|(?:put|bring)(?: it| that)? back|restore|undo (?:the|my|that) undo", Kind.REDO
    ),
    # Small words.
    phrase("to|for|onto", Kind.TO),
    phrase("from|off|by|off of", Kind.FROM),
    phrase("and|n|plus|\\+|with|w|along with|counting(?= the )|as well as|then|also", Kind.AND),
    phrase(
        ",|while|whereas|because|cos|since|although|when|:|so(?! (?:many|much|close|near))",
        Kind.PAUSE,
    ),
    phrase("apart from|aside from|except(?: for)?|other than|but(?: for)?|bar|save(?: for)?", BUT),
    phrase("gives?|gave|giv(?:ing|en)", Kind.GIVE),
    phrase("adds?|adding|added", (Kind.GIVE, ADDED)),
    phrase(
        f"""got|gets?|getting|has|have|had|took|takes|take(?! {COUNT} (?:\\w+ )?(?:off|from) )|
        taking|taken|collect(?:s|ed)?|receive[sd]|eats|scor(?:ed|ing)|wore|cops|picks? up|stole|
        caught|(?:will|shall) (?:take|have)(?! been| had| got| to)|s[ai]t(?:ting)? on(?= {COUNT} )|
        (?:bagg|snagg|copp|land|nabb|grabb|pick|scoop|swallow|nail|manag|pull|saddl|lumber|rack|
        pinch|nick|snatch|hoover|mopp|clock)(?:ed|ing|s)(?: up| off| with)?|ended up|
        (?:got |gets |was |is )?(?:stuck|landed|lumbered|saddled|hit|stung|left) with|
        (?:end(?:s|ed|ing)?|wound|winds|finish(?:es|ed)|escape[sd])(?: up)? (?:with|on)|
        (?:g[eo]ts?|came) (?:away|off)(?: lightly)? with""",
        Kind.GET,
    ),
    phrase("ate(?= (?:hearts|points|cards|coins) )", (Kind.NUMBER, 8)),
    phrase("ate(?= (?:the|all|an?|\\w+ (?:hearts?|points?)) )", Kind.GET),
)
