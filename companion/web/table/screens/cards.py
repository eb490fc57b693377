"""Correcting one recorded card: changing it or its player, or taking it out."""

from flask import abort, redirect, request, url_for

from companion.scoring.basics.cards import BY_CODE, Card
from companion.scoring.basics.names import Player
from companion.scoring.log.corrections import Proposal, correct_hand
from companion.scoring.log.drafts import OldHand
from companion.scoring.referee.evidence import Sighting
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.fields import CardField, PlayerField
from companion.web.games import screens_of
from companion.web.table.current import draw, table_blueprint
from companion.web.table.screens.hands import hand_or_redirect
from companion.web.table.taps import takes_taps
from companion.web.taps.corrections import CardCorrectionForm, in_old_hand

blueprint = table_blueprint("cards")


class OtherCardForm(CardCorrectionForm):
    """Says which card was really played."""

    do = "card"

    card = CardField()

    @staticmethod
    def propose(old: OldHand, played: Card, card: Card) -> Proposal:
        return correct_hand(old, screens_of(old.book.game).with_card(old, played, card))


class OtherPlayerForm(CardCorrectionForm):
    """Says who really played a card."""

    do = "player"

    player = PlayerField("", in_old_hand)

    @staticmethod
    def propose(old: OldHand, played: Card, player: Player) -> Proposal:
        return correct_hand(old, old.card_by_card_draft.give(played, player))


class StrayCardForm(CardCorrectionForm):
    """Says that a card was never played."""

    do = "take-out"

    @staticmethod
    def propose(old: OldHand, played: Card) -> Proposal:
        return correct_hand(old, screens_of(old.book.game).without_card(old, played))


@blueprint.route("/hands/<int:number>/<code>", methods=GET_AND_POST)
@takes_taps(OtherCardForm, OtherPlayerForm, StrayCardForm, then="play.play")
@for_scorers
@live
def card(number: int, code: str) -> str:
    """Ask what a recorded card should have been, or which card was skipped before it."""
    old, played, skipped = hand_or_redirect(number), BY_CODE.get(code), "skipped" in request.args
    player = played and old.hand.evidence.played_by(played)
    if played not in old.single_cards or player is None:
        abort(redirect(url_for("hands.hand", number=number), 303))
    play = Sighting(player, played)
    url = url_for(".card", number=number, code=code, skipped=1 if skipped else None)
    return draw("card", "Correct a card", url, hand=old.hand, play=play, skipped=skipped)
