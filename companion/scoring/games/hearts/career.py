"""The statistics that Hearts keeps for each player."""

from companion.scoring.basics.names import Player
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.table.game import Counts, count_matches
from companion.scoring.table.state import Table


def statistics(table: Table, player: Player) -> Counts:
    """One player's statistics at one table."""
    # A hand kept as written may hold a whole paper game, and so would spoil an average.
    hands = [HeartsHand.narrow(hand) for hand in table.hands if hand.finished and hand.is_checked]
    return {
        **count_matches(table, player),
        "hands": len(hands),
        "points": sum(hand.scores[player] for hand in hands),
        "queens": sum(hand.queen_taker == player for hand in hands),
        "slams": sum(hand.slam_taker == player for hand in hands),
    }
