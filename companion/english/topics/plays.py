"""Reads the cards that a sentence says were played."""

from typing import NamedTuple

from companion.english.topics.scene import Scene, Unclear
from companion.english.words.terms import Kind, Label, Role, SentenceReading, Term
from companion.scoring.basics.cards import RANK_NAMES, SUITS, Card
from companion.scoring.basics.names import Player

_CARDS = (Kind.CARD, Kind.RANK, Kind.NUMBER, Kind.NEXT)
PLAY_KINDS = (Kind.CARD, Kind.RANK, Kind.NUMBER, Kind.SUIT, Kind.PLAY, Kind.LEAD, Kind.DUMP)
"""The terms that `spoken_cards` accounts for in any game."""


class SpokenCard(NamedTuple):
    """A played card, as far as the sentence describes it. Rank 0 means `the next card`."""

    player: Player | None
    rank: int
    suit: str | None
    is_dumped: bool = False
    is_led: bool = False
    ends_range: bool = False
    """Whether the card ends a range, as the eight does in `five through eight`."""


def ask_suit(rank: int, scene: Scene) -> Card:
    """Ask which card of a rank is meant."""
    name, cards = RANK_NAMES[rank], [Card(rank, suit) for suit in SUITS]
    return scene.ask(f"Which {name}?", f"Say the suit of the {name}.", {str(c): c for c in cards})


def spoken_cards(reading: SentenceReading) -> list[SpokenCard]:
    """The cards in order, each with its player if named: `Ann the five, then the six from Ben`."""
    cards, player, hints = list[SpokenCard](), None, set[Label]()
    terms = list(reading)
    if len(suits := reading.split_at(*_CARDS)[0].values(Kind.SUIT)) == 1:  # `All spades: …`
        terms.append(Term(Kind.SUIT, suits[0]))
    while terms:
        term = terms.pop(0)
        if term.kind is Kind.PLAYER:
            if cards and cards[-1].player is None and _names_previous_card(hints, terms):
                cards[-1] = cards[-1]._replace(player=term.value)
            else:
                player = term.value
        elif term.kind is Kind.SUIT and Kind.DUMP not in hints:
            cards = [card._replace(suit=card.suit or term.value) for card in cards]
        elif term.kind in _CARDS:
            rank, suit = term.value if term.kind is Kind.CARD else (term.value or 0, None)
            if term.kind is Kind.NUMBER and not 2 <= rank <= 10:
                raise Unclear("Say which card it was.")
            if cards and Kind.THROUGH in hints:
                cards[-1] = cards[-1]._replace(suit=cards[-1].suit or suit)
            marks = (Kind.DUMP in hints, Kind.LEAD in hints, Kind.THROUGH in hints)
            cards.append(SpokenCard(player, rank, suit, *marks))
            player, hints = None, set()
            continue
        hints |= term.kind.labels
    return cards


def _names_previous_card(hints: set[Label], later: list[Term]) -> bool:
    """Whether a name belongs to the card before the name: `the six from Ben`, or `six, Ben`."""
    following = SentenceReading(later).split_at(Kind.PLAYER)[0]
    if following.has(Role.CAPTURE) or Role.CAPTURE in hints:
        return False
    return bool(hints & {Kind.FROM, Kind.TO}) or not following.has(*_CARDS)
