"""The base of the forms that correct a hand. The address says which hand."""

from flask import abort, g, redirect, request, url_for

from companion.scoring.basics.cards import BY_CODE
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Player
from companion.scoring.log.actions import Action
from companion.scoring.log.corrections import correct_hand
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.fold import Log
from companion.scoring.referee.evidence import Sighting
from companion.web.forms.base import TapForm
from companion.web.taps.questions import once_agreed


def old_hand(log: Log) -> OldHand:
    """The hand that this request's address names. It redirects if there is no such hand."""
    if "old_hand" not in g or g.old_hand.book is not log.book:
        try:
            g.old_hand = OldHand(log.book, (request.view_args or {})["number"])
        except Impossible:
            abort(redirect(url_for("play.play"), 303))
    old: OldHand = g.old_hand
    return old


def old_play(old: OldHand) -> Sighting:
    """The play that this request's address names. It redirects if the hand has no such play."""
    card = BY_CODE.get((request.view_args or {})["code"])
    player = card and old.hand.evidence.played_by(card)
    if card is None or player is None or card not in old.single_cards:
        abort(redirect(url_for("hands.hand", number=old.hand.number), 303))
    return Sighting(player, card)


class CorrectionForm(TapForm):
    """A form that says how a hand should have been recorded."""

    @property
    def old(self) -> OldHand:
        """The hand as it stands."""
        return old_hand(self.log)

    def draft(self) -> Draft:
        """The hand as the validated form would have it."""
        raise NotImplementedError

    def decide(self) -> Action:
        return once_agreed(correct_hand(self.old, self.draft()))


class CardCorrectionForm(CorrectionForm):
    """A form about one recorded card of the hand."""

    @property
    def play(self) -> Sighting:
        """The card as it stands, with its player."""
        return old_play(self.old)


def in_old_hand(form: CorrectionForm) -> tuple[Player, ...]:
    """The players of the hand being corrected."""
    return form.old.hand.players
