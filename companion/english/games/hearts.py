"""The phrases and topics of Hearts: results, tricks and forfeits."""

from collections.abc import Iterator
from contextlib import suppress

from companion.english.topics.plays import SpokenCard, spoken_cards
from companion.english.topics.rulings import resolve_ruling_hand
from companion.english.topics.scene import Guess, PartialResult, Scene, Topic, Unclear
from companion.english.topics.shares import (
    Allocation,
    Mention,
    allocations,
    holders,
    without_hand_number,
)
from companion.english.words.lexicon import EVERYTHING, NEVER, ZERO, phrase
from companion.english.words.terms import BaseKind, Kind, Role, SentenceReading
from companion.scoring.basics import cards
from companion.scoring.basics.cards import HEARTS, Card
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Player
from companion.scoring.games.hearts.counting import Count
from companion.scoring.games.hearts.entries import Forfeits, Plays, Scores, Subtracts
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.options import JACK_OF_DIAMONDS, QUEEN_OF_SPADES
from companion.scoring.games.hearts.points import JACK, LAST, PRIZE_NAMES, QUEEN
from companion.scoring.table.entry import Entry, ResultRow


class OwnKind(BaseKind):
    """The kinds of term that only Hearts has."""

    MOON = Role.FACT, Role.RESULT, Role.PRIZE
    SUBTRACT = Role.FACT, Role.RESULT
    LAST_TRICK = Role.FACT, Role.RESULT
    FORFEIT = Role.FACT
    TAKES_TRICK = Role.CAPTURE


_ALL_HEARTS = -1000  # Stands for `all the hearts`, whose number depends on the pack.
_IN_HEARTS = (Kind.SUIT, HEARTS)

