"""The History screen, which lists everything that was done at a table."""

from flask import request, url_for

from companion.reports.history import events, page_length
from companion.web.core.screens import live
from companion.web.table.current import current_table, draw, table_blueprint

PAGE = 200

blueprint = table_blueprint("history")


@blueprint.get("/history")
@live
def history() -> str:
    """List one page of the table's events, newest first."""
    log = current_table().log
    skip = min(max(request.args.get("skip", 0, type=int), 0), log.version - 1)
    count = page_length(log, skip, PAGE)
    older = skip + count if skip + count < log.version else None
    url = url_for(".history", skip=skip)
    return draw("history", "History", url, events=events(log, skip, count), older=older)
