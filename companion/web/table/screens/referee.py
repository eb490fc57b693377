"""Claims, fouls and rulings, each about the hand that the table means."""

from flask import Response, request, url_for

from companion.scoring.entries.common import Challenges, Shows
from companion.scoring.table.entry import Entry
from companion.scoring.table.state import Table
from companion.web.core.screens import live
from companion.web.forms.base import everyone
from companion.web.forms.fields import CardsField, PlayerField
from companion.web.games import screens_of
from companion.web.table.current import for_scorers, link, me, table_blueprint
from companion.web.table.render import draw
from companion.web.table.rulings import RULING_FORMS, FineForm, Rulings
from companion.web.table.taps import take_tap
from companion.web.taps.hand_forms import HandForm, in_chosen_hand

blueprint = table_blueprint("referee")


class ChallengeForm(HandForm):
    """Asks whether a player has fouled."""

    do, says = "challenge", "A challenge"

    player = PlayerField("Who challenges", everyone, "Pick who challenges.")
    other = PlayerField("Who may have fouled", in_chosen_hand, "Pick who is challenged.")

    def entry(self) -> Entry:
        return Challenges(self.player.player, self.other.player)


class ShowForm(HandForm):
    """Records the cards that a player shows."""

    do, says = "show", "Cards shown"

    player = PlayerField("Who shows", in_chosen_hand)
    card = CardsField()

    def entry(self) -> Entry:
        return Shows(self.player.player, self.card.cards)


@blueprint.get("/claim")
@for_scorers
@live
def claim() -> str:
    """Offer every kind of claim about one hand, and list that hand's verdicts."""
    log = link().log
    if (number := _chosen_number(log.table)) is None:
        return draw("claim", "Claims", hand=None)
    challenge = ChallengeForm(log, about=number, player=me())
    return draw(
        "claim",
        "Claims",
        url_for(".claim", hand=request.args.get("hand", type=int)),
        hand=challenge.hand,
        challenge_form=challenge,
        show_form=ShowForm(log, about=number, player=me()),
        **screens_of(log.game).claims(log, number),
    )


@blueprint.post("/claim")
def make_claim() -> Response:
    """Record a claim, a challenge or cards shown."""
    return take_tap([ChallengeForm, ShowForm], claim, then=url_for("play.play"))


@blueprint.get("/rulings")
@for_scorers
@live
def rulings() -> str:
    """Offer what the table can do about an open foul, and the rulings that need no proof."""
    log = link().log
    if (number := _chosen_number(log.table)) is None:
        return draw("rulings", "Rulings", offers=None)
    return draw(
        "rulings",
        "Rulings",
        url_for(".rulings", hand=request.args.get("hand", type=int)),
        offers=Rulings(log, number),
        fine_form=FineForm(log, about=number),
    )


@blueprint.post("/rulings")
def make_ruling() -> Response:
    """Record a ruling."""
    return take_tap(RULING_FORMS, rulings, then=url_for("play.play"))


def _chosen_number(table: Table) -> int | None:
    """The hand that the address asks for, or else the one being played, or else the last."""
    newest = table.current_number if table.can_play else len(table.hands)
    asked = request.args.get("hand", newest, type=int)
    return (asked if 0 < asked <= newest else newest) or None
