"""The cards that a sentence lays down, in order, each with its player if one is named."""

from typing import NamedTuple

from companion.english.topics.scene import Unclear
from companion.english.words.terms import Kind, Label, Role, SentenceReading, Term
from companion.scoring.basics.names import Player

_CARDS = (Kind.CARD, Kind.RANK, Kind.NUMBER, Kind.NEXT)


class Laid(NamedTuple):
    """A card, or as much of it as was said. A rank of 0 is whichever card comes next."""

    player: Player | None
    rank: int
    suit: str | None
    is_dumped: bool = False
    is_led: bool = False
    ends_range: bool = False
    """Whether it is the last of several, as in `five through eight`."""


def cards_laid(reading: SentenceReading) -> list[Laid]:
    """`Ann the five, then the six from Ben`."""
    laid, player, hints = list[Laid](), None, set[Label]()
    terms = list(reading)
    if len(suits := reading.split_at(*_CARDS)[0].values(Kind.SUIT)) == 1:  # `All spades: …`
        terms.append(Term(Kind.SUIT, suits[0]))
    while terms:
        term = terms.pop(0)
        if term.kind is Kind.PLAYER:
            if laid and laid[-1].player is None and _looks_back(hints, terms):
                laid[-1] = laid[-1]._replace(player=term.value)
            else:
                player = term.value
        elif term.kind is Kind.SUIT and Kind.DUMP not in hints:
            laid = [card._replace(suit=card.suit or term.value) for card in laid]
        elif term.kind in _CARDS:
            rank, suit = term.value if term.kind is Kind.CARD else (term.value or 0, None)
            if term.kind is Kind.NUMBER and not 2 <= rank <= 10:
                raise Unclear("Which card was it?")
            if laid and Kind.THROUGH in hints:
                laid[-1] = laid[-1]._replace(suit=laid[-1].suit or suit)
            marks = (Kind.DUMP in hints, Kind.LEAD in hints, Kind.THROUGH in hints)
            laid.append(Laid(player, rank, suit, *marks))
            player, hints = None, set()
            continue
        hints |= term.kind.labels
    if not laid:
        raise Unclear("Which card was it?")
    return laid


def _looks_back(hints: set[Label], later: list[Term]) -> bool:
    """Whether a name is that of the card before it: `the six from Ben`, or `six, Ben`."""
    following = SentenceReading(later).split_at(Kind.PLAYER)[0]
    if following.has(Role.CAPTURE) or Role.CAPTURE in hints:
        return False
    return bool(hints & {Kind.FROM, Kind.TO}) or not following.has(*_CARDS)
