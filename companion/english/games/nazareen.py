"""Results, runs, special cards and claims, as Queen Nazareen's players say them."""

from collections.abc import Iterator
from itertools import pairwise

from companion.english.topics import payments, seats
from companion.english.topics.plays import Laid, cards_laid
from companion.english.topics.rulings import amount_in
from companion.english.topics.scene import Guess, PartialResult, Scene, Topic, Unclear
from companion.english.topics.shares import Sharing, holders, is_about_this_hand, sharings
from companion.english.words.lexicon import COUNT, EVERYONE, NEVER, NOBODY, ZERO, phrase
from companion.english.words.terms import BaseKind, Kind, Role, SentenceReading
from companion.scoring.basics.cards import JACK, QUEEN, RANK_NAMES, Card
from companion.scoring.basics.names import Player
from companion.scoring.games.nazareen import entries
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.games.nazareen.options import (
    CARDS_EACH,
    KNAVE_KNOCKER,
    QUEEN_NAZAREEN,
    SPECIAL_COINS,
)
from companion.scoring.log.book import Book
from companion.scoring.table.entry import Entry, ResultRow


class NazareenKind(BaseKind):
    """The kinds of term that only Queen Nazareen has."""

    OUT = Role.FACT, Role.RESULT, Role.FINISH, Role.EVIDENCE
    STOP = Role.FACT, Role.EVIDENCE
    CLAIM = Role.FACT, Role.REQUEST
    IN_TIME = Role.FACT
    MISS = Role.FACT, Role.RESULT


_CALL = "(?:call|claim|say|shout|announce|ask|collect|speak|declare)"
_SPECIAL = "(?:the )?(?:queen|jack|knave|knocker)(?: of \\w+| naz\\w*| knocker)?"
_CALLED = "(?:called|claimed|said|shouted|announced|asked|collected|spoke|declared)"

