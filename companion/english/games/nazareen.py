"""The phrases and topics of Queen Nazareen: results, runs, special cards and claims."""

from collections.abc import Iterator
from itertools import pairwise

from companion.english.topics import payments, seats
from companion.english.topics.plays import SpokenCard, spoken_cards
from companion.english.topics.rulings import read_amount
from companion.english.topics.scene import Guess, PartialResult, Scene, Topic, Unclear
from companion.english.topics.shares import Allocation, allocations, holders, without_hand_number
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


class OwnKind(BaseKind):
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
        OwnKind.OUT,
    ),
    phrase("(?:got|gets|takes|took) it|(?:hand|round) (?:went|goes) to", OwnKind.OUT, doubt=0.2),
    phrase(  # A special card pays only if it is played.
        f"""(?:(?:was |is |got )?(?:left|caught|stuck|stranded) (?:with|holding)|holding|holds|held|
        kept|including|still (?:had|has|have|got)) {_SPECIAL}|
        {_SPECIAL} (?:left(?! \\w+ hand)|still|in \\w+ hand)""",
        Kind.FILLER,
    ),
    phrase("my last (?:card|one)", Kind.ME, OwnKind.OUT),
    phrase(rf"no(?= (?:{COUNT}|jack|queen|king|ace) (?:,|so|of) )", OwnKind.STOP, doubt=0.2),
    phrase("false stop", Kind.FOUL),
    phrase(r"call(?:s|ed|ing)?(?! (?:\w+ ){1,2}(?:out|on|for) )(?: a)? false stop", Kind.CHALLENGE),
    phrase("stock", OwnKind.STOP, doubt=0.5),
    phrase("home", OwnKind.OUT, doubt=0.3),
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
        OwnKind.STOP,
    ),
    phrase("(?:the )?next(?: one| card)?", Kind.NEXT, doubt=0.3),
    phrase("(?:has|got|have|plays) it", Kind.NEXT, doubt=0.3),
    phrase("through(?: to)?|thru|up to|all the way to", Kind.THROUGH),
    phrase(
        f"""claim(?:s|ed|ing)?|call(?:s|ed|ing)?|shout(?:s|ed)|announce[sd]|(?:pay|cough) up|pay me|
        {EVERYONE} (?:pays?|owes?)|wants? (?:paying|(?:his|her|my) \\w+)|demands?|
        ask(?:s|ed|ing) for""",
        OwnKind.CLAIM,
    ),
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
_BY_RANK = {QUEEN: QUEEN_NAZAREEN, JACK: KNAVE_KNOCKER}
_CLAIM_KINDS = (OwnKind.CLAIM, OwnKind.IN_TIME, OwnKind.MISS)


def _with_specials(reading: SentenceReading) -> SentenceReading | None:
    """The reading with `the queen` and `the jack` as special cards, or None if it has others."""
    named = reading.with_ranks_as(_BY_RANK)
    return named if {*named.values(Kind.CARD)} <= SPECIAL_COINS.keys() else None


