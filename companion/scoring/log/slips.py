"""Finding the one slip that would explain a hand's fouls, or why its cards give the wrong result.

Each usual slip is mended in turn, and the cards are played again by the game's own rules.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Player
from companion.scoring.log.actions import common_prefix_length
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.mending import Mend, Mender, Slip
from companion.scoring.referee.evidence import Foul
from companion.scoring.table.entry import Result
from companion.scoring.table.hand import Hand

# These, like the odds of each slip, are our own rough estimates. Only their ratios matter.
_FOUL_ODDS = 0.03
_ODDS_OF_LACKING_A_CARD = 0.75
_WORTH_OFFERING = 0.01
"""A mend is left out if its odds are less than this share of the best mend's."""
MOST_MENDS = 8
_CLEAR_ODDS = 5


class Explanation(NamedTuple):
    """A mend, the hand's cards as they would then be, and how likely that is."""

    mend: Mend
    hand: Hand
    odds: float
    """Above 1 if this is likelier than the cards as they are recorded."""
    needs_card: bool = False
    """Whether the mend's card is only an example, so that the players must say which it was."""

    @property
    def is_likely(self) -> bool:
        """Whether this is clearly likelier than the fouls. A slip can explain almost any."""
        return self.odds > _CLEAR_ODDS


def explain_fouls(mender: Mender, fouls: Collection[Foul]) -> list[Explanation]:
    """The single slips that would explain a hand's undecided fouls, the likeliest first.

    A slip may leave one of several fouls unexplained, since that one may be real.
    """
    hand = mender.old.hand
    most_left = len(hand.fouls) - len(fouls) + min(len(fouls) - 1, 1)
    # The slip cannot be later than the card that proves one foul too many.
    order = [seen.card for seen in hand.evidence.sightings]
    last = sorted(order.index(foul.proof.card) for foul in hand.fouls)[most_left]
    found = _explanations(mender, order[: last + 1], most_left)
    return _likeliest(each for each in found if _fits_result(mender.old, each.hand))


def explain_result(mender: Mender, meant: Hand) -> list[Explanation]:
    """The single slips without which the cards would end the hand just as `meant` ended."""
    old = mender.old
    found = _explanations(
        mender, old.single_cards, min(len(old.hand.fouls), len(old.hand.ruled_on) + 1)
    )
    return _likeliest(e for e in found if e.hand.finished and e.hand.counted == meant.counted)


def _likeliest(explanations: Iterable[Explanation]) -> list[Explanation]:
    """Those worth offering. Every one of the likeliest kind of slip comes before the others."""
    by_place = defaultdict[Mend, list[Explanation]](list)
    for each in sorted(explanations, key=lambda each: -each.odds):
        by_place[each.mend._replace(card=None)].append(each)
    found, odds = [*map(_as_one, by_place.values())], defaultdict[Slip, float](float)
    found = [each for each in found if each.odds >= _WORTH_OFFERING * found[0].odds]
    for each in found:
        odds[each.mend.slip] += each.odds
    return sorted(found, key=lambda each: (-odds[each.mend.slip], each.mend.slip))[:MOST_MENDS]


def _as_one(same_place: Sequence[Explanation]) -> Explanation:
    """One explanation for a place. A skipped card is known only if no other is unrecorded."""
    best, *others = same_place
    is_any = best.mend.slip is Slip.SKIPPED and best.mend.card and not best.hand.finished
    return best._replace(needs_card=bool(others or is_any))


def _explanations(
    mender: Mender, places: Collection[Card], most_fouls: int
) -> Iterator[Explanation]:
    """Each usual mend at these cards that is possible, and leaves no more fouls than this."""
    old, recorded, hands = mender.old, mender.draft.sightings, mender.hands_so_far
    table = old.steps[0].table

    def played_again(mend: Mend) -> Hand | None:
        with suppress(Refusal):
            entries = mender.mended(mend).sightings
            hand = hands[same := common_prefix_length(recorded, entries)]
            for entry in entries[same:]:
                hand = entry.apply_to(hand, table)
                if hand.evidence.is_last_a_proof and len(hand.fouls) > most_fouls:
                    break
            return hand if len(hand.fouls) <= most_fouls else None
        return None

    cards = (card for _, card, _ in old.hand.evidence.recorded if card in old.single_cards)
    mends = [mend for card in cards if card in places for mend in mender.usual_mends(card)]
    as_recorded, seen = _odds_of(old.hand), {old.hand.evidence.recorded}
    for mend, odds in sorted(mends, key=lambda pair: -pair[1]):
        if (hand := played_again(mend)) and hand.evidence.recorded not in seen:
            seen.add(hand.evidence.recorded)
            yield Explanation(mend, hand, odds * _odds_of(hand) / as_recorded)


def _fits_result(old: OldHand, cards: Hand) -> bool:
    """Whether mended cards agree with the result that was counted up for the hand, if one was."""
    if not old.is_by_result:
        return True
    if cards.finished:
        return cards.counted == old.hand.counted
    with suppress(Refusal):
        for entry in (entry for entry in old.draft.entries if isinstance(entry, Result)):
            entry.apply_to(cards, old.steps[0].table)
        return True
    return False


def _odds_of(hand: Hand) -> float:
    """How likely a hand is, from its fouls and from the cards that its players must have lacked."""
    broken = {(foul.rule, foul.card) for foul in hand.fouls}
    # A promise that every player makes at once counts as one.
    makers = defaultdict[tuple[str, Card, frozenset[Card]], list[Player]](list)
    for player, rule, card, denies in hand.evidence.promises:
        if (rule, card) not in broken:
            makers[rule, card, denies].append(player)
    lacked = {(*players, card) for (_, _, denies), players in makers.items() for card in denies}
    return _FOUL_ODDS ** len(hand.fouls) * _ODDS_OF_LACKING_A_CARD ** len(lacked)
