"""The topics of a Hearts hand's result: points, cards taken, and the moon."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from companion.english.games.hearts.phrases import ALL_HEARTS, NEAR_MOON, OwnKind
from companion.english.topics.scene import Guess, PartialResult, Scene, Support, Unclear, topic
from companion.english.topics.shares import SHARE_KINDS, Allocation, Mention, allocations, holders
from companion.english.words.phrases import EVERYTHING
from companion.english.words.terms import Kind, Role, SentenceReading, Term
from companion.scoring.basics.cards import HEARTS
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import counted
from companion.scoring.entries.common import Dealt
from companion.scoring.games.hearts.counting import Count
from companion.scoring.games.hearts.entries import Forfeits, Scores, Subtracts
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.options import JACK_OF_DIAMONDS, QUEEN_OF_SPADES
from companion.scoring.games.hearts.points import JACK, LAST, PRIZE_NAMES, QUEEN
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import Hand

_PRIZES = {QUEEN_OF_SPADES: QUEEN, JACK_OF_DIAMONDS: JACK}


@topic(*SHARE_KINDS, Kind.SUIT, Kind.FOUL, OwnKind.TAKES_TRICK)
def result(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A hand's result: `Ann took the queen and three hearts, Will had six, Mary Jo the rest`."""
    other_cards = {*reading.values(Kind.CARD)} - _PRIZES.keys()
    if not reading.has(Role.RESULT) or other_cards or {*reading.values(Kind.SUIT)} - {HEARTS}:
        return
    if reading.has(OwnKind.SUBTRACT) and not reading.has(OwnKind.MOON, Kind.CARD, Kind.SUIT):
        return
    hand = HeartsHand.narrow(scene.table.current_hand())
    for allocation in allocations(reading, scene):
        build = _slam if holders(allocation.shares, OwnKind.MOON) else _count
        try:
            guess = build(allocation, reading, hand, scene)
            yield guess._replace(doubt=guess.doubt + allocation.doubt)
        except Refusal as refusal:
            yield Guess(refusal, allocation.doubt)


def numbers_in(hand: Hand, reading: SentenceReading) -> Mapping[Player, int]:
    """Each player's hearts in a recorded hand if the reading counts hearts, or else their points."""
    outcomes = HeartsHand.narrow(hand).outcomes
    return (
        dict(enumerate(outcomes[0].hearts)) if outcomes and reading.has(Kind.SUIT) else hand.scores
    )


def _takers(allocation: Allocation, hand: HeartsHand, scene: Scene) -> dict[str, Player]:
    """Who took each prize, such as the queen, by the sentence or by the cards already recorded."""
    named = {prize: [player] for prize, player in hand.taken.takers.items()}
    for player, items in allocation.shares.items():
        for term, _, _ in items:
            prize = LAST if term.kind is OwnKind.LAST_TRICK else _PRIZES.get(term.value)
            if prize and prize in hand.prizes and player not in named.setdefault(prize, []):
                named[prize].append(player)
    return {
        prize: scene.only_one(who, f"took {PRIZE_NAMES[prize]}") for prize, who in named.items()
    }


def _slam(
    allocation: Allocation, reading: SentenceReading, hand: HeartsHand, scene: Scene
) -> Guess:
    """The result of a sentence that says that a player shot the moon."""
    shooter = scene.only_one(holders(allocation.shares, OwnKind.MOON), "shot the moon")
    slam, takers = hand.pack.slam_points, _takers(allocation, hand, scene)
    numbers = {*reading.values(Kind.NUMBER)}
    is_shared = any(
        item.term.is_a(Kind.REST) or (item.unit == HEARTS and item.term.value)
        for player, items in allocation.shares.items()
        if player != shooter
        for item in items
    )
    other_numbers = numbers - {0, slam, -slam, hand.pack.hearts, ALL_HEARTS}
    if other_numbers or is_shared or takers.get(QUEEN, shooter) != shooter:
        raise Unclear("It is only the moon with every heart and Q♠, so say who took what.")
    if reading.has(Kind.FOUL) and _is_forfeit(shooter, scene):
        return _forfeit(shooter, scene)
    subtracts = reading.has(OwnKind.SUBTRACT) or -slam in numbers
    if subtracts and hand.options["slam"] == "give":
        raise Unclear(f"At this table the moon gives {slam} to the others.")
    subtracts = _subtracts(subtracts, reading.has(Kind.OTHERS, Kind.GIVE, Kind.EACH), hand, scene)
    return Guess(_entries(Count({shooter: slam}, takers, subtracts), hand, scene), 0, Support.WHOLE)


