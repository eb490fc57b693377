"""The topics of a Hearts hand's result: points, cards taken, and the moon."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from companion.english.games.hearts.phrases import ALL_HEARTS, NEAR_MOON, OwnKind
from companion.english.games.hearts.points import (
    PRIZES,
    all_takers,
    given_rest,
    named_takers,
    points_said,
    with_recorded,
    with_rest,
)
from companion.english.topics.scene import Guess, PartialResult, Scene, Support, Unclear, topic
from companion.english.topics.shares import SHARE_KINDS, Allocation, allocations, holders
from companion.english.words.phrases import EVERYTHING
from companion.english.words.terms import Kind, Role, SentenceReading
from companion.scoring.basics.cards import HEARTS
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Player
from companion.scoring.entries.common import Dealt
from companion.scoring.games.hearts.counting import Count
from companion.scoring.games.hearts.entries import Forfeits, Scores, Subtracts
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.points import JACK, PRIZE_NAMES, QUEEN
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import Hand


@topic(*SHARE_KINDS, Kind.SUIT, Kind.FOUL, OwnKind.TAKES_TRICK)
def result(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A hand's result: `Ann took the queen and three hearts, Will had six, Mary Jo the rest`."""
    other_cards = {*reading.values(Kind.CARD)} - PRIZES.keys()
    if not reading.has(Role.RESULT) or other_cards or {*reading.values(Kind.SUIT)} - {HEARTS}:
        return
    if reading.has(OwnKind.SUBTRACT) and not reading.has(OwnKind.MOON, Kind.CARD, Kind.SUIT):
        return
    hand = HeartsHand.narrow(scene.table.current_hand())
    for allocation in allocations(reading, scene):
        build = _slam if holders(allocation.shares, OwnKind.MOON) else _count
        try:
            guess = build(allocation, reading, hand, scene)
            support = min(guess.support, allocation.most_support)
            yield Guess(guess.entries, guess.doubt + allocation.doubt, support)
        except Refusal as refusal:
            yield Guess(refusal, allocation.doubt)


def numbers_in(hand: Hand, reading: SentenceReading) -> Mapping[Player, int]:
    """Each player's points in a recorded hand, or their hearts if the reading counts those."""
    outcomes = HeartsHand.narrow(hand).outcomes
    return (
        dict(enumerate(outcomes[0].hearts)) if outcomes and reading.has(Kind.SUIT) else hand.scores
    )


def _slam(
    allocation: Allocation, reading: SentenceReading, hand: HeartsHand, scene: Scene
) -> Guess:
    """The result of a sentence that says that a player shot the moon."""
    shooter = scene.only_one(holders(allocation.shares, OwnKind.MOON), "shot the moon")
    slam, takers = hand.pack.slam_points, named_takers(allocation, hand, scene)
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
    count = Count({shooter: slam}, takers, _subtracts(reading, hand, scene))
    return Guess(_entries(count, hand, scene), 0, Support.WHOLE)


def _subtracts(reading: SentenceReading, hand: HeartsHand, scene: Scene) -> bool:
    """Whether the shooter chose to take the points off. Asks, if that is open and was not said."""
    slam, rule, numbers = hand.pack.slam_points, hand.options["slam"], reading.values(Kind.NUMBER)
    says_so = reading.has(OwnKind.SUBTRACT) or -slam in numbers
    if says_so and rule == "give":
        raise Unclear(f"At this table the moon gives {slam} to the others.")
    says_gives = slam in numbers and 0 not in numbers and reading.has(Kind.OTHERS, Kind.EACH)
    says_gives |= reading.has(Kind.GIVE) and reading.player_after(Kind.GIVE) is None
    if rule != "choose" or says_so or says_gives:
        return says_so and rule == "choose"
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
    takers = all_takers(allocation, reading, hand, scene)
    found = {
        p: points_said(items, p, takers, hand, scene) for p, items in allocation.shares.items()
    }
    said = {player: number for player, number in found.items() if number is not None}
    # If the jack's points may be in the numbers, they are entered as scores and not as a tally.
    has_jack = any(n < 0 for n in said.values()) or (JACK in hand.prizes and JACK not in takers)
    as_scores = (has_jack and not reading.has(Kind.SUIT)) or bool(scene.correcting and not takers)
    total = hand.pack.hearts + sum(hand.prizes.values()) if as_scores else hand.pack.slam_points
    known = PartialResult(with_recorded(said, takers, total, hand, scene), takers)
    numbers = with_rest(known, total, allocation, hand, scene)
    queen = {takers[QUEEN]: hand.pack.queen_points} if QUEEN in takers else {}
    adds_up = all(number == (queen | said).get(player, 0) for player, number in numbers.items())
    most = max(numbers, key=numbers.__getitem__)
    tried = given_rest(allocation, NEAR_MOON)
    if tried and (numbers[most] >= hand.pack.slam_points or not (said or reading.has(Kind.CARD))):
        raise Unclear("Say who took what.")
    # Whoever nearly shot the moon has the most, and leaves nothing to a player who is not named.
    # Whoever has `the rest` has no other number.
    is_odd = any(numbers[player] < numbers[most] for player in tried)
    is_odd |= bool(tried) and any(n for p, n in numbers.items() if p not in allocation.shares)
    is_odd |= not adds_up and any(p in said for p in given_rest(allocation, None, EVERYTHING))
    support = Support.NONE if is_odd else Support.ADDS_UP if adds_up else Support.WHOLE
    has_all = numbers[most] == sum(numbers.values()) == hand.pack.slam_points
    names_cards = reading.has(Kind.CARD, Kind.SUIT, OwnKind.SUBTRACT) and not reading.has(Kind.FOUL)
    if has_all and not names_cards and _is_forfeit(most, scene):
        return _forfeit(most, scene)
    if as_scores and not has_all:
        return Guess([Scores.from_numbers(numbers.values())], 1.5 * is_odd, support)
    count = Count(numbers, takers, has_all and _subtracts(reading, hand, scene))
    return Guess(_entries(count, hand, scene, known), 1.5 * is_odd, support)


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
