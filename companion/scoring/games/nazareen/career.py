"""The statistics that Queen Nazareen keeps for each player."""

from companion.scoring.basics.names import Player
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.games.nazareen.options import KNAVE_KNOCKER, QUEEN_NAZAREEN
from companion.scoring.table.game import Counts
from companion.scoring.table.state import Table


def statistics(table: Table, player: Player) -> Counts:
    """One player's statistics at one table."""
    hands = [NazareenHand.narrow(h) for h in table.hands if h.finished and player in h.players]
    return {
        "played": len(hands),
        "won": sum(hand.winner == player for hand in hands),
        "coins": table.totals[player],
        "queens": sum(hand.evidence.played_by(QUEEN_NAZAREEN) == player for hand in hands),
        "knaves": sum(hand.evidence.played_by(KNAVE_KNOCKER) == player for hand in hands),
    }
