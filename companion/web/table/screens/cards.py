"""Mending one card: changing it or its player, taking it out, or putting in a skipped one."""

from typing import Any, ClassVar

from flask import abort, redirect, request, url_for

from companion.scoring.basics.cards import BY_CODE, Card
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Player
from companion.scoring.log.corrections import Proposal
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.mending import Mend, Slip
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.fields import CardField, PlayerField
from companion.web.games import screens_of
from companion.web.table.current import draw, table_blueprint
from companion.web.table.screens.hands import hand_or_redirect
from companion.web.table.taps import takes_taps
from companion.web.taps.corrections import GONE, CorrectionForm, in_old_hand

END = "end"
"""In an address, the gap after a hand's last card."""

blueprint = table_blueprint("cards")


class MendForm(CorrectionForm):
    """Mends one kind of slip at the recorded card that the address names."""

    slip: ClassVar[Slip]

    def values(self) -> dict[str, Any]:
        return super().values() | {"code": (request.view_args or {})["code"]}

    @classmethod
    def propose(
        cls, old: OldHand, code: str, card: Card | None = None, player: Player | None = None
    ) -> Proposal:
        if not _has_place(old, code, cls.slip is Slip.SKIPPED):
            raise Impossible(GONE, code="no-hand")
        mend = Mend(cls.slip, BY_CODE.get(code), card, player)
        return screens_of(old.book.game).mender(old).propose(mend)


class OtherCardForm(MendForm):
    """Says which card was really played."""

    do, slip = "card", Slip.WRONG_CARD

    card = CardField()


class OtherPlayerForm(MendForm):
    """Says who really played a card."""

    do, slip = "player", Slip.WRONG_PLAYER

    player = PlayerField("", in_old_hand)


class ExtraCardForm(MendForm):
    """Says that a card was never played."""

    do, slip = "take-out", Slip.EXTRA


class SkippedCardForm(OtherCardForm):
    """Says which card came just before."""

    do, slip = "insert-card", Slip.SKIPPED


class SkippedLeadForm(SkippedCardForm):
    """The same, where a run's other cards are given by their players."""

    do = "insert-lead"


class SkippedFollowerForm(OtherPlayerForm):
    """Says who went on with the run just before."""

    do, slip = "insert-follower", Slip.SKIPPED


def _has_place(old: OldHand, code: str, is_gap: bool) -> bool:
    return BY_CODE.get(code) in old.single_cards or bool(
        is_gap and code == END and old.single_cards
    )


@blueprint.route("/hands/<int:number>/<code>", methods=GET_AND_POST)
@takes_taps(
    OtherCardForm,
    OtherPlayerForm,
    ExtraCardForm,
    SkippedCardForm,
    SkippedLeadForm,
    SkippedFollowerForm,
    then="play.play",
)
@for_scorers
@live
def card(number: int, code: str) -> str:
    """Ask what a recorded card should have been or, with `skipped`, which card came before it."""
    old, skipped = hand_or_redirect(number), "skipped" in request.args or code == END
    if not _has_place(old, code, skipped):
        abort(redirect(url_for("hands.hand", number=number), 303))
    play = next((play for play in old.hand.evidence.recorded if play.card.code == code), None)
    url = url_for(".card", number=number, code=code, skipped=1 if skipped else None)
    return draw("card", "Correct a card", url, hand=old.hand, play=play, skipped=skipped)
