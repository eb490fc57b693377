"""The match as a whole: when it ends, and what is worth telling afterwards."""

from collections import Counter

from companion.scoring.game import Fact
from companion.scoring.hearts.hand import HeartsHand
from companion.scoring.hearts.options import pack_for
from companion.scoring.names import Player
from companion.scoring.table import Table


def target(table: Table[HeartsHand]) -> int:
    return int(table.options["target"])


def winners(table: Table[HeartsHand]) -> tuple[Player, ...]:
    if max(table.totals) < target(table):
        return ()
    leaders = tuple(p for p, total in enumerate(table.totals) if total == min(table.totals))
    return leaders if len(leaders) == 1 or table.options["tie"] == "share" else ()


def playing_off_a_tie(table: Table[HeartsHand]) -> bool:
    return max(table.totals) >= target(table) and not table.winners


def in_danger(table: Table[HeartsHand]) -> list[Player]:
    """Those whom one more hand could take to the target."""
    pack = pack_for(table.options)
    # Taking everything is a Grand Slam, which costs the others only where it is given to them.
    worst = pack.all_points - (table.options["slam"] == "subtract")
    return [p for p, total in enumerate(table.totals) if total + worst >= target(table)]


def facts(table: Table[HeartsHand]) -> list[Fact]:
    hands = [hand for hand in table.hands if hand.finished]
    return [
        Fact("Grand Slams", Counter(h.slam_taker for h in hands if h.slam_taker is not None)),
        Fact("Queens taken", Counter(h.queen_taker for h in hands if h.queen_taker is not None)),
        Fact(
            "Hands with the fewest points",
            Counter(p for h in hands for p, n in h.scores.items() if n == min(h.scores.values())),
        ),
    ]
