"""Showing, correcting and removing a hand, and putting in a hand that was forgotten."""

from dataclasses import replace
from typing import Any

from flask import abort, redirect, url_for
from wtforms import BooleanField, TextAreaField

from companion.scoring.basics.errors import Impossible, Unreadable
from companion.scoring.basics.names import Player
from companion.scoring.log.corrections import Proposal, correct_hand, hand_before, insert_hand
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.fold import Log
from companion.scoring.referee.evidence import Evidence
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.fields import OUT_OF_DATE, HiddenNumber, PlayerField
from companion.web.games import read_result, screens_of
from companion.web.games.result_fields import SentResult
from companion.web.table.current import current_table, draw, table_blueprint
from companion.web.table.rulings import RULING_FORMS, Rulings
from companion.web.table.taps import takes_taps
from companion.web.taps.corrections import CorrectionForm, in_old_hand, old_hand

blueprint = table_blueprint("hands")


class CorrectResultForm(CorrectionForm):
    """Gives the hand another result, in the game's own fields."""

    do, says = "correct-result", "A corrected result"

    keep = BooleanField("Keep the cards that were entered", default=True, false_values=[None])

    def values(self) -> dict[str, Any]:
        return super().values() | {"result": read_result(self)}

    @staticmethod
    def propose(old: OldHand, keep: bool, result: SentResult) -> Proposal:
        screens, keeps_cards = screens_of(old.book.game), keep and old.hand.can_keep_cards
        # Cards that are thrown away have no say in who took what.
        hand = old.hand if keeps_cards else replace(old.hand, evidence=Evidence())
        entries = screens.result_entries(hand, old.book.names, result)
        return correct_hand(old, screens.with_result(old, entries, keeps_cards))


class DealerForm(CorrectionForm):
    """Says who really dealt."""

    do, says = "dealer", "Another dealer"

    player = PlayerField("Who dealt?", in_old_hand)

    @staticmethod
    def propose(old: OldHand, player: Player) -> Proposal:
        return correct_hand(old, replace(old.card_by_card_draft, dealer=player))


class RemoveEntryForm(CorrectionForm):
    """Takes one entry out of the hand."""

    do, says = "remove", "Something taken out"

    index = HiddenNumber()

    @staticmethod
    def propose(old: OldHand, index: int) -> Proposal:
        if index >= len(old.steps):
            raise Unreadable(OUT_OF_DATE)
        return correct_hand(old, old.draft.remove(index))


class RemoveHandForm(CorrectionForm):
    """Takes the whole hand out."""

    do, says = "remove-hand", "A hand removed"

    @staticmethod
    def propose(old: OldHand) -> Proposal:
        return correct_hand(old, replace(old.draft, entries=()))


class RewriteForm(CorrectionForm):
    """Replaces the whole hand with text in the record's grammar."""

    do = "rewrite"

    text = TextAreaField("The whole hand, one thing to a line", default="")

    @staticmethod
    def propose(old: OldHand, text: str) -> Proposal:
        return correct_hand(old, old.read(text))


def _in_forgotten_hand(log: Log, number: int) -> tuple[Player, ...]:
    return hand_before(old_hand(log, number)).players


class ForgottenResultForm(CorrectionForm):
    """Puts in a forgotten hand before the hand in the address, by its result."""

    do, says = "insert", "A forgotten hand"

    dealer = PlayerField("Who dealt it?", _in_forgotten_hand)

    def values(self) -> dict[str, Any]:
        return super().values() | {"result": read_result(self)}

    @staticmethod
    def propose(old: OldHand, dealer: Player, result: SentResult) -> Proposal:
        entries = screens_of(old.book.game).result_entries(hand_before(old), old.book.names, result)
        return insert_hand(old, Draft(dealer, entries))


class ForgottenTextForm(RewriteForm):
    """Puts in a forgotten hand before the hand in the address, in the record's grammar."""

    do = "insert-text"

    @staticmethod
    def propose(old: OldHand, text: str) -> Proposal:
        return insert_hand(old, old.read(text))


def hand_or_redirect(number: int) -> OldHand:
    """The hand that a screen is about. If the table has no such hand, go to the play screen."""
    try:
        return OldHand(current_table().log.book, number)
    except Impossible:
        abort(redirect(url_for("play.play"), 303))


@blueprint.route("/hands/<int:number>", methods=GET_AND_POST)
@takes_taps(
    CorrectResultForm,
    DealerForm,
    RemoveEntryForm,
    RemoveHandForm,
    RewriteForm,
    *RULING_FORMS,
    then="play.play",
)
@live
def hand(number: int) -> str:
    """Show one hand in full, with the forms that correct it."""
    log = current_table().log
    old, screens, result_form = (
        hand_or_redirect(number),
        screens_of(log.game),
        CorrectResultForm(log),
    )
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
        **screens.correction_forms(log, old),
    )


@blueprint.route("/forgotten-hand/<int:number>", methods=GET_AND_POST)
@takes_taps(ForgottenResultForm, ForgottenTextForm, then="play.play")
@for_scorers
@live
def forgotten(number: int) -> str:
    """Ask for a hand that was played just before hand `number`, and was never entered."""
    log = current_table().log
    hand = hand_before(hand_or_redirect(number))
    form = ForgottenResultForm(log, dealer=hand.dealer)
    return draw(
        "forgotten",
        "A forgotten hand",
        hand=hand,
        result_form=form,
        pad=screens_of(log.game).result_pad(hand, log.table.names, form.sent, hand),
        text_form=ForgottenTextForm(log),
    )
