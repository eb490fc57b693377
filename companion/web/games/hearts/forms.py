"""The forms that only Hearts has."""

from typing import Any

from wtforms import BooleanField, SelectField

from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.limits import MAX_NUMBER
from companion.scoring.games.hearts.corrections import insert_card, with_other_choice
from companion.scoring.games.hearts.counting import Count
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.points import PRIZE_NAMES
from companion.scoring.log.drafts import Draft
from companion.scoring.table.entry import Entry
from companion.web.forms.base import ResultFields
from companion.web.forms.fields import OUT_OF_DATE, CardsField, PlayerField, WholeNumber, labelled
from companion.web.taps.correction_forms import CardCorrectionForm, CorrectionForm

GIVE, SUBTRACT = "give", "subtract"


class CountFields(ResultFields):
    """Each player's points, and who took what else counts."""

    written = BooleanField(false_values=[None])

    def more_fields(self) -> dict[str, Any]:
        hand, count = HeartsHand.narrow(self.hand), Count.of(HeartsHand.narrow(self.start_from))
        allowed, message = range(-MAX_NUMBER, MAX_NUMBER + 1), "Give the points as whole numbers."
        fields: dict[str, Any] = {
            f"p{p}": WholeNumber(
                self.names[p], allowed, message, True, default=count.numbers.get(p)
            )
            for p in hand.players
        }
        for prize in hand.prizes:
            label, taker = f"Who took {PRIZE_NAMES[prize]}", str(count.takers.get(prize, ""))
            fields[prize] = PlayerField(
                label, lambda _: hand.players, nobody="Pick…", default=taker
            )
        if hand.options["slam"] == "choose":
            ways = labelled({"": "Pick…", GIVE: "given to the others", SUBTRACT: "subtracted"})
            was = HeartsHand.narrow(self.start_from)
            made = (SUBTRACT if was.is_subtracted else GIVE) if was.has_choice else ""
            fields["choice"] = SelectField("A Grand Slam is", choices=ways, default=made)
        return fields

    def entries(self) -> tuple[Entry, ...]:
        hand = HeartsHand.narrow(self.hand)
        numbers = {p: self[f"p{p}"].data for p in hand.players if self[f"p{p}"].data is not None}
        takers = {prize: self.field(prize).player for prize in hand.prizes if self[prize].data}
        count = Count(numbers, takers, self.data.get("choice") == SUBTRACT)
        return (count.as_written(hand),) if self.written.data else count.entries(hand)


class OtherChoiceForm(CorrectionForm):
    """Subtracts a Grand Slam that was given, or gives one that was subtracted."""

    do, says = "other-choice", "The choice after a Grand Slam"

    def draft(self) -> Draft:
        if not (hand := HeartsHand.narrow(self.old.hand)).has_choice:
            raise Unreadable(OUT_OF_DATE)
        return with_other_choice(self.old.draft, hand)


class SkippedCardForm(CardCorrectionForm):
    """Puts in a card that was skipped just before this one."""

    do = "insert-card"

    card = CardsField()

    def draft(self) -> Draft:
        return insert_card(self.old.card_by_card_draft, self.play.card, self.card.first)
