"""The topic of cards that are played in a run."""

from collections.abc import Iterator

from companion.english.games.nazareen.phrases import OwnKind, with_specials
from companion.english.topics.plays import PLAY_KINDS, SpokenCard, ask_suit, spoken_cards
from companion.english.topics.scene import Guess, Scene, Unclear, topic
from companion.english.words.terms import Kind, SentenceReading
from companion.scoring.basics.cards import Card
from companion.scoring.games.nazareen import entries
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.games.nazareen.options import SPECIAL_COINS
from companion.scoring.log.book import Book


@topic(
    *PLAY_KINDS,
    Kind.NEXT,
    Kind.THROUGH,
    Kind.HOLD,
    OwnKind.STOP,
    OwnKind.CLAIM,
    OwnKind.OUT,
    OwnKind.MISS,
)
def run(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """Cards of a run, or a stop: `José has the five and the six`, `Stop, so Will leads a two`."""
    cards = (Kind.CARD, Kind.RANK, Kind.NUMBER, Kind.NEXT)
    if not reading.has(*cards, OwnKind.STOP):
        return
    hand, book = NazareenHand.narrow(scene.table.current_hand()), scene.book
    if hand.by_result or not (hand.followed or reading.has(Kind.CARD, Kind.LEAD)):
        return
    if not hand.followed and with_specials(reading) and not reading.has(Kind.LEAD):
        return
    before, after = reading.split_at(OwnKind.STOP)
    if reading.has(OwnKind.STOP) and _only_names_missing_card(before, book):
        before = SentenceReading(())
    book = _play(before, book, scene) if before.has(*cards) else book
    if reading.has(OwnKind.STOP):
        first, *later = after.clauses() or [after]
        if _only_names_missing_card(first, book, or_last_played=True):
            after = SentenceReading(term for clause in later for term in clause)
        book = book.enter(entries.Stop())
        book = _play(after, book, scene) if after.has(*cards) else book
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


def _play(part: SentenceReading, book: Book, scene: Scene) -> Book:
    """The book after the cards of a clause are played. A range is played card by card."""
    player = None
    for spoken in spoken_cards(part):
        player = player if spoken.player is None else spoken.player
        while True:
            hand = NazareenHand.narrow(book.table.current_hand())
            card = _card(spoken, hand, scene)
            is_lead = card != hand.wanted and spoken.player is None
            book = book.enter(entries.Plays((card,), None if is_lead else player))
            player = book.table.latest_hand().evidence.recorded[-1].player
            if not spoken.ends_range or card.rank == spoken.rank:
                break
    return book


def _card(spoken: SpokenCard, hand: NazareenHand, scene: Scene) -> Card:
    """The card that is meant. A bare rank means the card that the run needs next."""
    wanted = hand.wanted
    if wanted and spoken.ends_range and spoken.suit in (None, wanted.suit):
        return wanted
    if spoken.suit:
        return Card(spoken.rank, spoken.suit)
    if wanted and spoken.rank in (0, wanted.rank) and not spoken.is_led:
        return wanted
    if not spoken.rank:
        raise Unclear("Say which card it was.")
    return ask_suit(spoken.rank, scene)