PHRASES = (
    phrase(
        """black (?:lady|maria|mariah|queen|widow|bitch)|
        (?:old|dirty) (?:lady|maid|girl)(?: of spades)?|bitch|her majesty|calamity jane|witch|
        slippery (?:anne?|bitch)""",
        (Kind.CARD, QUEEN_OF_SPADES),
    ),
    phrase(
        """(?:shot|shoots?|shooting|shut|hit|made|got)(?: for)? the (?:\\w+ )?moon|
        moon(?:ed|s| ?shot)?|(?:grand )?slam(?:med)?|shot(?: it)?|
        ran (?:it|the table|them|the board)|clean sweep|swept|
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
        """miss(?:es|ed)|short of|over the moon|(?:blew|blows|blown|stops?|stopped|blocks?|blocked|
        spoil(?:s|ed|t)|foil(?:s|ed)|ruin(?:s|ed)|thwart(?:s|ed)|saved|
        lost)(?= (?:\\w+ ){0,5}(?:moon|slam) )""",
        Kind.HEDGE,
    ),
    phrase("(?:last|final) trick", OwnKind.LAST_TRICK),
    phrase("last", OwnKind.LAST_TRICK, doubt=0.3),
    phrase(
        "all (?:of )?(?:the )?hearts|every (?:single )?heart",
        (Kind.NUMBER, _ALL_HEARTS),
        _IN_HEARTS,
    ),
    phrase(
        f"no hearts|not a (?:single )?heart|{NEVER} (?:take|get|have) (?:any hearts|a heart)",
        ZERO,
        _IN_HEARTS,
    ),
    phrase("(?:but )?(?:no|not the|without the) queen", Kind.FILLER),
    phrase(
        """(?:takes?|took|wins?|won|gets?) (?:it|that|the trick|that trick|that one)(?! all)|
        trick to""",
        OwnKind.TAKES_TRICK,
    ),
    phrase("forfeit(?:s|ed|ing)?|fo(?:u)?r ?fits?|concede[sd]?", OwnKind.FORFEIT),
    phrase("break(?:s|ing)? hearts|hearts (?:are )?broken", Kind.DUMP),
    phrase("(?:which|that|thats) (?:makes|adds up to|is) 26(?: in all)?", Kind.FILLER),
    phrase("no moon", Kind.VETO),
)
_PRIZES = {QUEEN_OF_SPADES: QUEEN, JACK_OF_DIAMONDS: JACK}
_BY_RANK = {cards.QUEEN: QUEEN_OF_SPADES, cards.JACK: JACK_OF_DIAMONDS}


def result(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A hand's result: `Ann took the queen and three hearts, Will had six, Mary Jo the rest`."""
    reading = reading.with_ranks_as(_BY_RANK)
    if not (reading.has(Role.RESULT) and reading.says_only(Role.RESULT, Kind.SPLIT, Kind.HAND)):
        return
    if set(reading.values(Kind.CARD)) - _PRIZES.keys() or {*reading.values(Kind.SUIT)} - {HEARTS}:
        return
    hand = HeartsHand.narrow(scene.table.current_hand())
    for allocation in allocations(without_hand_number(reading, scene), scene):
        try:
            build = _slam_entries if holders(allocation.shares, OwnKind.MOON) else _count_entries
            yield Guess(build(allocation, reading, hand, scene), allocation.doubt)
        except Unclear as question:
            yield Guess(question, allocation.doubt)


def _takers(allocation: Allocation, hand: HeartsHand) -> dict[str, Player]:
    """Who took each prize, such as the queen, by the sentence or by the cards already recorded."""
    takers = dict(hand.taken.takers)
    for player, items in allocation.shares.items():
        for term, _, _ in items:
            prize = LAST if term.kind is OwnKind.LAST_TRICK else _PRIZES.get(term.value)
            if prize and prize in hand.prizes and takers.setdefault(prize, player) != player:
                raise Unclear(f"Who took {PRIZE_NAMES[prize]}?")
    return takers


def _slam_entries(
    allocation: Allocation, reading: SentenceReading, hand: HeartsHand, scene: Scene
) -> list[Entry]:
    """The entries for a sentence that says that a player shot the moon."""
    shooter = scene.only_one(holders(allocation.shares, OwnKind.MOON), "Who shot it")
    slam = hand.pack.slam_points
    numbers = {*reading.values(Kind.NUMBER)}
    takers = _takers(allocation, hand)
    other_numbers = numbers - {0, slam, -slam, hand.pack.hearts, _ALL_HEARTS}
    if other_numbers or takers.get(QUEEN, shooter) != shooter:
        raise Unclear(f"Did {scene.named([shooter])} take every heart and the queen?")
    if reading.has(Kind.FOUL):
        raise _slam_or_forfeit(shooter, scene)
    subtracts = reading.has(OwnKind.SUBTRACT) or -slam in numbers
    gives = not subtracts and reading.has(Kind.OTHERS, Kind.GIVE, Kind.EACH)
    way = hand.options["slam"]
    if (way == "choose" and not (gives or subtracts)) or (
        subtracts and way not in ("choose", "subtract")
    ):
        raise Unclear(f"Does {scene.named([shooter])} give {slam} to the others, or subtract it?")
    return _entries(Count({shooter: slam}, takers, subtracts and way == "choose"), hand)


def _count_entries(
    allocation: Allocation, reading: SentenceReading, hand: HeartsHand, scene: Scene
) -> list[Entry]:
    """The entries for a sentence of points. Missing numbers are worked out if possible."""
    takers, shares = _takers(allocation, hand), allocation.shares
    found = {p: _points(items, p, takers, hand, scene) for p, items in shares.items()}
    numbers = {player: number for player, number in found.items() if number is not None}
    said = [item for items in shares.values() for item in items if item.term.kind is Kind.NUMBER]
    in_hearts = HEARTS in reading.values(Kind.SUIT) and "points" not in reading.values(Kind.UNIT)
    in_hearts &= EVERYTHING not in reading.values(Kind.REST)
    part, blanks = PartialResult(numbers, takers), [p for p in hand.players if p not in numbers]
    queen = hand.pack.queen_points
    if in_hearts and QUEEN not in takers and all(0 <= n < queen for n in numbers.values()):
        raise Unclear(f"Who took {PRIZE_NAMES[QUEEN]}?", part)
    given = sum(n + queen * (takers.get(QUEEN) == p and 0 <= n < queen) for p, n in numbers.items())
    # If the jack's points may be in the numbers, they are entered as scores and not as a tally.
    as_scores = any(n < 0 for n in numbers.values()) or (JACK in hand.prizes and JACK not in takers)
    total = hand.pack.hearts + sum(hand.prizes.values()) if as_scores else hand.pack.slam_points
    rest, takers_of_rest = total - given, [p for p in holders(shares, Kind.REST) if p in blanks]
    if takers.get(QUEEN) in blanks and not takers_of_rest and rest == queen:
        takers_of_rest = [takers[QUEEN]]
    if takers.get(QUEEN) in blanks and takers_of_rest and takers[QUEEN] not in takers_of_rest:
        numbers, rest = numbers | {takers[QUEEN]: queen}, rest - queen
    if takers_of_rest and not rest % len(takers_of_rest):
        numbers = numbers | dict.fromkeys(takers_of_rest, rest // len(takers_of_rest))
    elif len(blanks) == 1 and (blanks[0] not in allocation.given_nothing or not rest):
        numbers = numbers | {blanks[0]: rest if as_scores else max(rest, 0)}
    elif blanks and (rest > 0 or (as_scores and rest) or not said):
        raise Unclear(f"What did {scene.named(blanks)} take?", part)
    numbers = {player: numbers.get(player, 0) for player in hand.players}
    if as_scores:
        return [Scores(tuple(ResultRow(*row) for row in numbers.items()))]
    subtracts, most = reading.has(OwnKind.SUBTRACT), max(numbers, key=numbers.__getitem__)
    names_cards = reading.has(Kind.CARD, Kind.SUIT, OwnKind.SUBTRACT) and not reading.has(Kind.FOUL)
    if numbers[most] == sum(numbers.values()) == total and not names_cards:
        raise _slam_or_forfeit(most, scene)
    if (
        hand.options["slam"] == "choose"
        and sum(numbers.values()) == max(numbers.values())
        and not (subtracts or reading.has(Kind.GIVE))
    ):
        raise Unclear("Do the others get the points, or does the shooter take them off?", part)
    return _entries(Count(numbers, takers, subtracts), hand, part)


def _slam_or_forfeit(player: Player, scene: Scene) -> Unclear:
    return Unclear(f"Did {scene.named([player])} shoot the moon, or forfeit?")


def _points(
    items: list[Mention], player: Player, takers: dict[str, Player], hand: HeartsHand, scene: Scene
) -> int | None:
    """A player's points for hearts and the queen, or None if the sentence does not give them."""
    queen, values = hand.pack.queen_points * (takers.get(QUEEN) == player), set()
    for (kind, number), unit, after in items:
        if kind is Kind.NUMBER:
            number = hand.pack.hearts if number == _ALL_HEARTS else number
            is_hearts = unit == HEARTS or (unit != "points" and 0 <= number < queen)
            values.add(number + queen * is_hearts)
        elif number == QUEEN_OF_SPADES and Kind.JUST in after and len(items) == 1:
            values.add(queen)
    if len(values) > 1 or any(0 <= value < queen for value in values if JACK not in takers):
        raise Unclear(f"How many points has {scene.named([player])}?")
    return next(iter(values), None)


def _entries(count: Count, hand: HeartsHand, part: PartialResult | None = None) -> list[Entry]:
    if missing := [PRIZE_NAMES[p] for p in hand.prizes if p != QUEEN and p not in count.takers]:
        with suppress(Refusal):
            return list(count.entries(hand))
        raise Unclear(f"Who took {missing[0]}?", part or PartialResult(count.numbers, count.takers))
    return list(count.entries(hand))


def trick(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """Cards played to a trick: `Then the king, the four and the ten, all clubs`."""
    usable = (Kind.CARD, Kind.RANK, Kind.NUMBER)
    if not (reading.has(*usable) and reading.says_only(*usable)):
        return
    if reading.has(Kind.UNKNOWN) and not reading.has(Kind.CARD, Kind.RANK, Kind.SUIT, Kind.PLAY):
        return  # A bare number among words that are not understood could be anything.
    book, entries = scene.book, list[Entry]()
    is_followed = bool(scene.table.open_hand and scene.table.open_hand.followed)
    opening = HeartsHand.narrow(scene.table.current_hand()).pack.opening_card
    if not (is_followed or opening in reading.values(Kind.CARD) or reading.has(Kind.LEAD)):
        return
    for spoken in spoken_cards(reading):
        hand = HeartsHand.narrow(book.table.current_hand())
        entries.append(Plays((_card(spoken, hand),), spoken.player))
        book = book.enter(entries[-1])
    took = reading.subject(OwnKind.TAKES_TRICK) if reading.has(OwnKind.TAKES_TRICK) else None
    hand = HeartsHand.narrow(book.table.latest_hand())
    if took is not None and not hand.trick and took != hand.last_taker:
        raise Unclear(f"Those cards do not give {scene.named([took])} the trick. Which were they?")
    yield Guess(entries, 0 if reading.has(Kind.CARD, Kind.RANK, Kind.SUIT) else 1.2)


def _card(spoken: SpokenCard, hand: HeartsHand) -> Card:
    """The card that is meant. A bare rank follows suit, except that a dumped queen is Q♠."""
    if spoken.suit:
        return Card(spoken.rank, spoken.suit)
    if spoken.rank == cards.QUEEN and spoken.is_dumped:
        return QUEEN_OF_SPADES
    if not hand.evidence.recorded and spoken.rank == hand.pack.opening_card.rank:
        return hand.pack.opening_card
    if hand.trick and not spoken.is_dumped:
        return Card(spoken.rank, hand.trick[0].card.suit)
    raise Unclear(f"The {cards.RANK_NAMES[spoken.rank]} of which suit?")


def forfeit(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A forfeit: `Ben revoked, so he forfeits`."""
    usable = (OwnKind.FORFEIT, Kind.NUMBER, OwnKind.MOON, Kind.HAND)
    if reading.has(OwnKind.FORFEIT) and reading.says_only(*usable):
        reading, deal = resolve_ruling_hand(reading, scene)
        player = scene.only_one([reading.subject(OwnKind.FORFEIT)], "Who forfeits")
        yield Guess([*deal, Forfeits(player)])


def subtracts(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """Subtracting a Grand Slam that is already recorded: `I'll take it off my own score`."""
    if reading.has(OwnKind.SUBTRACT) and reading.says_only(
        OwnKind.SUBTRACT, Kind.NUMBER, Kind.FUTURE
    ):
        taker = HeartsHand.narrow(scene.table.latest_hand()).slam_taker
        yield Guess([Subtracts(scene.only_one(reading.players or [taker], "Who subtracts"))])


TOPICS: tuple[Topic, ...] = (forfeit, result, trick, subtracts)
