"""The menu, a table's settings, playing again and deleting."""

from urllib.parse import urlencode

from flask import Blueprint, Response, request, url_for

from companion.scoring.actions import Action, Describe
from companion.scoring.book import Book
from companion.scoring.coin import read_coin
from companion.scoring.decisions import recording
from companion.scoring.entries import ChangeRules
from companion.scoring.errors import Impossible
from companion.scoring.header import Header
from companion.scoring.log import Log
from companion.scoring.names import one_line
from companion.scoring.options import with_defaults
from companion.web.access import forget, open_table
from companion.web.forms import sent_options
from companion.web.home import begin, game_or_404
from companion.web.responses import go_to
from companion.web.screen import Screen
from companion.web.services import services

blueprint = Blueprint("settings", __name__)


def _describe(log: Log) -> Action:
    title, coin = request.form.get("title", ""), request.form.get("coin", "")
    dim_played = "dim" in request.form
    return Describe(one_line(title, "A title"), read_coin(coin), dim_played)


def _change_rules(log: Log) -> Action:
    table = log.table
    sent = sent_options(table.game.options, table.options)
    if changes := {name: value for name, value in sent.items() if value != table.options[name]}:
        return recording(log, ChangeRules(changes))
    raise Impossible("Those are the rules already. Change one first.")


Screen(blueprint, "menu", "/menu", "Menu")
Screen(
    blueprint,
    "settings",
    "/settings",
    "Settings",
    taps={"describe": _describe},
    leads_to_play=True,
    for_scorers=True,
)
Screen(
    blueprint,
    "house_rules",
    "/house-rules",
    "House rules",
    taps={"rules": _change_rules},
    leads_to_play=True,
    for_scorers=True,
)


@blueprint.post("/t/<key>/again")
def play_again(key: str) -> Response:
    old = open_table(key)
    old.require_scorer()
    table, game = old.log.table, game_or_404(request.form.get("game", ""))
    names = tuple(table.names[player] for player in table.seating.seated)
    if len(names) not in game.seats:  # Somebody has to be picked, so the form is shown, filled in.
        seats = {f"seat-{seat}": name for seat, name in enumerate(names)}
        return go_to(f"{url_for('home.new', game_id=game.id)}?{urlencode(seats)}")
    options = table.options if game is table.game else with_defaults(game.options, {})
    coin = old.log.book.header.coin if game.for_coins else None
    return begin(Book.begin(Header(game, names, options, coin=coin)))


@blueprint.post("/t/<key>/delete")
def delete(key: str) -> Response:
    services().tables.delete(open_table(key))
    forget(key)
    return go_to(url_for("home.home"))
