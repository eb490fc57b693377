"""The talk around the facts: harmless words, corrections, denials and what-ifs.

A word that is neither here nor in another phrase is left over, which is safe. So `HARMLESS` and the
fillers are the only lists that can hide a mistake. Add a word to them only if no sentence would
mean anything else without it.
"""

from companion.english.words.phrases import COUNT, NEVER, NOBODY, WHOLE_SENTENCE, Sign, phrase
from companion.english.words.terms import LEAVING, Kind

_GRAMMAR = """a all am an any are at be been being came comes did do does down go having here in
    into is it its of on our that thats the their them there theres these they theyre theyve this
    those up us was we went were weve which who you your youre youve"""
_ASIDES = """again ah already alright anyway aw baby blast bless blimey cheers crikey damn dear
    dude eh er erm finally first folks gosh guys ha haha hahaha hey hmm honestly hooray let lets
    like lmao lol love mate now oh ok okay omg oof ouch phew please pls rats right still ta thank
    thanks then though tonight ugh uh um well wow yay yeah yep yes yikes"""
_COLOUR = """absolutely big bloody brilliant dreaded exactly fat flipping good grand great jammy
    little lone lousy lovely lucky measly mere nice old poor single solitary unlucky very wee whole
    whopping"""
_SCORING = """enter entry final game hand log make mark new note own payment put record result
    results round run score scores sit sits sitting table tally write"""
HARMLESS = frozenset(f"{_GRAMMAR} {_ASIDES} {_COLOUR} {_SCORING}".split())
"""Words that change no meaning. They never name a new player, and are seldom a misheard name."""

_OPENING = "(?:^|(?<=, ))(?:(?:so|ok|okay|and|but|um|uh|er|hey|wait|sorry|hang on|hold on) )*"

