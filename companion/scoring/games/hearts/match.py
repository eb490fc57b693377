"""The match as a whole: when it ends, and who is close to ending it."""

from companion.scoring.basics.names import Player
from companion.scoring.basics.options import Options
from companion.scoring.games.hearts.options import pack_for
from companion.scoring.table.state import Table


def target(options: Options) -> int:
    """The total that ends the match."""
    return int(options["target"])


def winners(totals: tuple[int, ...], options: Options) -> tuple[Player, ...]:
    """The players with the fewest points if the match is over, and otherwise nobody."""
    if max(totals) < target(options):
        return ()
    leaders = tuple(player for player, total in enumerate(totals) if total == min(totals))
    return leaders if len(leaders) == 1 or options["tie"] == "share" else ()


def is_playing_off(table: Table) -> bool:
    """Whether the match goes on past its target only because the lead is tied."""
    return max(table.totals) >= target(table.options) and not table.winners


def in_danger(table: Table) -> list[Player]:
    """The players whom one more hand could take to the target."""
    pack = pack_for(table.options)
    # With slam=subtract nobody can score all the points, so the worst hand is one point less.
    worst = pack.all_points - (table.options["slam"] == "subtract")
    return [p for p, total in enumerate(table.totals) if total + worst >= target(table.options)]
