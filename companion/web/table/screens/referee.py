"""The Referee, which takes claims and rulings about one hand that the players pick."""

from flask import request, url_for

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.entries.common import Challenges, Shows
from companion.scoring.log.actions import Action
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.fields import CardsField, PlayerField
from companion.web.games import screens_of
from companion.web.table.current import current_table, draw, me, table_blueprint
from companion.web.table.rulings import RULING_FORMS, FineForm, Rulings
from companion.web.table.slips import OfferedMendForm, suspicion_in
from companion.web.table.taps import takes_taps
from companion.web.taps.corrections import enter_or_correct
from companion.web.taps.table_forms import HandForm, TableContext, everyone, in_chosen_hand

blueprint = table_blueprint("referee")


class ChallengeForm(HandForm):
    """Asks whether a player has fouled."""

    do, says = "challenge", "A question for the referee"

    player = PlayerField("Who says so?", everyone, "Pick who says so.")
    other = PlayerField("Who was it?", in_chosen_hand, "Pick who it was.")

    @staticmethod
    def decide(context: TableContext, number: int, player: Player, other: Player) -> Action:
        return enter_or_correct(context, number, Challenges(player, other))


class ShowForm(HandForm):
    """Records the cards that a player shows."""

    do, says = "show", "Cards shown"

    player = PlayerField("Whose cards?", in_chosen_hand)
    card = CardsField()

    @staticmethod
    def decide(
        context: TableContext, number: int, player: Player, card: tuple[Card, ...]
    ) -> Action:
        return enter_or_correct(context, number, Shows(player, card))


@blueprint.route("/claim", methods=GET_AND_POST)
@blueprint.route("/rulings", methods=GET_AND_POST, endpoint="rulings")
@takes_taps(ChallengeForm, ShowForm, OfferedMendForm, *RULING_FORMS, then="play.play")
@for_scorers
@live
def claim() -> str:
    """Ask what happened in a hand. A proven foul comes first, and the hand's verdicts last.

    /rulings begins with the decision on a claim that the app could not judge, or else with the
    penalties unfolded. `what` in the query unfolds a game's claims.
    """
    log = current_table().log
    if not (newest := log.table.current_number if log.table.can_play else len(log.table.hands)):
        return draw("referee", "Referee", offers=None)
    hand, what = request.args.get("hand", type=int), request.args.get("what")
    number = hand if hand and 0 < hand <= newest else newest
    offers = Rulings(log, number)
    return draw(
        "referee",
        "Referee",
        url_for(request.endpoint or "", hand=hand, what=what),
        offers=offers,
        suspicion=suspicion_in(log, offers.hand),
        newest=newest,
        challenge_form=ChallengeForm(log, about=number, player=me()),
        show_form=ShowForm(log, about=number, player=me()),
        fine_form=FineForm(log, about=number),
        **screens_of(log.game).claims(log, number, me()),
    )
