"""Hearts, or Queen of Spades."""

from companion.scoring.entries.common import COMMON_ENTRIES
from companion.scoring.entries.ending import MatchEnds
from companion.scoring.entries.passing import NextPass
from companion.scoring.games.hearts import match
from companion.scoring.games.hearts.career import statistics
from companion.scoring.games.hearts.entries import (
    Forfeits,
    Plays,
    Scores,
    Subtracts,
    Tally,
    Written,
)
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.options import HANDS, OPTIONS, TARGET, check_setup, passes
from companion.scoring.games.hearts.points import LAST
from companion.scoring.table.game import Game

HEARTS = Game(
    id="hearts",
    title="Hearts",
    blurb="Fewest points wins.",
    aliases=("Queen of Spades",),
    seats=range(3, 7),
    best_seats=4,
    hand=HeartsHand,
    entries=(
        Plays,
        Tally,
        Scores,
        Forfeits,
        Written,
        Subtracts,
        NextPass,
        MatchEnds,
        *COMMON_ENTRIES,
    ),
    marks=(LAST,),
    options=OPTIONS,
    lowest_wins=True,
    target_option=TARGET,
    hands_option=HANDS,
    check_setup=check_setup,
    passes=passes,
    winners=match.winners,
    statistics=statistics,
)
