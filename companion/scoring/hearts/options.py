"""The variants of Hearts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.scoring.cards import CLUBS, DECK, DIAMONDS, JACK, QUEEN, SPADES, Card
from companion.scoring.options import OFF_OR_ON, Choice, Option, Options

QUEEN_OF_SPADES = Card(QUEEN, SPADES)
JACK_OF_DIAMONDS = Card(JACK, DIAMONDS)
JACK_POINTS = -10

OPTIONS = (
    Option(
        "target",
        "Target",
        "The match ends after the hand in which anyone reaches it. Print has 100, or 50.",
        (Choice("100", "100"), Choice("50", "50")),
        numbers=range(1, 10_001),
    ),
    Option(
        "slam",
        "Grand Slam",
        "What taking every heart and Q♠ is worth.",
        (Choice("give", "Others score the points"), Choice("subtract", "Taker subtracts them")),
    ),
    Option(
        "deck",
        "Deck",
        "With 36 cards, sixes to aces: Q♠ counts 5, and the last trick 1.",
        (Choice("52", "52 cards"), Choice("36", "36 cards")),
        fixed=True,
    ),
    Option("jack-of-diamonds", "Jack of diamonds", "Whoever takes J♦ scores −10.", OFF_OR_ON),
    Option(
        "ace-ban",
        "Leading an ace",
        "The printed rules forbid leading an ace to the second trick. Most people allow it.",
        (
            Choice("second-trick", "As printed"),
            Choice("off", "Aces may be led"),
            Choice("always", "Never lead an ace"),
        ),
        up_front=2,
    ),
    Option(
        "queen-breaks-hearts",
        "Queen breaks hearts",
        "Hearts may also be led once Q♠ has been played.",
        OFF_OR_ON,
    ),
    Option(
        "tie",
        "A tie at the end",
        "What happens when the fewest points are shared.",
        (Choice("share", "Share the win"), Choice("play-on", "Play on")),
    ),
)


@dataclass(frozen=True)
class Pack:
    """What the size of the deck decides."""

    lowest_rank: int
    queen_points: int
    last_trick_points: int

    @cached_property
    def cards(self) -> Sequence[Card]:
        return tuple(card for card in DECK if card.rank >= self.lowest_rank)

    @property
    def suit_length(self) -> int:
        """Also the number of cards dealt to each, of tricks and of hearts."""
        return len(self.cards) // 4

    @property
    def opening_card(self) -> Card:
        return Card(self.lowest_rank, CLUBS)

    @property
    def slam_points(self) -> int:
        return self.suit_length + self.queen_points

    @property
    def all_points(self) -> int:
        return self.slam_points + self.last_trick_points


_PACKS = {"52": Pack(2, 13, 0), "36": Pack(6, 5, 1)}


def pack_for(options: Options) -> Pack:
    return _PACKS[options["deck"]]


def jack_counts(options: Options) -> bool:
    return options["jack-of-diamonds"] == "on"
