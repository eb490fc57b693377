"""Whether some numbers are Hearts at all, and which house rules they show."""

from collections.abc import Sequence

from companion.scoring.basics.options import Options
from companion.scoring.games.hearts.paper import Likeness, likeness_of, looks_possible, variants_for
from companion.sheets.games.books import flaw_of
from companion.sheets.games.parsed import SheetGame, SheetHand
from companion.sheets.layout.candidates import LOWEST_TARGET

ROWS_FOR_A_GUESS = 2
"""One row can fit by chance, so whatever is guessed needs this many rows in its favour."""


def could_be_hand(hand: SheetHand) -> bool:
    """Whether a row is a hand under any house rules, or the sheet says that it is one."""
    return hand.is_unchecked or bool(hand.noted) or looks_possible(hand.points)


def guess_rules(hands: Sequence[SheetHand], rules: Options) -> Options:
    """These house rules, with each further one that makes at least two more hands possible."""
    hands = [hand for hand in hands if looks_possible(hand.points)]
    best, most = rules, _count_possible(hands, rules)
    for variant in variants_for(len(hands[0].points)) if most < len(hands) else ():
        if (count := _count_possible(hands, {**rules, **variant})) >= most + ROWS_FOR_A_GUESS:
            best, most = {**rules, **variant}, count
    return best


def looks_like_hearts(games: Sequence[SheetGame], rules: Options, passed_over: int) -> bool:
    """Whether at least half of a block's rows could be hands.

    Chance has more ways to succeed if other columns were passed over, or if a house rule has to be
    guessed. So each of those needs some hands to spare.
    """
    hands = [hand for game in games for hand in game.hands]
    rows = len(hands) + sum(game.unexplained for game in games)
    hands = list(filter(could_be_hand, hands))

    def is_enough(rules: Options, to_spare: int) -> bool:
        return 2 * _count_possible(hands, rules) >= max(rows + to_spare, 1)

    if any(game.odd_name for game in games) and _count_possible(hands, rules):
        return True  # The odd name spoils the hands, and is asked about first.
    to_spare = min(passed_over, 2 if len(hands) == rows and passed_over <= 3 else 3)
    for_a_guess = max(ROWS_FOR_A_GUESS, rows // 2)
    return is_enough(rules, to_spare) or is_enough(
        guess_rules(hands, rules), to_spare + for_a_guess
    )


def are_miscounted(games: Sequence[SheetGame], rules: Options) -> bool:
    """Whether every row is a hand, or adds up to nearly what a hand does."""
    hands = (hand for game in games for hand in game.hands)
    return all(likeness_of(h.points) is Likeness.MISCOUNTED or not flaw_of(h, rules) for h in hands)


def look_like_final_totals(games: Sequence[SheetGame]) -> bool:
    """Whether most rows could each be the end of a whole game, whose hands add up to 26 each."""
    rows = [hand.points for game in games for hand in game.hands]
    return 2 * sum(max(row) >= LOWEST_TARGET and not sum(row) % 26 for row in rows) > len(rows)


def _count_possible(hands: Sequence[SheetHand], rules: Options) -> int:
    return sum(not flaw_of(hand, rules) for hand in hands)