def _subtracts(says_so: bool, says_gives: bool, hand: HeartsHand, scene: Scene) -> bool:
    """Whether the shooter chose to take the points off, at a table that gives that choice."""
    if hand.options["slam"] != "choose" or says_so or says_gives:
        return says_so and hand.options["slam"] == "choose"
    slam = hand.pack.slam_points
    answers = {f"The others get {slam}": False, f"The shooter takes off {slam}": True}
    return scene.ask("How is the moon scored?", "Say how the moon is scored.", answers)


def _is_forfeit(player: Player, scene: Scene) -> bool:
    name, answers = scene.named([player]), {"Shot the moon": False, "Forfeits": True}
    question = f"Did {name} shoot the moon, or forfeit?"
    return scene.ask(question, f"Say whether {name} shot the moon or forfeits.", answers)


def _forfeit(player: Player, scene: Scene) -> Guess:
    return Guess([*[Dealt()] * (not scene.table.open_hand), Forfeits(player)])


def _count(
    allocation: Allocation, reading: SentenceReading, hand: HeartsHand, scene: Scene
) -> Guess:
    """The result of a sentence of points or hearts. Missing numbers are worked out if possible."""
    takers = _all_takers(allocation, reading, hand, scene)
    queen = hand.pack.queen_points
    found = {p: _points(items, p, takers, hand, scene) for p, items in allocation.shares.items()}
    said = {player: number for player, number in found.items() if number is not None}
    # If the jack's points may be in the numbers, they are entered as scores and not as a tally.
    as_scores = any(n < 0 for n in said.values()) or (JACK in hand.prizes and JACK not in takers)
    as_scores &= not reading.has(Kind.SUIT)
    as_scores |= bool(scene.correcting) and not takers
    total = hand.pack.hearts + sum(hand.prizes.values()) if as_scores else hand.pack.slam_points
    part = PartialResult(said, takers)
    numbers = _with_recorded(said, takers, total, hand, scene)
    rest = (
        total - sum(numbers.values()) - queen * (QUEEN in takers and takers[QUEEN] not in numbers)
    )
    numbers = _with_rest(numbers, total, allocation, part, scene)
    support = Support.WHOLE if rest and numbers != said else Support.ADDS_UP
    most = max(numbers, key=numbers.__getitem__)
    has_all = numbers[most] == sum(numbers.values()) == hand.pack.slam_points
    tried = _with_rest_of(allocation, NEAR_MOON)
    if tried and (
        max(numbers.values()) >= hand.pack.slam_points or not (said or reading.has(Kind.CARD))
    ):
        raise Unclear("Say who took what.")
    has_two_amounts = rest and {*_with_rest_of(allocation, None, EVERYTHING)} & {*said}
    doubt = 1.5 * bool(has_two_amounts or any(numbers[p] < numbers[most] for p in tried))
    names_cards = reading.has(Kind.CARD, Kind.SUIT, OwnKind.SUBTRACT) and not reading.has(Kind.FOUL)
    if has_all and not names_cards and _is_forfeit(most, scene):
        return _forfeit(most, scene)
    if as_scores and not has_all:
        return Guess([Scores.from_numbers(numbers.values())], doubt, support)
    subtracts = has_all and _subtracts(
        reading.has(OwnKind.SUBTRACT), reading.has(Kind.GIVE), hand, scene
    )
    return Guess(_entries(Count(numbers, takers, subtracts), hand, scene, part), doubt, support)


def _with_rest_of(allocation: Allocation, *values: str | None) -> list[Player]:
    """The players who are given the rest, in one of these ways."""
    rests = [Term(Kind.REST, value) for value in values]
    return [
        p for p, items in allocation.shares.items() if any(item.term in rests for item in items)
    ]