PHRASES = (
    *payments.PHRASES,
    *seats.PHRASES,
    phrase("(?:queen (?:of )?)?naz\\w*|(?:queen )?nas[ae]r\\w+", (Kind.CARD, QUEEN_NAZAREEN)),
    phrase("(?:(?:knave|nave|naive|jack) ?)?k?n[oa](?:ck|k)(?:er|a)s?", (Kind.CARD, KNAVE_KNOCKER)),
    phrase(
        """out|(?:wins?|won|takes|took|one)(?= (?:the|this|that) (?:hand|round|one) )|wins?|won|
        winner|finish(?:es|ed)(?! with| on)|empt(?:y|ied)|clear(?:s|ed)|done|(?:takes|took) it|
        (?:got|gets) rid of(?: the lot| (?:them )?all(?: five| 5)?| everything|(?: all)? (?:his|her|
        my|their)(?: last(?: one)?)?(?: cards?)?)?|
        (?:played|plays|laid|dumped|shed) (?:\\w+ last(?: one)?|(?:them )?all|everything)""",
        NazareenKind.OUT,
    ),
    phrase(
        "(?:got|gets|takes|took) it|(?:hand|round) (?:went|goes) to", NazareenKind.OUT, doubt=0.2
    ),
    phrase(  # A special card pays only if it is played.
        f"""(?:(?:was |is |got )?(?:left|caught|stuck|stranded) (?:with|holding)|holding|holds|held|
        kept|including|still (?:had|has|have|got)) {_SPECIAL}|
        {_SPECIAL} (?:left(?! \\w+ hand)|still|in \\w+ hand)""",
        Kind.FILLER,
    ),
    phrase("my last (?:card|one)", Kind.ME, NazareenKind.OUT),
    phrase(rf"no(?= (?:{COUNT}|jack|queen|king|ace) (?:,|so|of) )", NazareenKind.STOP, doubt=0.2),
    phrase("false stop", Kind.FOUL),
    phrase(r"call(?:s|ed|ing)?(?! (?:\w+ ){1,2}(?:out|on|for) )(?: a)? false stop", Kind.CHALLENGE),
    phrase("stock", NazareenKind.STOP, doubt=0.5),
    phrase("home", NazareenKind.OUT, doubt=0.3),
    phrase("done", Kind.FILLER, doubt=0.4),
    phrase("no cards|none left", ZERO),
    phrase(
        f"""full hand|whole hand|all (?:of )?(?:his|her|my|their)(?: cards)?(?! five| 5)|the lot|
        {NEVER} (?:play(?:ed)?|lay|laid|get to play|got to play|(?:get|got) rid of|
        put down) (?:a (?:single )?(?:card|thing|one)|anything|any|at all|once)(?: cards)?|
        {NEVER} played|{NEVER} (?:got|get) a (?:card down|look in|go|turn|card out)""",
        (Kind.NUMBER, CARDS_EACH),
    ),
    phrase(
        f"""stop(?:s|ped)?|{NOBODY}(?: has| have| had| can)?(?: got| go| follow| play)?|dead|
        blocked|(?:run )?(?:ends|dies|died)|run (?:is )?(?:over|done|finished)|end of (?:the )?run|
        no takers|in the (?:stock|pile|deck|kitty)|(?:isnt|not) (?:out|in play|there)""",
        NazareenKind.STOP,
    ),
    phrase("(?:the )?next(?: one| card)?", Kind.NEXT, doubt=0.3),
    phrase("(?:has|got|have|plays) it", Kind.NEXT, doubt=0.3),
    phrase("through(?: to)?|thru|up to|all the way to", Kind.THROUGH),
    phrase(
        f"""claim(?:s|ed|ing)?|call(?:s|ed|ing)?|shout(?:s|ed)|announce[sd]|(?:pay|cough) up|pay me|
        {EVERYONE} (?:pays?|owes?)|wants? (?:paying|(?:his|her|my) \\w+)|demands?|
        ask(?:s|ed|ing) for""",
        NazareenKind.CLAIM,
    ),
    phrase(
        "in time|on time|(?:we|everyone)(?: all)? heard|did (?:call|claim|say)|allow",
        NazareenKind.IN_TIME,
    ),
    phrase(
        f"""miss(?:es|ed)?(?: out)?|forg[eo]ts?(?: to {_CALL})?|
        (?:{NEVER}|failed to) (?:{_CALL}|{_CALLED})|
        too (?:late|slow)(?: calling| claiming| to {_CALL})?|without (?:calling|claiming|saying)|
        un(?:called|claimed)|said nothing|(?:kept|stayed) quiet|no (?:coins|payment|pay|call|claim)|
        {NEVER} notice""",
        NazareenKind.MISS,
    ),
)
_BY_RANK = {QUEEN: QUEEN_NAZAREEN, JACK: KNAVE_KNOCKER}
_CALLING = (NazareenKind.CLAIM, NazareenKind.IN_TIME, NazareenKind.MISS)


def _with_specials(reading: SentenceReading) -> SentenceReading | None:
    """The reading with `the queen` as Q♦, or None if it names any other card."""
    named = reading.with_ranks_as(_BY_RANK)
    return named if {*named.values(Kind.CARD)} <= SPECIAL_COINS.keys() else None


