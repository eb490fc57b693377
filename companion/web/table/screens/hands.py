"""Showing, correcting and removing a hand, and putting in a hand that was forgotten."""

from dataclasses import replace
from typing import Any

from flask import abort, redirect, request, url_for
from wtforms import TextAreaField

from companion.reports.corrections import changes
from companion.reports.wording import gains
from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Impossible, Unreadable
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import counted
from companion.scoring.log.actions import Action
from companion.scoring.log.corrections import (
    Correction,
    Proposal,
    correct_hand,
    hand_before,
    insert_hand,
)
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.fold import Log
from companion.scoring.log.mending import Slip
from companion.scoring.table.hand import Hand
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.fields import OUT_OF_DATE, HiddenNumber, PlayerField, TextField
from companion.web.games import read_result, screens_of
from companion.web.games.result_fields import SentResult
from companion.web.table.board import board_to_correct, sums_for_script
from companion.web.table.current import current_table, draw, me, table_blueprint
from companion.web.table.rulings import RULING_FORMS
from companion.web.table.slips import over_the_cards, suspicion_in
from companion.web.table.taps import takes_taps
from companion.web.taps.corrections import CorrectionForm, in_old_hand, old_hand, once_agreed
from companion.web.taps.questions import Dropped
from companion.web.taps.table_forms import TableContext

blueprint = table_blueprint("hands")


class CorrectResultForm(CorrectionForm):
    """Gives the hand another result, in the game's own fields."""

    do, says = "correct-result", "A corrected result"

    shown = TextField()
    """The changes to the totals that a script showed, as `changes 0:2 1:-2`."""

    def values(self) -> dict[str, Any]:
        return super().values() | {"result": read_result(self)}

    @classmethod
    def decide(cls, context: TableContext, number: int, **values: Any) -> Action:
        old, screens = old_hand(context.log, number), screens_of(context.log.game)
        mender = screens.mender(old, screens.with_marks(old, values["result"]))
        result = screens.result_entries(old.hand, old.book.names, values["result"])
        if (proposal := mender.propose_only_result(result)) is None:
            return over_the_cards(context.answers, mender, result)
        if proposal.is_plain and _is_as_shown(correction := proposal.correction(), values["shown"]):
            if not any(changes(correction.action, correction.before, correction.after)):
                raise Dropped("That is how the hand is saved already.")
            return correction.action
        return once_agreed(context.answers, proposal)


def _is_as_shown(correction: Correction, shown: str) -> bool:
    """Whether a correction changes the totals as the keypad showed, and takes out no claim."""
    moves = gains(correction.before.table, correction.after.table)
    is_shown = shown.split() == ["changes", *(f"{p}:{gain}" for p, gain in moves.items() if gain)]
    return is_shown and all(e.gives_result or e.begins_hand for e in correction.taken_out)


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
    *RULING_FORMS,  # A phone may hold a ruling that an earlier release addressed to this page.
    then="play.play",
)
@live
def hand(number: int) -> str:
    """Show one hand as it was entered, to be changed. `view` in the query picks another view.

    The views are `result` for the keypad, `cards` for the tricks or runs, and `more` for the rest.
    """
    log, old = current_table().log, hand_or_redirect(number)
    screens, form, asked = screens_of(log.game), CorrectResultForm(log), request.args.get("view")
    pad = screens.correction_pad(old.hand, log.table.names, form.sent)
    has_keypad = pad and old.hand.finished and current_table().can_write
    views = ["result"] * bool(has_keypad) + ["cards"] * bool(old.single_cards) + ["more"]
    usual = "cards" if old.single_cards and not old.is_by_result else views[0]
    view = asked if asked in views else usual
    url = url_for(".hand", number=number, view=asked if asked in views else None)
    context: dict[str, Any] = {"old": old, "hand": old.hand, "views": views, "view": view}
    if view == "result":
        context |= {"form": form, "pad": pad, "board": board_to_correct(log, old.hand, me())}
        context |= {"sums": sums_for_script(log) | {"gains": pad and pad.gains}}
    elif view == "cards":
        context |= _marks(log, old.hand)
    else:
        context |= {
            "dealer_form": DealerForm(log, player=old.hand.dealer),
            "rewrite_form": RewriteForm(log, text=old.write(old.draft)),
            **screens.correction_forms(log, old),
        }
    return draw(f"hand_{view}", f"Hand {number}", url, **context)


def _marks(log: Log, hand: Hand) -> dict[str, Any]:
    """What the view of a hand's cards points out: a likely slip, or else the cards of any foul."""
    cards = [card for foul in hand.fouls for card in (foul.card, foul.proof.card)]
    count = len(log.open_fouls_in(hand))
    warning, gaps = f"{counted(count, 'foul')} to decide." if count else "", list[Card]()
    if (suspicion := suspicion_in(log, hand)) and suspicion.is_likely:
        slip, warning = suspicion.offers[0].mend.slip, suspicion.question
        places = [mend.at for mend, *_ in suspicion.offers if mend.at and mend.slip is slip]
        cards, gaps = ([], places) if slip is Slip.SKIPPED else (places, [])
    return {"warning": warning, "marked": cards, "marked_gaps": gaps}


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
