"""The topics of any game: the dealer, showing cards, challenges, fines, misdeals and the target."""

from collections.abc import Iterator

from companion.english.topics.amounts import AMOUNT_KINDS, read_amount
from companion.english.topics.scene import Guess, Scene, Support, Topic, Unclear, topic
from companion.english.words.phrases import ALREADY_DEALT, LAST_HAND, NEXT_HAND
from companion.english.words.terms import Kind, Role, SentenceReading
from companion.scoring.entries.common import (
    Challenges,
    ChangeOptions,
    Deals,
    Dealt,
    Fined,
    Shows,
    Void,
)
from companion.scoring.table.entry import Entry

GROUNDS = (
    Kind.FOUL,
    Kind.REASON,
    Kind.SAY,
    Kind.CARD,
    Kind.RANK,
    Kind.SUIT,
    Kind.HOLD,
    Kind.PLAY,
    Kind.DUMP,
    Kind.LEAD,
)
"""The terms in which the reason for a ruling is given."""


def _dealing_first(entry: Entry, scene: Scene) -> Guess:
    """A guess of this entry, preceded by a deal if the table has no hand yet."""
    return Guess([entry] if scene.table.hands else [Dealt(), entry])


def resolve_ruling_hand(
    reading: SentenceReading, scene: Scene
) -> tuple[SentenceReading, list[Entry]]:
    """Find the hand that a ruling is for. Refuses if that is neither the latest hand nor the next.

    Returns the reading without the hand's number, and a deal if that hand has not begun.
    """
    table, (before, after) = scene.table, reading.split_at(Kind.HAND)
    latest = len(table.hands)
    number = table.current_number if reading.has(Kind.THIS_HAND) else latest or 1
    if LAST_HAND in reading.values(Kind.HAND):
        number = latest - bool(table.open_hand)
    elif after and after[0].kind is Kind.NUMBER:
        number, after = after[0].value, SentenceReading(after[1:])
    elif reading.has(Kind.HAND) or (
        table.open_hand and NEXT_HAND in reading.values(Kind.THIS_HAND)
    ):
        raise Unclear("Say the number of the hand.")
    if number not in (latest or 1, table.current_number):
        raise Unclear("To rule on an earlier hand, open it under Scores.")
    return SentenceReading(before + after), [Dealt()] if number > latest else []


@topic(Kind.DEAL, Kind.FUTURE, Kind.NEXT, Kind.CORRECTION)
def dealer(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """Who deals, or that the cards are dealt: `It's Beth's deal`."""
    if reading.values(Kind.DEAL) == [ALREADY_DEALT] and not reading.has(Kind.FUTURE):
        yield Guess([Dealt()])
    elif reading.has(Kind.DEAL):
        if reading.has(Kind.AFTER, Kind.BEFORE):  # `Deal Carla in after Tyler`
            return
        clause = reading.clause_with(Kind.DEAL)
        players = [scene.speaker] if clause.has(Kind.MY) else clause.players or reading.players
        yield Guess([Deals(scene.only_one(players, "deals"))])


@topic(Kind.SHOW, Kind.CARD, Kind.NUMBER, Kind.OTHERS, Kind.HOLD)
def shows(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """Cards that a player showed: `Ben showed us the nine of clubs`."""
    if reading.has(Kind.SHOW):
        cards = tuple(reading.values(Kind.CARD))
        if not cards or {*reading.values(Kind.NUMBER)} - {len(cards)}:
            raise Unclear("Say which cards were shown.")
        yield _dealing_first(
            Shows(scene.only_one([reading.subject(Kind.SHOW)], "showed them"), cards), scene
        )


@topic(Kind.CHALLENGE, Kind.HAND, Role.EVIDENCE, Kind.NOT, Kind.HEDGE, Kind.FUTURE, *GROUNDS)
def challenge(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A challenge: `I think José reneged. I'm challenging him`."""
    verb = Kind.CHALLENGE if reading.has(Kind.CHALLENGE) else Kind.SAY
    is_accusation = verb is Kind.CHALLENGE or (reading.has(verb) and reading.has(Kind.FOUL))
    if not is_accusation or {*reading.values(Kind.HAND)} - {LAST_HAND}:
        return
    if reading.clause_with(verb).has(Kind.NOT, Kind.HEDGE):
        return
    before, after = reading.clause_with(verb).split_at(verb)
    by = after.player_after(Kind.FROM)
    # In `Bev reckons Gareth revoked and is challenging him`, the subject is the first.
    subjects = (
        before.players[:1] if before.kind_at(len(before) - 1) is Kind.AND else before.players[-1:]
    )
    claimant = scene.only_one([by] if by is not None else subjects or [scene.speaker], "says so")
    others = [p for p in (before.players if by is not None else after.players) if p != claimant]
    accused = others or [player for player in reading.players if player != claimant]
    entry = Challenges(claimant, scene.only_one(accused, "broke a rule"))
    yield _dealing_first(entry, scene)._replace(support=Support.STATED)


@topic(Kind.FINE, Kind.PAY, Kind.GIVE, Kind.HAND, Kind.EACH, Kind.OTHERS, *AMOUNT_KINDS, *GROUNDS)
def fine(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A fine: `Give José a five point penalty`."""
    if reading.has(Kind.FINE):
        reading, deal = resolve_ruling_hand(reading, scene)
        after = reading.split_at(Kind.FINE)[1].players
        is_object = after and reading.players[0] == scene.speaker
        clause = reading.clause_with(Kind.FINE)
        player = scene.only_one(
            after if is_object else clause.players or reading.players, "is fined"
        )
        advice = f"Say how much {scene.named([player])} is fined."
        yield Guess([*deal, Fined(player, read_amount(reading, scene, advice))], 0, Support.WHOLE)


@topic(
    Kind.VOID,
    Kind.HAND,
    Kind.NUMBER,
    Kind.MORE,
    Kind.DEAL,
    Kind.FUTURE,
    Kind.UNDO,
    Kind.CORRECTION,
    Kind.OTHERS,
    *GROUNDS,
)
def misdeal(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A hand that is thrown in: `Misdeal, Ann's got fourteen cards`."""
    if not reading.has(Kind.VOID):
        return
    table = scene.table
    number = next(iter(reading.split_at(Kind.HAND)[1].values(Kind.NUMBER)), table.current_number)
    if table.hands and LAST_HAND in reading.values(Kind.HAND) and not table.open_hand:
        number = len(table.hands)
    if number > len(table.hands) > 0 and not reading.has(Kind.HAND):
        hands = {
            f"Hand {number}, being played": number,
            f"Hand {number - 1}, which is over": number - 1,
        }
        number = scene.ask("Which hand is dealt again?", "Say the number of the hand.", hands)
    yield Guess([*[Dealt()] * (number > len(table.hands)), Void(number)], 0, Support.WHOLE)


@topic(Kind.TARGET, Kind.NUMBER, Kind.FUTURE, Kind.CORRECTION, Kind.PLAY)
def target(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A new target score: `Let's play to 150`."""
    option = scene.table.ruleset.target_option
    if option and reading.has(Kind.TARGET):
        numbers = [n for n in reading.values(Kind.NUMBER) if n != scene.table.target]
        if len(numbers) == 1 and not reading.players:
            yield Guess([ChangeOptions({option.name: str(numbers[0])})])


TOPICS: tuple[Topic, ...] = (misdeal, challenge, fine, shows, dealer, target)
