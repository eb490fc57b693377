"""The statistics that Hearts keeps for each player."""

from companion.scoring.basics.names import Player
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.table.career import Career, Counts, count_matches
from companion.scoring.table.state import Table


def _statistics(table: Table, player: Player) -> Counts:
    # A hand kept as written may hold a whole paper game, and so would spoil an average.
    hands = [HeartsHand.narrow(hand) for hand in table.hands if hand.finished and hand.is_checked]
    return {
        **count_matches(table, player),
        "hands": len(hands),
        "points": sum(hand.scores[player] for hand in hands),
        "queens": sum(hand.queen_taker == player for hand in hands),
        "slams": sum(hand.slam_taker == player for hand in hands),
    }


CAREER = Career(_statistics)
