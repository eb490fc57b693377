"""A table's menu, Finish now, the choice of whose phone this is, and the rules."""

from flask import Response, abort, request, url_for

from companion.reports.short_names import short_names
from companion.reports.wording import state_of_play
from companion.scoring.entries.ending import MatchEnds, entries_to_finish
from companion.scoring.log.actions import Action
from companion.scoring.log.decisions import enter
from companion.web.core.app_state import host
from companion.web.core.remembered import remember_owner
from companion.web.core.responses import go_to
from companion.web.core.screens import GET_AND_POST, live, respond
from companion.web.forms.fields import PlayerField
from companion.web.games import screens_of
from companion.web.games.base import Destination
from companion.web.games.lessons import four_names
from companion.web.table.current import current_table, draw, table_blueprint
from companion.web.table.taps import takes_taps
from companion.web.taps.table_forms import TableContext, TableForm, everyone

blueprint = table_blueprint("menu")


class OwnerForm(TableForm):
    """Says whose phone this is. The answer goes in the cookie, and not in the table's log."""

    do = "me"

    me = PlayerField("", everyone, nobody="Shared")


class FinishForm(TableForm):
    """Ends the match as it stands, once the scorer has seen who that makes the winner."""

    do, says = "finish", "Finish now"

    @staticmethod
    def decide(context: TableContext) -> Action:
        log, lines = context.log, ["Finish the game now?"]
        action = enter(log, *entries_to_finish(log.table))
        if hand := log.table.open_hand:
            lines.append(f"Hand {hand.number} has no result, so it is left out.")
        outcome = state_of_play(log.apply(action).table)
        context.answers.confirm("finish", lines, "Finish now", outcome)
        return action


@blueprint.route("/menu", methods=GET_AND_POST)
@takes_taps(FinishForm, then="play.play")
@live
def menu() -> str:
    """List the table's other screens, in groups."""
    table, has_phones = current_table(), host().has_other_phones

    def for_scorer(*destinations: Destination) -> tuple[Destination, ...]:
        return destinations if table.can_write else ()

    label = "Our group" if table.is_in_group else "Make a group"
    group = Destination("grouping.group", label, "people")
    sections = {
        "This game": [
            Destination("results.scores", "Scores", "sheet"),
            *screens_of(table.log.game).destinations,
            *for_scorer(Destination("seats.players", "Players", "person")),
            Destination("history.history", "History", "clock"),
            Destination("menu.rules", "How to play", "book"),
            *for_scorer(Destination("settings.options", "House rules", "sliders")),
        ],
        "Next time": [
            *for_scorer(Destination("again.choose", "Play again", "again")),
            *([group] if table.is_in_group else for_scorer(group)),
        ],
        "More": [
            *[Destination("invite.invite", "Invite", "phone")] * has_phones,
            *for_scorer(Destination("settings.settings", "Settings", "settings")),
        ],
    }
    state = table.log.table
    can_finish = table.log.game.has(MatchEnds) and state.last_finished and not state.winners
    return draw("menu", "Menu", sections=sections, can_finish=table.can_write and can_finish)


@blueprint.post("/me")
def choose_owner() -> Response:
    """Remember whose phone this is. A watcher may say so too."""
    form = OwnerForm(current_table().log, request.form)
    form.check()
    for picked in form.picked_players():
        picked.check(form.log)
    remember_owner(current_table(), form.me.data)
    return go_to(url_for("play.play"))


@blueprint.get("/rules")
@live
def rules() -> str:
    """Show how the game is played at this table."""
    log = current_table().log
    practice_url = screens_of(log.game).has_lesson and url_for(".practice")
    players = four_names(short_names(log.table.names))
    return draw("rules", "How to play", players=players, practice_url=practice_url)


@blueprint.get("/practice")
def practice() -> Response:
    """Play a hand against the app, with this table's names. Nothing is recorded."""
    log = current_table().log
    lesson = screens_of(log.game).lesson(log.table.names, request.args) or abort(404)
    return respond(draw("practice", "A practice hand", lesson=lesson))
