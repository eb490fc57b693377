"""The game so far: scores, history, the big screen, and files to take home."""

import io
import re

from flask import Blueprint, Response, abort, request, send_file

from companion.reports.chart import chart_of
from companion.reports.downloads import downloads_for
from companion.reports.wording import title_of
from companion.scoring.history import history
from companion.tables import OpenTable
from companion.web.access import open_table
from companion.web.screen import Context, Screen
from companion.web.screens.invite import invitation
from companion.web.screens.play import board

HISTORY_PAGE = 200

blueprint = Blueprint("story", __name__)


def _scores(table: OpenTable) -> Context:
    state = table.log.table
    return {"chart": chart_of(state), "downloads": downloads_for(state.game)}


def _big_screen(table: OpenTable) -> Context:
    return board(table) | {"chart": chart_of(table.log.table), "watch": invitation(table.watch_key)}


def _skipped(table: OpenTable) -> int:
    return min(max(request.args.get("skip", 0, type=int), 0), table.log.version - 1)


def _history(table: OpenTable) -> Context:
    older = _skipped(table) + HISTORY_PAGE
    return {
        "happenings": history(table.log, _skipped(table), HISTORY_PAGE),
        "older": older if older < table.log.version else None,
    }


Screen(blueprint, "scores", "/scores", "Scores", _scores)
Screen(blueprint, "tv", "/tv", "Big screen", _big_screen)
Screen(
    blueprint, "history", "/history", "History", _history, query=lambda t: f"?skip={_skipped(t)}"
)
Screen(blueprint, "rules", "/rules", "Rules")


@blueprint.get("/t/<key>/files/<file>")
def download(key: str, file: str) -> Response:
    book = open_table(key).log.book
    offered = {download.file: download for download in downloads_for(book.header.game).values()}
    chosen = offered.get(file) or abort(404)
    stem = "-".join(re.findall(r"\w+", title_of(book).lower()))[:60] or "table"
    return send_file(
        io.BytesIO(chosen.content(book)),
        mimetype=chosen.media_type,
        as_attachment=True,
        download_name=f"{stem}-{file}",
    )
