"""Reading an old hand, correcting or removing it, and putting in one that was forgotten."""

from dataclasses import replace
from typing import Any

from flask import Response, url_for
from wtforms import BooleanField, TextAreaField

from companion.scoring.basics.names import Player
from companion.scoring.log.actions import Action
from companion.scoring.log.corrections import hand_before, insert_hand
from companion.scoring.log.drafts import Draft
from companion.scoring.referee.evidence import Evidence
from companion.web.core.screens import live
from companion.web.forms.base import TapForm
from companion.web.forms.fields import OUT_OF_DATE, PlayerField, WholeNumber
from companion.web.games import screens_of
from companion.web.table.current import for_scorers, link, table_blueprint
from companion.web.table.render import draw
from companion.web.table.rulings import RULING_FORMS, Rulings
from companion.web.table.taps import take_tap
from companion.web.taps.correction_forms import CorrectionForm, in_old_hand, old_hand
from companion.web.taps.questions import once_agreed

blueprint = table_blueprint("hands")


class ResultForm(CorrectionForm):
    """Gives the hand another result. Its fields are the game's."""

    do, says = "correct-result", "A corrected result"

    keep = BooleanField("Keep the cards recorded", default=True, false_values=[None])

    def draft(self) -> Draft:
        screens, hand = screens_of(self.log.game), self.old.hand
        keeps_cards = bool(self.keep.data) and hand.can_keep_cards
        # Cards that are thrown away have no say in who took what.
        fresh = hand if keeps_cards else replace(hand, evidence=Evidence())
        return screens.with_result(
            self.old, screens.read_result(fresh, self.names, self.sent), keeps_cards
        )


class DealerForm(CorrectionForm):
    """Says who really dealt."""

    do, says = "dealer", "Another dealer"

    player = PlayerField("Who dealt?", in_old_hand)

    def draft(self) -> Draft:
        return replace(self.old.card_by_card_draft, dealer=self.player.player)


class RemoveEntryForm(CorrectionForm):
    """Takes one entry out of the hand."""

    do, says = "remove", "An entry taken out"

    def more_fields(self) -> dict[str, Any]:
        return {"index": WholeNumber("", range(len(self.old.steps)), OUT_OF_DATE)}

    def draft(self) -> Draft:
        return self.old.draft.remove(self.field("index").number)


class RemoveHandForm(CorrectionForm):
    """Takes the whole hand out."""

    do, says = "remove-hand", "A hand removed"

    def draft(self) -> Draft:
        return replace(self.old.draft, entries=())


class RewriteForm(CorrectionForm):
    """Gives the whole hand anew, in the record's grammar."""

    do = "rewrite"

    text = TextAreaField("The whole hand, an entry a line")

    def draft(self) -> Draft:
        return self.old.read(self.text.data or "")


def _in_forgotten_hand(form: CorrectionForm) -> tuple[Player, ...]:
    return hand_before(form.old).players


class ForgottenResultForm(CorrectionForm):
    """Gives the result of a hand that was played before this one. Its fields are the game's."""

    do, says = "insert", "A forgotten hand"

    dealer = PlayerField("Who dealt it?", _in_forgotten_hand)

    def draft(self) -> Draft:
        screens, hand = screens_of(self.log.game), hand_before(self.old)
        return Draft(self.dealer.player, screens.read_result(hand, self.names, self.sent))

    def decide(self) -> Action:
        return once_agreed(insert_hand(self.old, self.draft()))


class ForgottenTextForm(RewriteForm):
    """Gives a hand that was played before this one, in the record's grammar."""

    do = "insert-text"

    def decide(self) -> Action:
        return once_agreed(insert_hand(self.old, self.draft()))


@blueprint.get("/hands/<int:number>")
@live
def hand(number: int) -> str:
    """Show one hand in full, with the forms that correct it."""
    log = link().log
    old, screens, result_form = old_hand(log), screens_of(log.game), ResultForm(log)
    return draw(
        "hand",
        "Hand",
        old=old,
        hand=old.hand,
        offers=Rulings(log, number),
        result_form=result_form,
        pad=screens.result_pad(old.hand, log.table.names, result_form.sent, old.hand),
        dealer_form=DealerForm(log, player=old.hand.dealer),
        remove_form=RemoveEntryForm(log),
        rewrite_form=RewriteForm(log, text=old.write(old.draft)),
        **screens.old_hand(log, old.hand),
    )


@blueprint.post("/hands/<int:number>")
def correct(number: int) -> Response:
    """Preview or save a correction of the hand, or rule on one of its fouls."""
    shared: list[type[TapForm]] = [
        ResultForm,
        DealerForm,
        RemoveEntryForm,
        RemoveHandForm,
        RewriteForm,
    ]
    forms = [*shared, *RULING_FORMS, *screens_of(link().log.game).corrections]
    return take_tap(forms, lambda: hand(number), then=url_for("play.play"))


@blueprint.get("/forgotten-hand/<int:number>")
@for_scorers
@live
def forgotten(number: int) -> str:
    """Ask for a hand that was played just before this one, and never entered."""
    log = link().log
    hand = hand_before(old_hand(log))
    form = ForgottenResultForm(log, dealer=hand.dealer)
    return draw(
        "forgotten",
        "A forgotten hand",
        hand=hand,
        result_form=form,
        pad=screens_of(log.game).result_pad(hand, log.table.names, form.sent, hand),
        text_form=ForgottenTextForm(log, text=""),
    )


@blueprint.post("/forgotten-hand/<int:number>")
def insert(number: int) -> Response:
    """Preview or save a forgotten hand."""
    forms = (ForgottenResultForm, ForgottenTextForm)
    return take_tap(forms, lambda: forgotten(number), then=url_for("play.play"))
