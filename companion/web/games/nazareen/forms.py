"""The forms that only Queen Nazareen has for playing and claiming."""

from contextlib import suppress
from typing import Any

from wtforms import BooleanField, SelectField, StringField

from companion.reports.corrections import describe_correction
from companion.scoring.basics.cards import BY_CODE, Card
from companion.scoring.basics.errors import Impossible, Unreadable
from companion.scoring.basics.names import Names, Player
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
from companion.scoring.games.nazareen.options import CARDS_EACH, SPECIAL_COINS
from companion.scoring.games.nazareen.verdicts import (
    Remedy,
    could_be_either_hand,
    hand_for_card_claim,
    hand_for_coin_claim,
)
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.corrections import Correction
from companion.scoring.log.decisions import enter
from companion.scoring.log.drafts import OldHand
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.entry import Entry, ResultRow
from companion.scoring.table.hand import Hand
from companion.web.forms.fields import AmountField, CardField, PlayerField, TextField, labelled
from companion.web.games.result_fields import ResultFields, SentResult, taker_field
from companion.web.taps.corrections import enter_or_correct, once_agreed
from companion.web.taps.questions import DROP, GO_BACK, SAVE, Answer, Question
from companion.web.taps.table_forms import (
    HandForm,
    TableContext,
    TableForm,
    everyone,
    in_current_hand,
)

OUT = "out"


def read_cards_left(text: str | None) -> int | None:
    """The number of cards that a field gives, where "out" is 0. Anything else gives None."""
    with suppress(ValueError):
        return 0 if (text := (text or "").strip().lower()) == OUT else int(text)
    return None


class TallyFields(ResultFields):
    """How many cards each player has left and, in a correction, who played each special card."""

    def more_fields(self) -> dict[str, Any]:
        return super().more_fields() | {card.code: taker_field() for card in SPECIAL_COINS}

    def number_field(self) -> Any:
        return StringField(filters=[read_cards_left])

    @staticmethod
    def entries(hand: Hand, names: Names, result: SentResult) -> tuple[Entry, ...]:
        for player in hand.players:
            if result.get(f"p{player}") not in range(CARDS_EACH + 1):
                raise Unreadable(
                    f"Say how many cards {names[player]} has left, from 0 to {CARDS_EACH}.",
                    player=player,
                )
        return (Tally(tuple(ResultRow(p, result[f"p{p}"]) for p in hand.players)),)


class FollowForm(TableForm):
    """Says who has the next card of the run. `card` is the card that the phone showed as next."""

    do = "follow"

    player = PlayerField("", in_current_hand)
    card = TextField()

    @staticmethod
    def decide(context: TableContext, player: Player, card: str) -> Action:
        table = context.log.table
        hand = NazareenHand.narrow(table.current_hand())
        if hand.wanted is None:
            raise Impossible(
                f"The run has stopped, so {table.names[hand.leader]} leads. Tap the card.",
                code="no-run",
            )
        if (meant := BY_CODE.get(card, hand.wanted)) != hand.wanted:
            raise Impossible(
                f"That was for {meant}, and the run is at {hand.wanted}. Tap who has that.",
                code="no-run",
            )
        return enter(context.log, Plays((hand.wanted,), player))


class SpecialForm(TableForm):
    """Records Q♦ or J♣ by itself, in the hand meant, even if another phone has ended that hand."""

    do = "special"

    player = PlayerField("", in_current_hand)
    card = CardField()
    missed = BooleanField()

    @staticmethod
    def decide(context: TableContext, player: Player, card: Card, missed: bool) -> Action:
        log, special = context.log, (Misses if missed else Collects)(player, card)
        if context.incoming.hand >= log.table.current_number:
            return enter(log, special)
        proposal = corrections.add_special(OldHand(log.book, context.incoming.hand), special)
        _ask_if_saved_later(context, Sighting(player, card), proposal.outline())
        if proposal.rulings_in_doubt:
            return once_agreed(context.answers, proposal)
        return proposal.correction().action


def _ask_if_saved_later(context: TableContext, played: Sighting, adding: Correction) -> None:
    """Ask before a card goes into an old hand, since the phone may have missed that hand's end."""
    table, number = context.log.table, context.incoming.hand
    later = (NazareenHand.narrow(hand) for hand in table.hands.tail(len(table.hands) - number))
    if twin := next((hand for hand in later if played in hand.specials), None):
        name = table.names[played.player]
        effect = describe_correction(adding.action, adding.before, adding.after)
        buttons = [
            Answer(DROP, f"Only in hand {twin.number}", "Nothing changes"),
            Answer(SAVE, f"In hand {number} as well", effect),
        ]
        context.answers.ask(Question("twice", f"When did {name} play {played.card}?", buttons))


class CardClaimForm(HandForm):
    """Claims the payment for a special card."""

    do = "claim-card"

    player = PlayerField("", everyone)
    card = CardField()

    @staticmethod
    def decide(context: TableContext, number: int, player: Player, card: Card) -> Action:
        if collects := in_this_hand_instead(context, ClaimsCard(player, card), number):
            return collects
        number = hand_for_card_claim(context.log.table, number, Sighting(player, card))
        if number == len(context.log.table.hands):
            return enter(context.log, ClaimsCard(player, card))
        return enter_or_correct(context, number, ClaimsCard(player, card))


def in_this_hand_instead(context: TableContext, claim: ClaimsCard, number: int) -> Enter | None:
    """Ask which hand a claim is for, if it could be late for the last hand or new in this one.

    Returns the action that pays the card in this hand, if that is the answer.
    """
    log, claimed = context.log, Sighting(claim.player, claim.card)
    if number != log.table.current_number or not could_be_either_hand(log.table, claimed):
        return None
    name, card = log.table.names[claim.player], claim.card
    buttons = [
        Answer("this", "This hand", f"{name} played {card} in hand {number}, and is paid"),
        Answer("last", "The last hand", f"The claim is for hand {number - 1}, and is too late"),
        GO_BACK,
    ]
    question = Question("claimed-in", f"In which hand did {name} play {card}?", buttons)
    is_this = context.answers.ask(question) == "this"
    return enter(log, Collects(claim.player, card)) if is_this else None


class CoinClaimForm(HandForm):
    """Claims coins that were not handed over."""

    do, says = "claim-coins", "A claim for coins"

    player = PlayerField("Who was not paid?", everyone, "Pick who was not paid.")
    other = PlayerField("Who did not pay?", everyone, "Pick who did not pay.")
    amount = AmountField("How much?")

    @staticmethod
    def decide(
        context: TableContext, number: int, player: Player, other: Player, amount: str
    ) -> Action:
        coins = context.coins(amount)
        number = hand_for_coin_claim(context.log.table, number, other, player, coins)
        return enter_or_correct(context, number, ClaimsCoins(player, coins, other))


class RemedyForm(TableForm):
    """Overrides a verdict on a special card, by allowing the claim or by adding the card."""

    do = "remedy"

    remedy = SelectField(choices=labelled({remedy.value: remedy.name for remedy in Remedy}))
    player = PlayerField("", everyone)
    card = CardField()

    @staticmethod
    def decide(context: TableContext, remedy: str, player: Player, card: Card) -> Action:
        log, claimed = context.log, Sighting(player, card)
        if remedy == Remedy.ALLOW:
            return enter(log, ClaimsInTime(player, card))
        if remedy == Remedy.ALLOW_BEFORE:
            return once_agreed(context.answers, corrections.allow_before(log.book, claimed))
        if isinstance(added := corrections.add_card(log.book, claimed), Collects):
            return enter(log, added)
        return once_agreed(context.answers, added)