PHRASES = (
    # Harmless turns of phrase.
    phrase(
        rf"""(?:nice|good|quick|this|that|next|another|close|bad|tough|rough) one|one more time|
        one (?:sec|second|moment|minute)|this time|no (?:way|problem|worries|luck|idea how)|oh no|
        oh (?:shoot|dear|well|god|man|boy)|as|-|:(?= (?:{COUNT}|-|out|none|nothing|nil|queen|qs) )|
        (?:would|could|can|will) you(?: please)?|you (?:may|can)|would you believe(?: it)?|for once|
        for now|for a change|as (?:usual|always|ever)|guess what|in the end|at last|of course|
        (?:i )?cant believe (?:it|that|this)|not (?:bad|again|too bad)|in (?:seat )?order|
        (?:straight|right) away|fair (?:enough|cop|play)|(?:only )?(?:gone|went) and|
        (?:we |weve )?(?:all )?agreed?|(?:here|there) you go|at all|just now|
        (?:chooses|chose|decides|opts) to|(?:from|out of) (?:his|her|my|the) (?:own )?(?:pocket|
        purse|wallet|pile|jar|piggy bank)|carries on|gone(?= out )|going (?:a?round|clockwise)|
        (?:goes|went|go|going)(?= to )|{COUNT} oclock|(?:the )?rest of the cards|
        bless (?:him|her|them)|well (?:done|played)|thank you|
        (?<=, )(?:didnt|havent|did|have) i(?= $)|i reckon(?= $)|(?<=, )com(?= $)|
        what i just \w+(?: in| down)?|(?<=player )(?:called|named)|im afraid|
        if you (?:please|can believe it)|the one (?:who|that|with)|to be (?:fair|honest|frank)""",
        Kind.FILLER,
    ),
    phrase("left|remaining|remains?|over|before i forget", Kind.FILLER),
    # Talk that only looks like a fact or a correction. It is left over, like any unknown word.
    phrase(
        rf"""{COUNT} (?:years?|hours?|mins?|minutes?|secs?|seconds?|days|weeks?|%|pm|in a row|
        games)|\d+ : \d\d|one more(?= (?:hand|round|game|go|and then|then|before) )|(?<=won )one|
        last one(?= ,)|big mistake|
        half (?:past )?{COUNT}(?! \w+s )|sorry (?:to say|about|for)|
        (?:the|came|comes|my|his|her) (?:third|fourth|fifth)|a (?:sixth|seventh|eighth|ninth|tenth)|
        one for the (?:team|road)|i mean it""",
        Kind.UNKNOWN,
    ),
    phrase("(?:which |that |this )?(?:puts|makes|means)", Kind.PAUSE, doubt=0.05),
    phrase("(?:which |that |this )?(?:leaves|leaving)", LEAVING, doubt=0.05),
    phrase(f"(?:at|since|until|till) {COUNT}", Kind.UNKNOWN, doubt=0.5),
    phrase(f"(?<= )sorry(?= (?:, )?(?:(?!{COUNT} )\\w+ )+(?:, |$))", Kind.UNKNOWN),  # `sorry, Ben`
    phrase("(?<= )(?:no|oops)(?= \\w+ , you(?:ve|r)? )", Kind.UNKNOWN),
    # Putting right what was just said or, at the start of a sentence, what was recorded.
    phrase(
        "no|nope|nah|wait|sorry|oops|whoops|actually|i mean",
        (Kind.SELF_CORRECTION, Sign.LIKELY),
    ),
    phrase("(?:hang|hold) on|hold up|rather", (Kind.SELF_CORRECTION, Sign.SLIGHT)),
    phrase(
        """(?:i )?meant(?: to (?:say|put|type))?|correction|my (?:bad|mistake|fault|error)|
        make (?:that|it)|scratch that|strike that|i lied?|(?:i )?tell a lie""",
        (Kind.SELF_CORRECTION, Sign.SURE),
    ),
    phrase(
        f"""wrong(?:ly)?(?: one)?|mistakes?|error|typo|incorrect(?:ly)?|(?:not|isnt|wasnt) right|
        mis ?(?:count|read|hear|typ|spok|enter|add|scor|record|report|tapp|click)\\w*|re ?count\\w*|
        (?:counted|count|checked) (?:\\w+ )?again|
        (?:messed|mucked|screwed|cocked|stuffed|slipped|goofed) (?:\\w+ )?up|
        should(?: have|ve| of)? (?:be|been|read|say|said)|
        should(?: have|ve)(?= {COUNT} | had | got )|supposed to be|ought to (?:be|have been)|
        (?:change|fix|correct|amend|edit|update|alter|replace|adjust|revise|overwrite)(?:e?d|
        ing)?""",
        (Kind.CORRECTION, Sign.SURE),
    ),
    phrase(
        f"""instead(?: of what)?|(?<=i )(?:wrote|typed|entered|said)|make(?= \\w+ {COUNT} )|
        (?:you|youve|we|weve|app|it)(?: have| has)?
        (?:wrote|written|typed|entered|recorded|logged|credited|marked|said|says|shows)|
        (?:you|youve) (?:gave|given|put)(?! down| that| this)|(?:we|i) put(?= {COUNT} )|
        (?:hand|round|one) (?:we|i) just \\w+|move[sd]?(?= {COUNT} | a | the )|
        (?:take|knock|remove)(?= {COUNT} (?:\\w+ )?(?:off|from) )|(?:try|do|say) (?:that|it) again|
        start (?:over|again)|previous|disregard|ignore|belongs? to|belonged to|after all|turns out|
        in fact|(?:was|were|had|its) (?:really|actually)|you have \\w+ down|
        (?:go|going) back to|really (?:had|got|took)|
        (?:that|the) last (?:one|score|scores|entry|lot|line)|apologies|pardon|
        forgot(?= that| about| to (?:say|add|mention|put|count|tell))""",
        (Kind.CORRECTION, Sign.LIKELY),
    ),
    phrase(
        f"""really|it was(?= (?:\\w+ ){{1,2}}(?:who|that) )|youve got|(?:was|were)(?= {COUNT} )|
        found(?= an? | another | one )""",
        (Kind.CORRECTION, Sign.SLIGHT),
    ),
    phrase("only(?= had | got | took )", (Kind.CORRECTION, Sign.SLIGHT), Kind.JUST),
    phrase(
        """swap(?:s|ped)?|switch(?:es|ed)?|flip(?:ped)?|
        (?:the )?(?:other|wrong) way (?:a?round|about)|mixed (?:\\w+ )?up|muddled(?: up)?|
        back to front|backwards|reversed|transposed|vice versa""",
        Kind.SWAP,
    ),
    # Words that cast doubt on their clause.
    phrase(
        f"""{NEVER}|dont|doesnt|isnt|arent|werent|wont|cant|cannot|{NOBODY}|neither|nor|without|
        instead of|rather than""",
        Kind.NOT,
    ),
    phrase("ill(?= (?:play|go with|lead|forfeit|concede|own|take|show|claim|pay|deal) )", Kind.ME),
    phrase(
        "(?<=^i )shall(?= (?:play|put|lay|go with|lead|forfeit|concede|own|show|claim) )",
        Kind.FILLER,
    ),
    phrase("will|shall|ill|gonna|going to|about to|wants? to|needs? to", Kind.FUTURE),
    phrase("has to|have to", Kind.FUTURE, doubt=1),
    phrase(
        """would|wouldve|could|couldve|should|shouldve|shouldnt|wouldnt|couldnt|might|may|must|
        i (?:think|reckon|say|swear)|think|thought|guess|nearly|almost|tried|trying|tries|needs?|
        hope[sd]?|hoping|wanted|about|around(?= \\d)|roughly|ish|or|owes?|owed|later|tomorrow|
        waiting|so far|until|till|more than(?= \\d)|less than(?= \\d)|at least|at most|overall|
        from my (?:left|right)|usually|always|some ?one|some ?body|a few|several|some""",
        Kind.HEDGE,
    ),
    # Words that make the rest of their sentence a question or a what-if.
    phrase(
        r"""\?|if|unless|yesterday|remember when|that time|used to|on holiday|
        last (?:week|night|time|year|month|game|summer|christmas|\w+day)""",
        (Kind.SUPPOSE, WHOLE_SENTENCE),
    ),
    phrase(
        "wish(?:ed|es)?|wonder|maybe|perhaps|probably|possibly|bet|hopefully|doubt", Kind.SUPPOSE
    ),
    phrase(
        f"""{_OPENING}(?:whos|whose|what(?! an? )|whats|how|why|where|shall|
        (?:did|do|does|can|could|should)(?= (?:i|we|anyone|anybody|someone) ))""",
        Kind.SUPPOSE,
    ),
    phrase(
        """^(?:(?:so|ok|okay|and|um|uh|er|hey|wait|sorry|hang on|hold on|,) )*(?:did|didnt|does|
        doesnt|do(?= you )|is|isnt|was|wasnt|are|were|has|hasnt|have(?= (?:i|we|you) )|who|
        which|when|should(?! be| have|ve)|can(?! you)|could(?! you)|am)""",
        Kind.SUPPOSE,
    ),
    # Words that take back everything that is said with them.
    phrase(
        r"""suppose|supposing|imagine|pretend|predict\w*|guessing|kidding|joking|jk|not really|
        not (?:sure|certain|true)|still counting|dunno|lets? say|
        dont (?:record|write|put|enter|count|save|log)|not yet|
        (?:not|havent|hasnt) (?:finished|counted)|is that (?:right|correct)|
        for (?:example|instance)|hypothetically|dream\w*|(?<!and )may (?:have|be)|tbc|
        totals?(?= (?:are|is|so far|now) )|running totals?|totals""",
        Kind.VETO,
    ),
)
