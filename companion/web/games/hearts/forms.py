"""The forms that only Hearts has."""

from typing import Any

from wtforms import BooleanField, SelectField

from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.limits import MAX_NUMBER
from companion.scoring.basics.names import Names
from companion.scoring.games.hearts.corrections import with_other_choice
from companion.scoring.games.hearts.counting import Count
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.points import PRIZE_NAMES, QUEEN
from companion.scoring.log.corrections import Proposal, correct_hand
from companion.scoring.log.drafts import OldHand
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import Hand
from companion.web.forms.fields import OUT_OF_DATE, WholeNumber, labelled
from companion.web.games.result_fields import ResultFields, SentResult, taker_field
from companion.web.taps.corrections import CorrectionForm

GIVE, SUBTRACT = "give", "subtract"


class CountFields(ResultFields):
    """Each player's points, who took each other prize, and the choice after a Grand Slam.

    The keypad has no field for Q♠. One is still read, as a phone may hold an unsent tap with it.
    """

    choice = SelectField(choices=labelled({way: way for way in ("", GIVE, SUBTRACT)}), default="")
    written = BooleanField(false_values=[None])

    def more_fields(self) -> dict[str, Any]:
        return super().more_fields() | {prize: taker_field() for prize in PRIZE_NAMES}

    def number_field(self) -> Any:
        allowed = range(-MAX_NUMBER, MAX_NUMBER + 1)
        return WholeNumber("", allowed, "Give the points as whole numbers.", optional=True)

    @staticmethod
    def entries(hand: Hand, names: Names, result: SentResult) -> tuple[Entry, ...]:
        hand = HeartsHand.narrow(hand)
        said = known_result(hand, hand) | dict(result)
        numbers = {p: said[f"p{p}"] for p in hand.players if said[f"p{p}"] is not None}
        takers = {prize: said[prize] for prize in hand.prizes if said.get(prize) is not None}
        if not {*takers.values()} <= {*hand.players}:
            raise Unreadable("Pick a player.")
        subtracts = hand.options["slam"] == "choose" and said["choice"] == SUBTRACT
        count = Count(numbers, takers, subtracts)
        return (count.as_counted(hand),) if said.get("written") else count.entries(hand)


def known_result(hand: HeartsHand, recorded: HeartsHand) -> dict[str, Any]:
    """The data of a hand's CountFields, filled in with what `recorded` has of a result."""
    count = Count.of(recorded)
    known: dict[str, Any] = {f"p{p}": count.numbers.get(p) for p in hand.players}
    known |= {prize: count.takers.get(prize) for prize in hand.prizes if prize != QUEEN}
    if hand.options["slam"] == "choose":
        made = SUBTRACT if recorded.is_subtracted else GIVE
        known["choice"] = made if recorded.has_choice else ""
    return known


class OtherChoiceForm(CorrectionForm):
    """Subtracts a Grand Slam that was given to the others, or the other way round."""

    do, says = "other-choice", "The choice after a moon"

    @staticmethod
    def propose(old: OldHand) -> Proposal:
        if not (hand := HeartsHand.narrow(old.hand)).has_choice:
            raise Unreadable(OUT_OF_DATE)
        return correct_hand(old, with_other_choice(old.draft, hand))
