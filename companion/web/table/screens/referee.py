"""The screens for claims and for rulings. Each is about one hand, which the players pick."""

from flask import request, url_for

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.entries.common import Challenges, Shows
from companion.scoring.log.actions import Action
from companion.scoring.log.decisions import table_at_hand
from companion.scoring.table.state import Table
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.fields import CardsField, PlayerField
from companion.web.games import screens_of
from companion.web.table.current import current_table, draw, me, table_blueprint
from companion.web.table.rulings import RULING_FORMS, FineForm, Rulings
from companion.web.table.taps import takes_taps
from companion.web.taps.corrections import enter_or_correct
from companion.web.taps.table_forms import HandForm, TableContext, everyone, in_chosen_hand

blueprint = table_blueprint("referee")


class ChallengeForm(HandForm):
    """Asks whether a player has fouled."""

    do, says = "challenge", "A challenge"

    player = PlayerField("Who challenges", everyone, "Pick who challenges.")
    other = PlayerField("Who may have fouled", in_chosen_hand, "Pick who is challenged.")

    @staticmethod
    def decide(context: TableContext, number: int, player: Player, other: Player) -> Action:
        return enter_or_correct(context, number, Challenges(player, other))


class ShowForm(HandForm):
    """Records the cards that a player shows."""

    do, says = "show", "Cards shown"

    player = PlayerField("Who shows", in_chosen_hand)
    card = CardsField()

    @staticmethod
    def decide(
        context: TableContext, number: int, player: Player, card: tuple[Card, ...]
    ) -> Action:
        return enter_or_correct(context, number, Shows(player, card))


@blueprint.route("/claim", methods=GET_AND_POST)
@takes_taps(ChallengeForm, ShowForm, then="play.play")
@for_scorers
@live
def claim() -> str:
    """Offer every kind of claim about one hand, and list that hand's verdicts."""
    log = current_table().log
    if (number := _chosen_number(log.table)) is None:
        return draw("claim", "Claims", hand=None)
    return draw(
        "claim",
        "Claims",
        url_for(".claim", hand=request.args.get("hand", type=int)),
        hand=table_at_hand(log.table, number).latest_hand(),
        challenge_form=ChallengeForm(log, about=number, player=me()),
        show_form=ShowForm(log, about=number, player=me()),
        **screens_of(log.game).claims(log, number, me()),
    )


@blueprint.route("/rulings", methods=GET_AND_POST)
@takes_taps(*RULING_FORMS, then="play.play")
@for_scorers
@live
def rulings() -> str:
    """Offer the rulings on a proven foul, and the rulings that need no proof."""
    log = current_table().log
    if (number := _chosen_number(log.table)) is None:
        return draw("rulings", "Rulings", offers=None)
    return draw(
        "rulings",
        "Rulings",
        url_for(".rulings", hand=request.args.get("hand", type=int)),
        offers=Rulings(log, number),
        fine_form=FineForm(log, about=number),
    )


def _chosen_number(table: Table) -> int | None:
    """The number of the hand in the query. By default, the current hand or else the last."""
    newest = table.current_number if table.can_play else len(table.hands)
    asked = request.args.get("hand", newest, type=int)
    return (asked if 0 < asked <= newest else newest) or None