def _all_takers(
    allocation: Allocation, reading: SentenceReading, hand: HeartsHand, scene: Scene
) -> dict[str, Player]:
    """The takers, with those whom a count of hearts or a correction takes for granted."""
    takers = _takers(allocation, hand, scene)
    recorded = HeartsHand.narrow(scene.correcting).outcomes if scene.correcting else ()
    if recorded and (takers or reading.has(Kind.SUIT)):
        return {**recorded[0].takers, **takers}
    in_hearts = reading.has(Kind.SUIT) and "points" not in reading.values(Kind.UNIT)
    numbers = [n for n in reading.values(Kind.NUMBER) if n >= hand.pack.queen_points]
    has_points = any(n != hand.pack.hearts for n in numbers)
    if QUEEN in takers or not in_hearts or has_points:
        return takers
    if has_it := _with_rest_of(allocation, NEAR_MOON) or _with_rest_of(allocation, EVERYTHING):
        return takers | {QUEEN: has_it[0]}
    counts = {
        p: i.term.value
        for p, items in allocation.shares.items()
        for i in items
        if i.term.kind is Kind.NUMBER
    }
    if sum(counts.values()) == hand.pack.slam_points:
        return takers
    return takers | {
        QUEEN: scene.who(f"took {PRIZE_NAMES[QUEEN]}", part=PartialResult(counts, takers))
    }


def _with_recorded(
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


def _with_rest(
    numbers: dict[Player, int],
    total: int,
    allocation: Allocation,
    part: PartialResult,
    scene: Scene,
) -> dict[Player, int]:
    """Each player's number, in seat order, once the points that are left have been given out."""
    hand = HeartsHand.narrow(scene.table.current_hand())
    blanks = [player for player in hand.players if player not in numbers]
    rests = _with_rest_of(allocation, None, EVERYTHING), _with_rest_of(allocation, NEAR_MOON)
    takers_of_rest = next(
        (found for named in rests if (found := [p for p in named if p in blanks])), []
    )
    start = {p: hand.pack.queen_points * (part.takers.get(QUEEN) == p) for p in blanks}
    rest = total - sum(numbers.values()) - sum(start.values())
    if not takers_of_rest and len(blanks) == 1 and blanks[0] not in allocation.given_nothing:
        takers_of_rest = blanks
    if rest < 0 and JACK not in hand.prizes:  # A moon as it is written on paper, or a miscount.
        rest = 0
    if rest and blanks and (not takers_of_rest or rest % len(takers_of_rest)):
        advice = f"Say what {scene.named(blanks)} took."
        if not numbers or (rest > 1 and len(blanks) > 1 and sum(numbers.values()) < total - 3):
            raise Unclear(advice, part)
        question = f"Who took the other {counted(rest, 'point')}?"
        takers_of_rest = [scene.ask(question, advice, {scene.named([p]): p for p in blanks}, part)]
    for player in takers_of_rest:
        start[player] += rest // len(takers_of_rest)
    return {player: (numbers | start)[player] for player in hand.players}


def _points(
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


def _entries(
    count: Count, hand: HeartsHand, scene: Scene, part: PartialResult | None = None
) -> list[Entry]:
    """The entries for a count. Asks who took a prize, unless the points show it."""
    takers = dict(count.takers)
    for prize in (prize for prize in hand.prizes if prize != QUEEN and prize not in takers):
        with suppress(Refusal):
            return list(count.entries(hand))
        part = part or PartialResult(count.numbers, count.takers)
        takers[prize] = scene.who(f"took {PRIZE_NAMES[prize]}", part=part)
    return list(Count(count.numbers, takers, count.subtracts).entries(hand))


@topic(OwnKind.SUBTRACT, Kind.NUMBER, Kind.FUTURE, Kind.CORRECTION)
def subtracts(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """Subtracting a Grand Slam that is already recorded: `I'll take it off my own score`."""
    if reading.has(OwnKind.SUBTRACT):
        taker = HeartsHand.narrow(scene.table.latest_hand()).slam_taker
        yield Guess([Subtracts(scene.only_one(reading.players or [taker], "subtracts"))])
