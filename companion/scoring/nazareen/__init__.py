"""Queen Nazareen, a stops game of 1674 played for coins."""

from collections import Counter

from companion.scoring.entries import COMMON_ENTRIES
from companion.scoring.game import Fact, Game
from companion.scoring.nazareen import entries
from companion.scoring.nazareen.hand import NazareenHand
from companion.scoring.nazareen.options import OPTIONS, SPECIAL_NAMES
from companion.scoring.nazareen.runs import FOULS
from companion.scoring.pay_entry import Pays
from companion.scoring.seat_entries import SEAT_ENTRIES
from companion.scoring.table import Table


def _facts(table: Table[NazareenHand]) -> list[Fact]:
    hands = list(table.hands)
    specials = [play for hand in hands for play in hand.specials]
    return [
        Fact("Hands won", Counter(hand.winner for hand in hands if hand.winner is not None)),
        *(
            Fact(f"{name} played", Counter(play.player for play in specials if play.card == card))
            for card, name in SPECIAL_NAMES.items()
        ),
        Fact("Payments forgotten", Counter(p.player for hand in hands for p in hand.lost_payments)),
    ]


NAZAREEN = Game(
    id="queen-nazareen",
    title="Queen Nazareen",
    blurb="A stops game of 1674. Be first out, and collect the coins.",
    seats=range(4, 11),
    hand=NazareenHand,
    entries=(
        entries.Plays,
        entries.Stop,
        entries.Tally,
        entries.Collects,
        entries.Misses,
        entries.ClaimsCard,
        entries.ClaimsInTime,
        entries.ClaimsCoins,
        Pays,
        *SEAT_ENTRIES,
        *COMMON_ENTRIES,
    ),
    options=OPTIONS,
    for_coins=True,
    fouls=FOULS,
    facts=_facts,
)
