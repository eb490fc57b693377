"""Checks of Hearts points from a score sheet, where nothing is known of the cards."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate

from companion.scoring.basics.options import Options, with_defaults
from companion.scoring.games.hearts import match
from companion.scoring.games.hearts.entries import why_impossible
from companion.scoring.games.hearts.options import OPTIONS
from companion.scoring.games.hearts.points import takings_worth

Points = tuple[int, ...]

VARIANTS: tuple[Options, ...] = (
    {},
    {"slam": "choose"},
    {"jack-of-diamonds": "on"},
    {"slam": "choose", "jack-of-diamonds": "on"},
    {"deck": "36"},
)
"""The house rules that change what a hand can score, commonest first."""

MOST_PLAYERS = 6
_PLAIN_SUMS = {-26, *range(26, 26 * MOST_PLAYERS, 26)}
HAND_SUMS = frozenset({15, 43, *_PLAIN_SUMS, *(total - 10 for total in _PLAIN_SUMS)})
"""Every sum that a hand's points can have under the VARIANTS."""
_MISCOUNTS = range(23, 30)
_NEAR_SUMS = HAND_SUMS | {*_MISCOUNTS}


class Likeness(IntEnum):
    """How much some numbers look like the points of a hand. Higher is more likely."""

    NONE = 0
    MISCOUNTED = 2
    BY_A_VARIANT = 3
    PLAIN = 5


def variants_for(players: int) -> Sequence[Options]:
    """The VARIANTS that so many people can play. The 36-card deck is for four."""
    return [variant for variant in VARIANTS if players == 4 or "deck" not in variant]


def likeness_of(points: Iterable[int]) -> Likeness:
    """How much these numbers look like one hand's points. Zeros may be players who sat out."""
    scored = tuple(sorted(filter(None, points)))
    is_near = sum(scored) in _NEAR_SUMS and len(scored) <= MOST_PLAYERS
    return _likeness_of(scored) if is_near else Likeness.NONE


def looks_possible(points: Iterable[int]) -> bool:
    """Whether one hand could give these points under any of the VARIANTS, ignoring zeros."""
    return likeness_of(points) >= Likeness.BY_A_VARIANT


@lru_cache(maxsize=16384)
def _likeness_of(scored: Points) -> Likeness:
    points = [*scored, *[0] * max(3 - len(scored), 1)]
    for rules in VARIANTS:
        if any(takings_worth(points, with_defaults(OPTIONS, rules))):
            return Likeness.PLAIN if rules.keys() <= {"slam"} else Likeness.BY_A_VARIANT
    is_near = sum(scored) in _MISCOUNTS and len(scored) > 1
    return Likeness.MISCOUNTED if is_near else Likeness.NONE


def flaw_in(points: Points, options: Options) -> str:
    """A sentence on why a hand cannot have scored these points, or "" if it can."""
    if _is_possible(tuple(sorted(points)), tuple(options.items())):
        return ""
    return why_impossible(points, options).partition(". ")[0] + "."


@lru_cache(maxsize=16384)
def _is_possible(points: Points, options: tuple[tuple[str, str], ...]) -> bool:
    return any(takings_worth(list(points), dict(options)))


def least_target(hands: Sequence[Points], options: Options) -> int:
    """The table's target or, if play went past it, the lowest target that allows every hand."""
    running = accumulate(
        hands[:-1], lambda totals, hand: tuple(map(sum, zip(totals, hand, strict=True)))
    )
    passed = (max(totals) + 1 for totals in running if match.winners(totals, 0, options))
    return max(passed, default=match.target(options))
