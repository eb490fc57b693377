"""A table's menu, the choice of whose phone this is, and the rules."""

from flask import Response, request, url_for

from companion.reports.short_names import short_names
from companion.scoring.entries.seats import Joins
from companion.web.core.app_state import host
from companion.web.core.remembered import remember_owner
from companion.web.core.responses import go_to
from companion.web.core.screens import live, respond
from companion.web.forms.fields import PlayerField
from companion.web.games import screens_of
from companion.web.games.base import Destination
from companion.web.games.lessons import four_names, lesson_of
from companion.web.table.current import current_table, draw, table_blueprint
from companion.web.taps.table_forms import TableForm, everyone

blueprint = table_blueprint("menu")


class OwnerForm(TableForm):
    """Says whose phone this is. The answer goes in the cookie, and not in the table's log."""

    do = "me"

    me = PlayerField("", everyone, nobody="The table's")


@blueprint.get("/menu")
@live
def menu() -> str:
    """List the table's other screens."""
    game = current_table().log.game
    seats = "Join, leave, rename" if game.has(Joins) else "Names and seats"
    scorers_only = [
        Destination("seats.players", "Players", seats),
        Destination("referee.rulings", "Rulings", "Misdeal, foul or fine"),
        Destination("settings.options", "House rules", "For the hands to come"),
        Destination("settings.settings", "Settings", "Title, date and more"),
    ]
    invite = Destination("invite.invite", "Invite", "Other phones, or a TV")
    destinations = [
        Destination("results.scores", "Scores", "Chart, sheet, downloads"),
        *screens_of(game).destinations,
        *(scorers_only if current_table().can_write else ()),
        *([invite] if host().has_other_phones else []),
        Destination("history.history", "History", "Everything, with times"),
        Destination("menu.rules", "How to play", "An example, and the rules"),
    ]
    if current_table().is_in_group:
        destinations.append(Destination("grouping.group", "The group", "Nights, standings, debts"))
    elif current_table().can_write:
        destinations.append(Destination("grouping.group", "Keep this group", "For next week"))
    return draw("menu", "Menu", destinations=destinations)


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
    practice_url = screens_of(log.game).practice_deal and url_for(".practice")
    players = four_names(short_names(log.table.names))
    return draw("rules", "Rules", players=players, practice_url=practice_url)


@blueprint.get("/practice")
def practice() -> Response:
    """Play a hand against the app, with this table's names. Nothing is recorded."""
    log = current_table().log
    return respond(draw("practice", "A practice hand", lesson=lesson_of(log.game, log.table.names)))
