"""The match as a whole: when it ends, and who is close to ending it."""

from companion.scoring.basics.names import Player
from companion.scoring.basics.options import Options, limit_in
from companion.scoring.games.hearts.options import HANDS, pack_for
from companion.scoring.table.state import Table


def target(options: Options) -> int:
    """The total that ends the match."""
    return int(options["target"])


def winners(totals: tuple[int, ...], hands: int, options: Options) -> tuple[Player, ...]:
    """The players with the fewest points if the match is over, and otherwise nobody."""
    most_hands = limit_in(options, HANDS)
    if max(totals) < target(options) and (most_hands is None or hands < most_hands):
        return ()
    leaders = tuple(player for player, total in enumerate(totals) if total == min(totals))
    return leaders if len(leaders) == 1 or options["tie"] == "share" else ()


def is_playing_off(table: Table) -> bool:
    """Whether the match goes on past a limit only because the lead is tied."""
    return any(map(table.has_reached, table.ruleset.limits)) and not table.winners


def in_danger(table: Table) -> list[Player]:
    """The players whom one more hand could take to the target."""
    pack = pack_for(table.options)
    # With slam=subtract nobody can score all the points, so the worst hand is one point less.
    worst = pack.all_points - (table.options["slam"] == "subtract")
    return [p for p, total in enumerate(table.totals) if total + worst >= target(table.options)]
