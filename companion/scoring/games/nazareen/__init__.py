"""Queen Nazareen, a stops game of 1674 played for coins."""

from companion.scoring.entries.common import COMMON_ENTRIES
from companion.scoring.entries.payments import Forgives, Pays
from companion.scoring.entries.seats import SEAT_ENTRIES
from companion.scoring.games.nazareen import entries
from companion.scoring.games.nazareen.career import statistics
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.games.nazareen.options import OPTIONS, SPECIAL_NAMES, real_coins
from companion.scoring.table.game import Game

NAZAREEN = Game(
    id="queen-nazareen",
    title="Queen Nazareen",
    blurb="First out of cards wins coins.",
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
        Forgives,
        *SEAT_ENTRIES,
        *COMMON_ENTRIES,
    ),
    card_names={name: card for card, name in SPECIAL_NAMES.items()},
    options=OPTIONS,
    real_coins=real_coins,
    statistics=statistics,
    standing=("played", "won", "coins"),
    ranked_by="coins",
)