def result(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """`Ann's out. Will has three left`, `Queen for Hugh and the Knocker for Mary Jo`."""
    told = (
        Kind.NUMBER,
        Kind.SAME,
        NazareenKind.OUT,
        Kind.CARD,
        Kind.HAND,
        NazareenKind.CLAIM,
        NazareenKind.MISS,
    )
    named = _with_specials(reading)
    if not (
        named and named.has(Kind.NUMBER, NazareenKind.OUT, Kind.CARD) and named.says_only(*told)
    ):
        return
    if "coins" in named.values(Kind.UNIT) or (
        named.has(NazareenKind.CLAIM) and not named.has(Kind.CARD)
    ):
        return
    hand = NazareenHand.narrow(scene.table.current_hand())
    if not named.has(Kind.NUMBER, NazareenKind.OUT) and (hand.followed or len(named.players) < 2):
        return
    if named.has(NazareenKind.OUT) and any(
        _counts_what_was_played(part) for part in named.clauses()
    ):
        raise Unclear("How many cards has each player left?")
    for sharing in sharings(is_about_this_hand(named, scene), scene):
        try:
            yield Guess(_result(sharing, hand, scene), sharing.doubt)
        except Unclear as question:
            yield Guess(question, sharing.doubt)


def _counts_what_was_played(clause: SentenceReading) -> bool:
    """`Ben only played one card` leaves him four."""
    kinds = [term.kind for term in clause if term.kind is not Kind.JUST]
    return (Kind.PLAY, Kind.NUMBER) in pairwise(kinds) and not clause.has(NazareenKind.OUT)


def _result(sharing: Sharing, hand: NazareenHand, scene: Scene) -> list[Entry]:
    found, left = list[Entry](), dict[Player, int]()
    for player, items in sharing.shares.items():
        kind = (
            entries.Misses
            if player in holders(sharing.shares, NazareenKind.MISS)
            else entries.Collects
        )
        for term, _, _ in items:
            if term.kind is Kind.CARD and hand.evidence.played_by(term.value) != player:
                found.append(kind(player, term.value))
            elif term.kind in (Kind.NUMBER, NazareenKind.OUT):
                number = term.value or 0
                if left.setdefault(player, number) != number:
                    raise Unclear(f"How many cards has {scene.named([player])} left?")
    blanks = [player for player in hand.players if player not in left]
    if len(blanks) == 1 and all(left.values()) and blanks[0] not in sharing.passed_over:
        left[blanks.pop()] = 0
    if not left:
        return found
    if blanks:
        question = f"How many cards {'have' if blanks[1:] else 'has'} {scene.named(blanks)} left?"
        raise Unclear(question, None if found else PartialResult(left, {}))
    return [*found, entries.Tally(tuple(ResultRow(p, left[p]) for p in hand.players))]


def special(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """`Knave Knocker, that's me, cough up`, `Lucy put the queen down but forgot to claim it`."""
    named = _with_specials(reading)
    told = (Kind.CARD, Kind.NUMBER, Kind.PAY, Kind.UNPAID, Kind.FUTURE, *_CALLING)
    if not (named and named.has(Kind.CARD) and named.says_only(*told)):
        return
    if named.has(Kind.FUTURE) and not named.has(NazareenKind.CLAIM):
        return
    cards, table = named.values(Kind.CARD), scene.table
    if {*named.values(Kind.NUMBER)} - {
        0,
        *(SPECIAL_COINS[card] for card in cards),
    } or named.players[1:]:
        return
    is_own = named.has(NazareenKind.CLAIM, Kind.MY) or not named.has(Kind.UNKNOWN)
    is_own &= named[0].kind is not Kind.UNKNOWN or not named.has(Kind.PLAY)  # That word is a name.
    player = scene.one(
        named.players or [scene.speaker if is_own else None], f"Who played {cards[0]}"
    )
    latest = table.hands.last
    is_new = table.open_hand is None and not named.has(NazareenKind.IN_TIME)
    was_played = latest and latest.evidence.played_by(cards[0]) is not None
    is_claim = named.has(NazareenKind.CLAIM, NazareenKind.IN_TIME) and not named.has(
        Kind.PLAY, NazareenKind.MISS
    )
    if (
        latest
        and (was_played or latest.followed)
        and (not is_new or (latest.followed and is_claim))
    ):
        if was_played or is_claim:
            kind = entries.ClaimsInTime if named.has(NazareenKind.IN_TIME) else entries.ClaimsCard
            is_told = named.has(NazareenKind.MISS, Kind.PLAY, Kind.GET)
            if is_told and not named.has(NazareenKind.CLAIM, NazareenKind.IN_TIME):
                raise Unclear(f"{cards[0]} is recorded already. Is it being claimed?")
            yield Guess([kind(player, cards[0])], 0 if was_played else 1.5)
    elif not named.has(Kind.LEAD):
        made = entries.Misses if named.has(NazareenKind.MISS) else entries.Collects
        yield Guess([made(player, card) for card in cards])


def run(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """`José has the five and the six`, `That's a stop, so Will goes again with the deuce`."""
    cards = (Kind.CARD, Kind.RANK, Kind.NUMBER, Kind.NEXT)
    told = (
        *cards,
        NazareenKind.STOP,
        Kind.THROUGH,
        NazareenKind.CLAIM,
        NazareenKind.OUT,
        NazareenKind.MISS,
    )
    if not (reading.has(*cards, NazareenKind.STOP) and reading.says_only(*told)):
        return
    hand, book = NazareenHand.narrow(scene.table.current_hand()), scene.book
    if hand.by_result or not (hand.followed or reading.has(Kind.CARD, Kind.LEAD)):
        return
    if not hand.followed and _with_specials(reading) and not reading.has(Kind.LEAD):
        return
    before, after = reading.split_at(NazareenKind.STOP)
    if reading.has(NazareenKind.STOP) and _names_the_gap(before, book):
        before = SentenceReading(())
    book = _play(before, book) if before.has(*cards) else book
    if reading.has(NazareenKind.STOP):
        first, *later = after.clauses() or [after]
        if _names_the_gap(first, book, or_the_last=True):
            after = SentenceReading(term for clause in later for term in clause)
        book = book.enter(entries.Stop())
        book = _play(after, book) if after.has(*cards) else book
    if reading.has(NazareenKind.OUT) and book.table.open_hand:
        return
    found = [line.entry for line in book.lines_from(len(scene.book.steps))]
    last = book.table.latest_hand().evidence.recorded[-1]
    if (
        reading.has(NazareenKind.CLAIM)
        and last.card in SPECIAL_COINS
        and hand.payments_can_be_missed
    ):
        found.append(entries.ClaimsCard(last.player, last.card))
    yield Guess(found, 0.2)


def _names_the_gap(part: SentenceReading, book: Book, or_the_last: bool = False) -> bool:
    """Whether some words name no play, but just the card that nobody has."""
    hand = NazareenHand.narrow(book.table.current_hand())
    named = part.values(Kind.CARD, Kind.RANK, Kind.NUMBER, Kind.NEXT)
    known = [hand.wanted, *(play.card for play in hand.evidence.recorded[-1:] if or_the_last)]
    fits = any(card and named[0] in (card, card.rank, None) for card in known) if named else False
    return fits and len(named) == 1 and not (part.players or part.has(Kind.LEAD))


def _play(part: SentenceReading, book: Book) -> Book:
    player = None
    for laid in cards_laid(part):
        player = player if laid.player is None else laid.player
        while True:
            hand = NazareenHand.narrow(book.table.current_hand())
            card = _card(laid, hand)
            is_lead = card != hand.wanted and laid.player is None
            book = book.enter(entries.Plays((card,), None if is_lead else player))
            player = book.table.latest_hand().evidence.recorded[-1].player
            if not laid.ends_range or card.rank == laid.rank:
                break
    return book


def _card(laid: Laid, hand: NazareenHand) -> Card:
    """A card named only by its rank is the one that the run needs."""
    wanted = hand.wanted
    if wanted and laid.ends_range and laid.suit in (None, wanted.suit):
        return wanted
    if laid.suit:
        return Card(laid.rank, laid.suit)
    if wanted and laid.rank in (0, wanted.rank) and not laid.is_led:
        return wanted
    raise Unclear(f"The {RANK_NAMES[laid.rank]} of which suit?" if laid.rank else "Which card?")


def coins_claimed(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """`Mark never handed over my three coins, I'm claiming them`."""
    told = (
        NazareenKind.CLAIM,
        Kind.UNPAID,
        Kind.NUMBER,
        Kind.PAY,
        Kind.CARD,
        Kind.RANK,
        Kind.FUTURE,
    )
    if not (reading.has(NazareenKind.CLAIM, Kind.UNPAID) and reading.says_only(*told)):
        return
    if not reading.has(Kind.NUMBER) and reading.has(Kind.CARD, Kind.RANK):
        return
    if (
        not reading.has(NazareenKind.CLAIM)
        and NazareenHand.narrow(scene.table.latest_hand()).on_tab
    ):
        raise Unclear("That is on the tab already. Has anyone paid?")
    payer = reading.player_after(Kind.FROM)
    if payer is None and None in reading.values(Kind.UNPAID):
        payer = reading.subject(Kind.UNPAID)
    if payer is None and len(reading.players) < 2 and reading.has(Kind.CARD, Kind.RANK):
        return
    payer = scene.one([payer], "From whom are the coins claimed")
    payee = scene.one([p for p in reading.players if p != payer] or [scene.speaker], "Who claims")
    yield Guess([entries.ClaimsCoins(payee, amount_in(reading, scene, "How many coins?"), payer)])


TOPICS: tuple[Topic, ...] = (
    seats.joins, seats.leaves, special, coins_claimed, result, run, payments.payment,
)  # fmt: skip