def result(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A hand's result: `Ann's out. Will has three left`, `Queen for Hugh, Knocker for Jo`."""
    usable = (Role.RESULT, Kind.HAND, OwnKind.CLAIM)
    named = _with_specials(reading)
    if not (named and named.has(Kind.NUMBER, OwnKind.OUT, Kind.CARD) and named.says_only(*usable)):
        return
    if named.has(Kind.REST) or "coins" in named.values(Kind.UNIT):
        return
    if named.has(OwnKind.CLAIM) and not named.has(Kind.CARD):
        return
    hand = NazareenHand.narrow(scene.table.current_hand())
    if not named.has(Kind.NUMBER, OwnKind.OUT) and (hand.followed or len(named.players) < 2):
        return
    if named.has(OwnKind.OUT) and any(_counts_what_was_played(part) for part in named.clauses()):
        raise Unclear("How many cards has each player left?")
    for allocation in allocations(without_hand_number(named, scene), scene):
        try:
            yield Guess(_result_entries(allocation, hand, scene), allocation.doubt)
        except Unclear as question:
            yield Guess(question, allocation.doubt)


def _counts_what_was_played(clause: SentenceReading) -> bool:
    """Whether a clause counts cards played instead of cards left: `Ben only played one card`."""
    kinds = [term.kind for term in clause if term.kind is not Kind.JUST]
    return (Kind.PLAY, Kind.NUMBER) in pairwise(kinds) and not clause.has(OwnKind.OUT)


def _result_entries(allocation: Allocation, hand: NazareenHand, scene: Scene) -> list[Entry]:
    found, left = list[Entry](), dict[Player, int]()
    missed = holders(allocation.shares, OwnKind.MISS)
    for player, items in allocation.shares.items():
        kind = entries.Misses if player in missed else entries.Collects
        for term, _, _ in items:
            if term.kind is Kind.CARD and hand.evidence.played_by(term.value) != player:
                found.append(kind(player, term.value))
            elif term.kind in (Kind.NUMBER, OwnKind.OUT):
                number = term.value or 0
                if left.setdefault(player, number) != number:
                    raise Unclear(f"How many cards has {scene.named([player])} left?")
    blanks = [player for player in hand.players if player not in left]
    if len(blanks) == 1 and all(left.values()) and blanks[0] not in allocation.given_nothing:
        left[blanks.pop()] = 0
    if not left:
        return found
    if blanks:
        question = f"How many cards {'have' if blanks[1:] else 'has'} {scene.named(blanks)} left?"
        raise Unclear(question, None if found else PartialResult(left, {}))
    return [*found, entries.Tally(tuple(ResultRow(p, left[p]) for p in hand.players))]


def special(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A special card is played, claimed or missed: `Knave Knocker, that's me, cough up`."""
    named = _with_specials(reading)
    usable = (Kind.CARD, Kind.NUMBER, Kind.PAY, Kind.UNPAID, Kind.FUTURE, *_CLAIM_KINDS)
    if not (named and named.has(Kind.CARD) and named.says_only(*usable)):
        return
    if named.has(Kind.FUTURE) and not named.has(OwnKind.CLAIM):
        return
    cards, table = named.values(Kind.CARD), scene.table
    amounts = {0, *(SPECIAL_COINS[card] for card in cards)}
    if {*named.values(Kind.NUMBER)} - amounts or named.players[1:]:
        return
    is_speakers = named.has(OwnKind.CLAIM, Kind.MY) or not named.has(Kind.UNKNOWN)
    # An unknown word before `played` may be the misheard name of someone else.
    is_speakers &= named[0].kind is not Kind.UNKNOWN or not named.has(Kind.PLAY)
    player = scene.only_one(
        named.players or [scene.speaker if is_speakers else None], f"Who played {cards[0]}"
    )
    latest = table.hands.last
    is_new = table.open_hand is None and not named.has(OwnKind.IN_TIME)
    was_played = latest and latest.evidence.played_by(cards[0]) is not None
    is_claim = named.has(OwnKind.CLAIM, OwnKind.IN_TIME) and not named.has(Kind.PLAY, OwnKind.MISS)
    if (
        latest
        and (was_played or latest.followed)
        and (not is_new or (latest.followed and is_claim))
    ):
        if was_played or is_claim:
            kind = entries.ClaimsInTime if named.has(OwnKind.IN_TIME) else entries.ClaimsCard
            is_report = named.has(OwnKind.MISS, Kind.PLAY, Kind.GET)
            if is_report and not named.has(OwnKind.CLAIM, OwnKind.IN_TIME):
                raise Unclear(f"{cards[0]} has been entered already. Is it being claimed?")
            yield Guess([kind(player, cards[0])], 0 if was_played else 1.5)
    elif not named.has(Kind.LEAD):
        made = entries.Misses if named.has(OwnKind.MISS) else entries.Collects
        yield Guess([made(player, card) for card in cards])


def run(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """Cards of a run, or a stop: `José has the five and the six`, `Stop, so Will leads a two`."""
    cards = (Kind.CARD, Kind.RANK, Kind.NUMBER, Kind.NEXT)
    usable = (*cards, OwnKind.STOP, Kind.THROUGH, OwnKind.CLAIM, OwnKind.OUT, OwnKind.MISS)
    if not (reading.has(*cards, OwnKind.STOP) and reading.says_only(*usable)):
        return
    hand, book = NazareenHand.narrow(scene.table.current_hand()), scene.book
    if hand.by_result or not (hand.followed or reading.has(Kind.CARD, Kind.LEAD)):
        return
    if not hand.followed and _with_specials(reading) and not reading.has(Kind.LEAD):
        return
    before, after = reading.split_at(OwnKind.STOP)
    if reading.has(OwnKind.STOP) and _only_names_missing_card(before, book):
        before = SentenceReading(())
    book = _play(before, book) if before.has(*cards) else book
    if reading.has(OwnKind.STOP):
        first, *later = after.clauses() or [after]
        if _only_names_missing_card(first, book, or_last_played=True):
            after = SentenceReading(term for clause in later for term in clause)
        book = book.enter(entries.Stop())
        book = _play(after, book) if after.has(*cards) else book
    if reading.has(OwnKind.OUT) and book.table.open_hand:
        return
    found = [line.entry for line in book.lines_from(len(scene.book.steps))]
    last = book.table.latest_hand().evidence.recorded[-1]
    if reading.has(OwnKind.CLAIM) and last.card in SPECIAL_COINS and hand.payments_can_be_missed:
        found.append(entries.ClaimsCard(last.player, last.card))
    yield Guess(found, 0.2)


def _only_names_missing_card(
    part: SentenceReading, book: Book, or_last_played: bool = False
) -> bool:
    """Whether a clause only names the card that nobody has, as in `no seven, so stop`."""
    hand = NazareenHand.narrow(book.table.current_hand())
    named = part.values(Kind.CARD, Kind.RANK, Kind.NUMBER, Kind.NEXT)
    known = [hand.wanted, *(play.card for play in hand.evidence.recorded[-1:] if or_last_played)]
    fits = any(card and named[0] in (card, card.rank, None) for card in known) if named else False
    return fits and len(named) == 1 and not (part.players or part.has(Kind.LEAD))


def _play(part: SentenceReading, book: Book) -> Book:
    """The book after the cards of a clause are played. A range is played card by card."""
    player = None
    for spoken in spoken_cards(part):
        player = player if spoken.player is None else spoken.player
        while True:
            hand = NazareenHand.narrow(book.table.current_hand())
            card = _card(spoken, hand)
            is_lead = card != hand.wanted and spoken.player is None
            book = book.enter(entries.Plays((card,), None if is_lead else player))
            player = book.table.latest_hand().evidence.recorded[-1].player
            if not spoken.ends_range or card.rank == spoken.rank:
                break
    return book


def _card(spoken: SpokenCard, hand: NazareenHand) -> Card:
    """The card that is meant. A bare rank means the card that the run needs next."""
    wanted = hand.wanted
    if wanted and spoken.ends_range and spoken.suit in (None, wanted.suit):
        return wanted
    if spoken.suit:
        return Card(spoken.rank, spoken.suit)
    if wanted and spoken.rank in (0, wanted.rank) and not spoken.is_led:
        return wanted
    raise Unclear(f"The {RANK_NAMES[spoken.rank]} of which suit?" if spoken.rank else "Which card?")


def coins_claimed(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A claim of unpaid coins: `Mark never handed over my three coins, I'm claiming them`."""
    usable = (OwnKind.CLAIM, Kind.UNPAID, Kind.NUMBER, Kind.PAY, Kind.CARD, Kind.RANK, Kind.FUTURE)
    if not (reading.has(OwnKind.CLAIM, Kind.UNPAID) and reading.says_only(*usable)):
        return
    if not reading.has(Kind.NUMBER) and reading.has(Kind.CARD, Kind.RANK):
        return
    if not reading.has(OwnKind.CLAIM) and NazareenHand.narrow(scene.table.latest_hand()).on_tab:
        raise Unclear("That is on the tab already. Has anyone paid?")
    payer = reading.player_after(Kind.FROM)
    if payer is None and None in reading.values(Kind.UNPAID):
        payer = reading.subject(Kind.UNPAID)
    if payer is None and len(reading.players) < 2 and reading.has(Kind.CARD, Kind.RANK):
        return
    payer = scene.only_one([payer], "From whom are the coins claimed")
    others = [p for p in reading.players if p != payer]
    payee = scene.only_one(others or [scene.speaker], "Who claims")
    yield Guess([entries.ClaimsCoins(payee, read_amount(reading, scene, "How many coins?"), payer)])


TOPICS: tuple[Topic, ...] = (
    seats.joins, seats.leaves, special, coins_claimed, result, run, payments.payment,
)  # fmt: skip
