"""Works out each player's points and prizes from the shares that a sentence gives them."""

from collections.abc import Mapping

from companion.english.games.hearts.phrases import ALL_HEARTS, NEAR_MOON, OwnKind
from companion.english.topics.scene import PartialResult, Scene, Unclear
from companion.english.topics.shares import Allocation, Mention, holders
from companion.english.words.phrases import EVERYTHING
from companion.english.words.terms import Kind, SentenceReading, Term
from companion.scoring.basics.cards import HEARTS
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import counted
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.options import JACK_OF_DIAMONDS, QUEEN_OF_SPADES
from companion.scoring.games.hearts.points import JACK, LAST, PRIZE_NAMES, QUEEN

PRIZES = {QUEEN_OF_SPADES: QUEEN, JACK_OF_DIAMONDS: JACK}
_FEW = 3
"""So few points that one player probably took them all."""


def named_takers(allocation: Allocation, hand: HeartsHand, scene: Scene) -> dict[str, Player]:
    """Who took each prize, such as the queen, by the sentence or by the cards already recorded."""
    named = {prize: [player] for prize, player in hand.taken.takers.items()}
    for player, items in allocation.shares.items():
        for term, _, _ in items:
            prize = LAST if term.kind is OwnKind.LAST_TRICK else PRIZES.get(term.value)
            if prize and prize in hand.prizes and player not in named.setdefault(prize, []):
                named[prize].append(player)
    return {
        prize: scene.only_one(who, f"took {PRIZE_NAMES[prize]}") for prize, who in named.items()
    }


def all_takers(
    allocation: Allocation, reading: SentenceReading, hand: HeartsHand, scene: Scene
) -> dict[str, Player]:
    """The named takers, with those whom a count of hearts or a correction takes for granted."""
    takers = named_takers(allocation, hand, scene)
    recorded = HeartsHand.narrow(scene.correcting).outcomes if scene.correcting else ()
    if recorded and (takers or reading.has(Kind.SUIT)):
        return {**recorded[0].takers, **takers}
    shares = allocation.shares.items()
    counts = {p: t.value for p, items in shares for t, _, _ in items if t.kind is Kind.NUMBER}
    has_points = (
        "points" in reading.values(Kind.UNIT) or sum(counts.values()) == hand.pack.slam_points
    )
    has_points |= any(hand.pack.queen_points <= n != hand.pack.hearts for n in counts.values())
    if QUEEN in takers or has_points or not reading.has(Kind.SUIT):
        return takers
    has_rest = given_rest(allocation, NEAR_MOON) or given_rest(allocation, EVERYTHING)
    part = PartialResult(counts, takers)
    among = [p for p in hand.players if p not in holders(allocation.shares, OwnKind.NO_QUEEN)]
    taker = has_rest[0] if has_rest else scene.who(f"took {PRIZE_NAMES[QUEEN]}", among, part)
    return takers | {QUEEN: taker}


def given_rest(allocation: Allocation, *values: str | None) -> list[Player]:
    """The players who are given the rest, in one of these ways."""
    rests = [Term(Kind.REST, value) for value in values]
    return [
        p for p, items in allocation.shares.items() if any(item.term in rests for item in items)
    ]


def points_said(
    items: list[Mention], player: Player, takers: dict[str, Player], hand: HeartsHand, scene: Scene
) -> int | None:
    """A player's points for hearts and the queen, or None if the sentence does not give them."""
    queen, values = hand.pack.queen_points * (takers.get(QUEEN) == player), set()
    for (kind, number, _), unit, after in items:
        if kind is Kind.NUMBER:
            number = hand.pack.hearts if number == ALL_HEARTS else number
            is_hearts = unit == HEARTS or (unit != "points" and 0 <= number < queen)
            values.add(number + queen * is_hearts)
        elif number == QUEEN_OF_SPADES and Kind.JUST in after and len(items) == 1:
            values.add(queen)
    if len(values) > 1 or any(0 <= value < queen for value in values if JACK not in takers):
        raise Unclear(f"Say how many points {scene.named([player])} has.")
    return next(iter(values), None)


def with_recorded(
    said: Mapping[Player, int],
    takers: Mapping[str, Player],
    total: int,
    hand: HeartsHand,
    scene: Scene,
) -> dict[Player, int]:
    """The numbers that were said, and in a correction the recorded ones for the other players."""
    if not scene.correcting:
        return dict(said)
    old = HeartsHand.narrow(scene.correcting)
    kept = dict(old.scores)
    if old.outcomes and QUEEN in takers:
        kept = dict(enumerate(old.outcomes[0].hearts))
        kept[takers[QUEEN]] += hand.pack.queen_points
    numbers, others = kept | dict(said), [player for player in kept if player not in said]
    if not (gap := total - sum(numbers.values())):
        return numbers
    if len(others) < 2 or sum(said.values()) == total:
        return dict(said)
    player = scene.who(f"has {abs(gap)} {'more' if gap > 0 else 'fewer'}", others)
    return numbers | {player: numbers[player] + gap}


def with_rest(
    known: PartialResult, total: int, allocation: Allocation, hand: HeartsHand, scene: Scene
) -> dict[Player, int]:
    """Each player's number, in seat order, once the points that are left have been given out."""
    blanks = [player for player in hand.players if player not in known.numbers]
    numbers = {p: hand.pack.queen_points * (known.takers.get(QUEEN) == p) for p in hand.players}
    numbers |= known.numbers
    rest = total - sum(numbers.values())
    if not (blanks and rest) or (rest < 0 and JACK not in hand.prizes):  # As for a moon on paper.
        return numbers
    sharing = [player for player in given_rest(allocation, None, EVERYTHING) if player in blanks]
    sharing = sharing or [
        player for player in given_rest(allocation, NEAR_MOON) if player in blanks
    ]
    if not sharing and len(blanks) == 1 and blanks[0] not in allocation.given_nothing:
        sharing = blanks
    if not sharing or rest % len(sharing):
        advice = f"Say what {scene.named(blanks)} took."
        if not known.numbers or (len(blanks) > 1 and rest > _FEW):
            raise Unclear(advice, known)
        question = f"Who took the other {counted(rest, 'point')}?"
        sharing = [scene.ask(question, advice, {scene.named([p]): p for p in blanks}, known)]
    return numbers | {player: numbers[player] + rest // len(sharing) for player in sharing}
