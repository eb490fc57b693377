"""The topics of what is owed during a hand: a special card, and coins not handed over."""

from collections.abc import Iterator

from companion.english.games.nazareen.phrases import REMINDER, OwnKind, with_specials
from companion.english.topics.amounts import AMOUNT_KINDS, read_amount
from companion.english.topics.scene import Guess, Scene, Support, Unclear, topic
from companion.english.words.phrases import Sign
from companion.english.words.terms import Kind, SentenceReading
from companion.scoring.games.nazareen import entries
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.games.nazareen.options import SPECIAL_COINS
from companion.scoring.referee.evidence import Sighting

_CARDS = (Kind.CARD, Kind.RANK)
_SAYS_PLAYED = (
    Kind.PLAY,
    Kind.DUMP,
    Kind.PAY,
    Kind.EACH,
    Kind.TO,
    Kind.FROM,
    OwnKind.CLAIM,
    OwnKind.IN_TIME,
    OwnKind.MISS,
)


@topic(
    *_CARDS,
    *_SAYS_PLAYED,
    Kind.UNPAID,
    Kind.NUMBER,
    Kind.FUTURE,
    Kind.OTHERS,
    Kind.BEFORE,
    Kind.CORRECTION,
)
def special(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A special card is played, claimed or missed: `Knave Knocker, that's me, cough up`."""
    named = with_specials(reading)
    if not (named and named.has(Kind.CARD)):
        return
    if named.clause_with(Kind.CARD).has(Kind.NOT):
        return
    if named.has(Kind.FUTURE) and not named.has(OwnKind.CLAIM):
        return
    cards, table = named.values(Kind.CARD), scene.table
    amounts = {0, *(SPECIAL_COINS[card] for card in cards)}
    if {*named.values(Kind.NUMBER)} - amounts or named.players[1:]:
        return
    is_speakers = named.has(OwnKind.CLAIM, Kind.MY) or not named.has(Kind.UNKNOWN)
    player = scene.only_one(
        named.players or [scene.speaker if is_speakers else None], f"played {cards[0]}"
    )
    latest = table.hands.last
    is_new = table.open_hand is None and not named.has(OwnKind.IN_TIME)
    was_played = latest and latest.evidence.played_by(cards[0]) is not None
    is_claim = named.has(OwnKind.CLAIM, OwnKind.IN_TIME) and not named.has(Kind.PLAY, OwnKind.MISS)
    asks_for_it = is_claim or named.has(Kind.UNPAID)
    is_unpaid = latest and Sighting(player, cards[0]) in NazareenHand.narrow(latest).unpaid_specials
    if (
        latest
        and (was_played or latest.followed)
        and (not is_new or (latest.followed and is_claim) or (is_unpaid and asks_for_it))
    ):
        if was_played or is_claim:
            kind = entries.ClaimsInTime if named.has(OwnKind.IN_TIME) else entries.ClaimsCard
            is_report = named.has(OwnKind.MISS, Kind.PLAY, Kind.GET)
            if is_report and not named.has(OwnKind.CLAIM, OwnKind.IN_TIME):
                question = f"Is {scene.named([player])} claiming for {cards[0]}?"
                scene.ask(question, f"{cards[0]} has been entered already.", {"Yes": True})
            yield Guess([kind(player, cards[0])], 0 if was_played else 1.5, Support.WHOLE)
    elif not named.has(Kind.LEAD):
        if scene.table.hands and max(named.values(Kind.CORRECTION), default=0) > Sign.SLIGHT:
            scene.ask("Is that in a new hand?", "Say which hand that was in.", {"Yes": True})
        if not named.has(*_SAYS_PLAYED):
            advice = f"Say whether {cards[0]} was played."
            scene.ask(f"Was {cards[0]} played?", advice, {"It was played": True})
        made = entries.Misses if named.has(OwnKind.MISS) else entries.Collects
        yield Guess([made(player, card) for card in cards])


@topic(OwnKind.CLAIM, Kind.UNPAID, Kind.PAY, Kind.SAY, Kind.FUTURE, *AMOUNT_KINDS, *_CARDS)
def coins_claimed(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A claim of unpaid coins: `Mark never handed over my three coins, I'm claiming them`."""
    if not reading.has(OwnKind.CLAIM, Kind.UNPAID) or reading.has(Kind.PAY) > reading.has(
        OwnKind.CLAIM
    ):
        return
    if not reading.has(Kind.NUMBER) and reading.has(Kind.CARD, Kind.RANK):
        return
    is_talk = reading.values(OwnKind.CLAIM) in ([], [REMINDER])
    if is_talk and NazareenHand.narrow(scene.table.latest_hand()).on_tab:
        raise Unclear("That is on the tab already.")
    payer = reading.player_after(Kind.FROM)
    if payer is None and {*reading.values(Kind.UNPAID)} - {"payee"}:
        payer = reading.subject(Kind.UNPAID)
    if payer is None and len(reading.players) < 2 and reading.has(Kind.CARD, Kind.RANK):
        return
    payer = scene.only_one([payer], "has not paid")
    others = [p for p in reading.players if p != payer]
    payee = scene.only_one(others or [scene.speaker], "claims the coins")
    coins = read_amount(reading, scene, "Say how many coins are claimed.")
    yield Guess([entries.ClaimsCoins(payee, coins, payer)], support=Support.WHOLE)
