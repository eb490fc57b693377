"""Hearts, or Queen of Spades."""

from companion.scoring.entries import COMMON_ENTRIES
from companion.scoring.game import Game
from companion.scoring.hearts import match
from companion.scoring.hearts.entries import Forfeits, Plays, Scores, Tally
from companion.scoring.hearts.hand import HeartsHand
from companion.scoring.hearts.options import OPTIONS
from companion.scoring.hearts.tricks import FOULS

HEARTS = Game(
    id="hearts",
    title="Hearts",
    blurb="Dodge the hearts and the Queen of Spades. Fewest points wins.",
    aliases=("Queen of Spades",),
    seats=range(4, 5),
    hand=HeartsHand,
    entries=(Plays, Tally, Scores, Forfeits, *COMMON_ENTRIES),
    options=OPTIONS,
    lowest_wins=True,
    fouls=FOULS,
    target=match.target,
    winners=match.winners,
    facts=match.facts,
)
