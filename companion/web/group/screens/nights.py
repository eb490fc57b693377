"""A group's front page, and its nights."""

from itertools import islice

from flask import Response, abort, request, url_for

from companion.reports.groups import chat_text
from companion.reports.wording import day_words
from companion.scoring.basics.dates import read_day
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.debts import debts_of
from companion.scoring.groups.seasons import Night, nights, standings
from companion.web.core.remembered import remember_usual_owner
from companion.web.core.responses import go_to
from companion.web.core.screens import live
from companion.web.group.current import current_group, draw, group, group_blueprint, table_in_play

RECENT = 3
PAGE = 50

blueprint = group_blueprint("nights")


@blueprint.get("")
@live
def overview() -> str:
    """Show the standings, with the game last played first, and the debts and latest nights."""
    tables = group().tables
    last_played = [member.scorecard.game for member in tables[::-1] if member.scorecard.hands][:1]
    return draw(
        "overview",
        "Group",
        nights=list(islice(nights(tables), RECENT)),
        plan=debts_of(group()).settlement,
        standings={game: standings(tables, game) for game in (*last_played, *GAMES.values())},
        in_play=table_in_play(),
    )


@blueprint.get("/tables/<int:number>")
def table(number: int) -> Response:
    """Go to one of the group's tables. A watcher here is a watcher there too."""
    member = group().member(number) or abort(410, "That game is no longer in the group.")
    key = current_group().table_key(number)
    remember_usual_owner(key, {row.player: row.name for row in member.scorecard.rows})
    return go_to(url_for("play.play", key=key))


@blueprint.get("/nights")
@live
def all_nights() -> str:
    """List one page of the nights, newest first."""
    skip = min(max(request.args.get("skip", 0, type=int), 0), len(group().tables))
    found = list(islice(nights(group().tables), skip, skip + PAGE + 1))
    older = found[PAGE:] and skip + PAGE
    return draw(
        "nights", "Nights", url_for(".all_nights", skip=skip), nights=found[:PAGE], older=older
    )


@blueprint.get("/nights/<date>")
@live
def night(date: str) -> str:
    """Show who won a night, and each of its tables."""
    day = read_day(date) or abort(404)
    found = Night(day, group().season(day, day))
    return draw("night", day_words(day), night=found, chat=chat_text(group(), found))
