"""Standings over a range of dates."""

from flask import Response, abort, request, url_for

from companion.reports.groups import season_chart, standings_csv
from companion.scoring.basics.dates import Day, read_day
from companion.scoring.basics.errors import Refusal
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.seasons import standings
from companion.web.core.page import page
from companion.web.core.responses import attachment
from companion.web.core.screens import live
from companion.web.group.current import draw, group, group_blueprint

blueprint = group_blueprint("season")


def dates_asked_for() -> tuple[Day | None, Day | None]:
    """The dates `from` and `to` in the request's query."""
    return read_day(request.args.get("from", "")), read_day(request.args.get("to", ""))


@blueprint.get("/season")
@live
def season() -> str:
    """Show each game's standings, and a chart over the nights."""
    dates = {name: request.args[name] for name in ("from", "to") if request.args.get(name)}
    try:
        tables = group().season(*dates_asked_for())
    except Refusal as refusal:
        tables, page().problem = [], str(refusal)
    ranked = {game: standings(tables, game) for game in GAMES.values()}
    return draw(
        "season",
        "The season",
        url_for(".season", **dates),  # type: ignore[arg-type]
        dates=dates,
        years=sorted({member.day.year for member in group().tables}, reverse=True),
        standings=ranked,
        charts={game: season_chart(tables, game) for game in ranked if ranked[game]},
    )


@blueprint.get("/standings/<game_id>.csv")
def download(game_id: str) -> Response:
    """Send one game's standings."""
    game, tables = GAMES.get(game_id) or abort(404), group().season(*dates_asked_for())
    return attachment(
        standings_csv(group(), tables, game), group().name, f"{game.id}-standings.csv"
    )
