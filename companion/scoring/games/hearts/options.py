"""The variants of Hearts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from companion.scoring.basics.cards import (
    ACE,
    BY_CODE,
    CLUBS,
    DECK,
    DIAMONDS,
    JACK,
    QUEEN,
    SPADES,
    Card,
)
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.options import OFF, OFF_OR_ON, Option, Options

QUEEN_OF_SPADES = Card(QUEEN, SPADES)
JACK_OF_DIAMONDS = Card(JACK, DIAMONDS)
JACK_POINTS = -10

TARGET = Option(
    "target",
    "The game ends at",
    "When anyone has this many points, the fewest wins.",
    {"100": "100", "50": "50"},
    numbers=range(1, 10_001),
)
HANDS = Option(
    "hands",
    "Number of hands",
    "The game also ends after this many hands.",
    {OFF: "No limit"},
    numbers=range(1, 101),
)
OPTIONS = (
    TARGET,
    HANDS,
    Option(
        "slam",
        "Shooting the moon",
        "What happens when one player takes every heart and Q♠.",
        {
            "give": "Others get the points",
            "subtract": "They come off their own score",
            "choose": "They choose",
        },
    ),
    Option(
        "deck",
        "Deck",
        "Four can play with 36 cards, sixes to aces: Q♠ counts 5, and the last trick 1.",
        {"52": "52 cards", "36": "36 cards"},
        fixed=True,
    ),
    Option("jack-of-diamonds", "Jack of diamonds", "Whoever takes J♦ scores −10.", OFF_OR_ON),
    Option(
        "ace-ban",
        "Leading an ace",
        "The traditional rule allows no ace to start trick 2. Most people allow it at any time.",
        {
            "second-trick": "Not in trick 2",
            "off": "Any time",
            "always": "Never",
        },
    ),
    Option(
        "first-trick-points",
        "Points on the first trick",
        "A heart or Q♠ may be played in the first trick.",
        OFF_OR_ON,
    ),
    Option(
        "queen-breaks-hearts",
        "Leading hearts after the queen",
        "Hearts may also be led once Q♠ has been played.",
        OFF_OR_ON,
    ),
    Option(
        "tie",
        "A tie at the end",
        "What happens when the fewest points are shared.",
        {"share": "Share the win", "play-on": "Play on"},
    ),
)


_TAKEN_OUT = {3: "2D", 4: "", 5: "2D 2C", 6: "2D 3D 2C 3C"}


@dataclass(frozen=True)
class Pack:
    """The cards in play and their points, which depend on the deck and the number of players."""

    players: int
    lowest_rank: int
    queen_points: int
    last_trick_points: int

    @cached_property
    def taken_out(self) -> tuple[Card, ...]:
        """The low cards that are put aside so that the rest share out evenly."""
        return tuple(BY_CODE[code] for code in _TAKEN_OUT[self.players].split())

    @cached_property
    def cards(self) -> Sequence[Card]:
        """The cards in play, suit by suit."""
        return tuple(c for c in DECK if c.rank >= self.lowest_rank and c not in self.taken_out)

    @property
    def cards_each(self) -> int:
        """How many cards each player is dealt, and so how many tricks there are."""
        return len(self.cards) // self.players

    @property
    def hearts(self) -> int:
        """How many hearts there are."""
        return ACE - self.lowest_rank + 1

    @property
    def opening_card(self) -> Card:
        """The lowest club in play, which leads to the first trick."""
        return next(card for card in self.cards if card.suit == CLUBS)

    @property
    def slam_points(self) -> int:
        """The points of all the hearts and Q♠, which a Grand Slam gives or subtracts."""
        return self.hearts + self.queen_points

    @property
    def all_points(self) -> int:
        """The penalty points of a whole hand."""
        return self.slam_points + self.last_trick_points


def pack_for(options: Options, players: int = 4) -> Pack:
    """The pack that a table plays with. The points of its cards do not depend on `players`."""
    return _pack(options["deck"], players)


@cache
def _pack(deck: str, players: int) -> Pack:
    return Pack(players, 6, 5, 1) if deck == "36" else Pack(players, 2, 13, 0)


def passes(players: int) -> tuple[str, ...]:
    """The cycle of passing directions. With an odd number of players, there is no `across`."""
    return ("left", "right", *(() if players % 2 else ("across",)), "none")


def check_setup(players: int, options: Options) -> None:
    """Raise Impossible if the 36-card deck is chosen for other than four players."""
    if options["deck"] == "36" and players != 4:
        raise Impossible(
            f"The 36-card deck is for 4 players, not {players}. Play with 52 cards.",
            code="player-count",
        )
