"""The topics of a Hearts hand that is being played: its tricks, and a forfeit."""

from collections.abc import Iterator

from companion.english.games.hearts.phrases import OwnKind
from companion.english.topics.plays import PLAY_KINDS, SpokenCard, ask_suit, spoken_cards
from companion.english.topics.rulings import GROUNDS, resolve_ruling_hand
from companion.english.topics.scene import Guess, Scene, Support, Unclear, topic
from companion.english.words.terms import Kind, SentenceReading
from companion.scoring.basics import cards
from companion.scoring.basics.cards import Card
from companion.scoring.games.hearts.entries import Forfeits, Plays
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.options import QUEEN_OF_SPADES
from companion.scoring.table.entry import Entry


@topic(*PLAY_KINDS, OwnKind.TAKES_TRICK)
def trick(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """Cards played to a trick: `Then the king, the four and the ten, all clubs`."""
    if not reading.has(Kind.CARD, Kind.RANK, Kind.NUMBER):
        return
    book, entries = scene.book, list[Entry]()
    is_followed = bool(scene.table.open_hand and scene.table.open_hand.followed)
    opening = HeartsHand.narrow(scene.table.current_hand()).pack.opening_card
    if not (is_followed or opening in reading.values(Kind.CARD) or reading.has(Kind.LEAD)):
        return
    for spoken in spoken_cards(reading):
        hand = HeartsHand.narrow(book.table.current_hand())
        entries.append(Plays((_card(spoken, hand, scene),), spoken.player))
        book = book.enter(entries[-1])
    took = reading.subject(OwnKind.TAKES_TRICK) if reading.has(OwnKind.TAKES_TRICK) else None
    hand = HeartsHand.narrow(book.table.latest_hand())
    if took is not None and not hand.trick and took != hand.last_taker:
        raise Unclear(f"Those cards do not give {scene.named([took])} the trick.")
    yield Guess(entries, 0 if reading.has(Kind.CARD, Kind.RANK, Kind.SUIT) else 1.2)


def _card(spoken: SpokenCard, hand: HeartsHand, scene: Scene) -> Card:
    """The card that is meant. A bare rank follows suit, except that a dumped queen is Q♠."""
    if spoken.suit:
        return Card(spoken.rank, spoken.suit)
    if spoken.rank == cards.QUEEN and spoken.is_dumped:
        return QUEEN_OF_SPADES
    if not hand.evidence.recorded and spoken.rank == hand.pack.opening_card.rank:
        return hand.pack.opening_card
    if hand.trick and not spoken.is_dumped:
        return Card(spoken.rank, hand.trick[0].card.suit)
    return ask_suit(spoken.rank, scene)


@topic(OwnKind.FORFEIT, Kind.NUMBER, OwnKind.MOON, Kind.HAND, *GROUNDS)
def forfeit(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A forfeit: `Ben revoked, so he forfeits`."""
    if reading.has(OwnKind.FORFEIT):
        reading, deal = resolve_ruling_hand(reading, scene)
        player = scene.only_one([reading.subject(OwnKind.FORFEIT)], "forfeits")
        yield Guess([*deal, Forfeits(player)], support=Support.WHOLE)
