"""Correcting one recorded card: another card, another player, a skipped one, or a stray."""

from flask import Response, request, url_for

from companion.scoring.log.drafts import Draft
from companion.web.core.screens import live
from companion.web.forms.base import TapForm
from companion.web.forms.fields import CardsField, PlayerField
from companion.web.games import screens_of
from companion.web.table.current import for_scorers, link, table_blueprint
from companion.web.table.render import draw
from companion.web.table.taps import take_tap
from companion.web.taps.correction_forms import CardCorrectionForm, in_old_hand, old_hand, old_play

blueprint = table_blueprint("cards")


class OtherCardForm(CardCorrectionForm):
    """Says which card was really played."""

    do = "card"

    card = CardsField()

    def draft(self) -> Draft:
        return screens_of(self.log.game).with_card(self.old, self.play.card, self.card.first)


class OtherPlayerForm(CardCorrectionForm):
    """Says who really played a card."""

    do = "player"

    player = PlayerField("", in_old_hand)

    def draft(self) -> Draft:
        return self.old.card_by_card_draft.give(self.play.card, self.player.player)


class StrayCardForm(CardCorrectionForm):
    """Says that a card was never played."""

    do = "take-out"

    def draft(self) -> Draft:
        return screens_of(self.log.game).without_card(self.old, self.play.card)


@blueprint.get("/hands/<int:number>/<code>")
@for_scorers
@live
def card(number: int, code: str) -> str:
    """Ask what one recorded card should have been, or which was skipped before it."""
    old, skipped = old_hand(link().log), "skipped" in request.args
    url = url_for(".card", number=number, code=code, skipped=1 if skipped else None)
    return draw("card", "Correct a card", url, hand=old.hand, play=old_play(old), skipped=skipped)


@blueprint.post("/hands/<int:number>/<code>")
def correct(number: int, code: str) -> Response:
    """Preview or save a correction of one card."""
    shared: list[type[TapForm]] = [OtherCardForm, OtherPlayerForm, StrayCardForm]
    forms = [*shared, *screens_of(link().log.game).card_corrections]
    return take_tap(forms, lambda: card(number, code), then=url_for("play.play"))
