"""The forms that only Queen Nazareen has."""

from typing import Any

from wtforms import BooleanField, SelectField

from companion.scoring.basics.cards import BY_CODE
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.words import counted
from companion.scoring.games.nazareen import corrections
from companion.scoring.games.nazareen.entries import (
    ClaimsCard,
    ClaimsCoins,
    ClaimsInTime,
    Collects,
    Misses,
    Plays,
    Tally,
)
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.games.nazareen.options import CARDS_EACH
from companion.scoring.games.nazareen.verdicts import (
    Remedy,
    hand_for_card_claim,
    hand_for_coin_claim,
)
from companion.scoring.log.actions import Action
from companion.scoring.log.decisions import enter
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.reseating import change_players
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.entry import Entry, ResultRow
from companion.web.forms.base import (
    ResultFields,
    TapForm,
    everyone,
    in_current_hand,
)
from companion.web.forms.fields import (
    AmountField,
    CardsField,
    PlayerField,
    WholeNumber,
    labelled,
)
from companion.web.taps.correction_forms import (
    CardCorrectionForm,
    CorrectionForm,
    in_old_hand,
)
from companion.web.taps.hand_forms import HandForm
from companion.web.taps.questions import once_agreed

OUT = "out"


class CardsLeftField(WholeNumber):
    """How many cards one player has left. Whoever has none is out."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        super().process_formdata(
            ["0" if text.strip().lower() == OUT else text for text in valuelist]
        )

    def _value(self) -> str:
        return OUT if self.data == 0 else super()._value()  # type: ignore[misc]


class TallyFields(ResultFields):
    """How many cards each player has left."""

    def more_fields(self) -> dict[str, Any]:
        was = NazareenHand.narrow(self.start_from)
        return {
            f"p{p}": CardsLeftField(
                self.names[p],
                range(CARDS_EACH + 1),
                f"Say how many cards {self.names[p]} has left, from 0 to {CARDS_EACH}.",
                default=was.cards_left.get(p) if was.finished else None,
            )
            for p in self.hand.players
        }

    def entries(self) -> tuple[Entry, ...]:
        return (Tally(tuple(ResultRow(p, self.field(f"p{p}").number) for p in self.hand.players)),)


class FollowForm(TapForm):
    """Names who has the next card, so that quick taps each take the run one card further."""

    do = "follow"

    player = PlayerField("", in_current_hand)

    def decide(self) -> Action:
        hand = NazareenHand.narrow(self.log.table.current_hand())
        meant = BY_CODE.get(self.sent.get("card", ""), hand.wanted)
        if hand.wanted is None:
            raise Impossible(
                f"The run has stopped, so {self.names[hand.leader]} leads. Tap the card.",
                code="no-run",
            )
        if meant != hand.wanted:
            raise Impossible(
                f"That was for {meant}, and the run is at {hand.wanted}. Tap who has that.",
                code="no-run",
            )
        return enter(self.log, Plays((hand.wanted,), self.player.player))


class SpecialForm(TapForm):
    """Records Q♦ or J♣ on its own, in its hand even if another phone has since ended that."""

    do = "special"

    player = PlayerField("", in_current_hand)
    card = CardsField()
    missed = BooleanField()

    def decide(self) -> Action:
        kind = Misses if self.missed.data else Collects
        special = kind(self.player.player, self.card.first)
        if self.arrival.hand >= self.log.table.current_number:
            return enter(self.log, special)
        old = OldHand(self.log.book, self.arrival.hand)
        proposal = corrections.add_special(old, special)
        return once_agreed(proposal) if proposal.rulings_in_doubt else proposal.correction().action


class CardClaimForm(HandForm):
    """Claims the payment for a special card."""

    do = "claim-card"

    player = PlayerField("", everyone)
    card = CardsField()

    def entry(self) -> Entry:
        return ClaimsCard(self.player.player, self.card.first)

    def decide(self) -> Action:
        claimed = Sighting(self.player.player, self.card.first)
        self.about = hand_for_card_claim(self.log.table, self.about, claimed)
        is_latest = self.about == len(self.log.table.hands)
        return enter(self.log, self.entry()) if is_latest else super().decide()


class CoinClaimForm(HandForm):
    """Claims coins that were not handed over."""

    do, says = "claim-coins", "A claim for coins"

    player = PlayerField("Who claims", everyone, "Pick who claims.")
    other = PlayerField("Who has not paid", everyone, "Pick who has not paid.")
    amount = AmountField("Coins")

    def entry(self) -> Entry:
        return ClaimsCoins(self.player.player, self.amount.number, self.other.player)

    def decide(self) -> Action:
        claim = (self.other.player, self.player.player, self.amount.number)
        self.about = hand_for_coin_claim(self.log.table, self.about, *claim)
        return super().decide()


class RemedyForm(TapForm):
    """Does what the table still can about a verdict on a special card."""

    do = "remedy"

    remedy = SelectField(choices=labelled({remedy.value: remedy.name for remedy in Remedy}))
    player = PlayerField("", everyone)
    card = CardsField()

    def decide(self) -> Action:
        claimed, book = Sighting(self.player.player, self.card.first), self.log.book
        if self.remedy.data == Remedy.ALLOW:
            return enter(self.log, ClaimsInTime(claimed.player, claimed.card))
        if self.remedy.data == Remedy.ALLOW_BEFORE:
            return once_agreed(corrections.allow_before(book, claimed))
        added = corrections.add_card(book, claimed)
        return enter(self.log, added) if isinstance(added, Collects) else once_agreed(added)


class SpecialCorrectionForm(CorrectionForm):
    """Says anew who played a special card, if anyone did."""

    do, says = "correct-special", "A corrected special card"

    card = CardsField()
    player = PlayerField("It was played by", in_old_hand, nobody="Nobody")
    missed = BooleanField("The payment was missed")

    def draft(self) -> Draft:
        hand, card, player = NazareenHand.narrow(self.old.hand), self.card.first, self.player.anyone
        kind = Misses if self.missed.data else Collects
        special = None if player is None else kind(player, card)
        return corrections.with_special(self.old.draft, hand, card, special)


class InTimeCorrectionForm(CorrectionForm):
    """Agrees that a special card of an old hand was claimed in time."""

    do = "correct-in-time"

    card = CardsField()
    player = PlayerField("", in_old_hand)

    def draft(self) -> Draft:
        return corrections.allow(self.old.draft, Sighting(self.player.player, self.card.first))


class PlayersCorrectionForm(CorrectionForm):
    """Says who was really dealt in and, if a tally ended the hand, what each had left."""

    do, says = "correct-players", "Other players"

    def more_fields(self) -> dict[str, Any]:
        hand = NazareenHand.narrow(self.old.hand)
        left = {str(n): f"{counted(n, 'card')} left" for n in range(1, CARDS_EACH + 1)}
        played = {"0": "Went out", **left} if hand.tally else {"yes": "Played"}
        was = {p: str(hand.tally[p]) if hand.tally else "yes" for p in hand.players}
        choices = labelled({"no": "Did not play", **played})
        return {
            f"p{p}": SelectField(self.names[p], choices=choices, default=was.get(p, "no"))
            for p in everyone(self)
        }

    def decide(self) -> Action:
        said = {p: self[f"p{p}"].data for p in everyone(self) if self[f"p{p}"].data != "no"}
        rows = tuple(ResultRow(player, int(left)) for player, left in said.items() if left != "yes")
        return once_agreed(change_players(self.old, said, Tally(rows) if rows else None))


class SkippedFollowerForm(CardCorrectionForm):
    """Names who went on with the run just before this card."""

    do = "insert-follower"

    player = PlayerField("", in_old_hand)

    def draft(self) -> Draft:
        draft, hand = self.old.card_by_card_draft, NazareenHand.narrow(self.old.hand)
        return corrections.insert_follower(draft, hand, self.play.card, self.player.player)


class SkippedLeadForm(CardCorrectionForm):
    """Names a card that was led just before this one."""

    do = "insert-lead"

    card = CardsField()

    def draft(self) -> Draft:
        draft, hand = self.old.card_by_card_draft, NazareenHand.narrow(self.old.hand)
        return corrections.insert_lead(draft, hand, self.play.card, self.card.first)
