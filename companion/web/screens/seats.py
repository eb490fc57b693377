"""The players: joining, leaving and names."""

from flask import Blueprint, request

from companion.scoring.actions import Action
from companion.scoring.decisions import recording, renaming
from companion.scoring.log import Log
from companion.scoring.names import by_spelling, checked_name, fold
from companion.scoring.seat_entries import Joins, Returns
from companion.web.forms import player_field, read, sent_player
from companion.web.screen import Screen

blueprint = Blueprint("seats", __name__)


def _join(log: Log) -> Action:
    name = checked_name(request.form.get("newcomer", ""), ())
    after = read(after=player_field(log.table.seating.seated, blank=True))["after"]
    known = by_spelling(log.table.names).get(fold(name))
    return recording(log, Joins(name, after) if known is None else Returns(known, after))


def _rename(log: Log) -> Action:
    player = sent_player(range(len(log.table.names)))
    return renaming(log, player, request.form.get("new-name", ""))


Screen(
    blueprint,
    "seats",
    "/players",
    "Players",
    taps={"join": _join, "rename": _rename},
    for_scorers=True,
)
