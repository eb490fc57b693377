"""The results so far: the scores, the big screen, and files to take home."""

from flask import Response, abort, request, url_for

from companion.reports.chart import chart_of
from companion.reports.games import reporter_of
from companion.reports.groups import money_words, other_names, table_file
from companion.reports.sheet import sheet_lines
from companion.reports.wording import title_of
from companion.web.core.access import group_of
from companion.web.core.app_state import host
from companion.web.core.remembered import my_tables
from companion.web.core.responses import attachment, go_to
from companion.web.core.screens import live
from companion.web.table.board import board_of
from companion.web.table.current import current_table, draw, group_debts, table_blueprint

blueprint = table_blueprint("results")


@blueprint.get("/scores")
@live
def scores() -> str:
    """Show the score sheet or, with `chart` in the query, the chart. A printout has both."""
    book = current_table().log.book
    say = reporter_of(book)
    to_settle = say.settlement()
    debts = group_debts() if to_settle else None
    if debts:  # Show only the group's debts, so that nobody pays twice.
        to_settle = money_words(debts.group).settlement(debts.settlement)
        to_settle += filter(None, [other_names(debts.group, current_table().head.number)])
    return draw(
        "scores",
        "Scores",
        url_for(".scores", chart=1 if "chart" in request.args else None),
        lines=sheet_lines(book),
        chart=chart_of(book.table),
        chat=say.chat_text(to_settle),
        to_settle=to_settle,
        downloads=say.downloads,
        group=debts and debts.group,
    )


@blueprint.get("/tv")
@live
def big_screen() -> str:
    """Show the table to the whole room."""
    log, watch = current_table().log, host().invitation("play.play", current_table().watch_key)
    board = board_of(log, None, can_write=False)
    return draw("tv", "Big screen", chart=chart_of(log.table), watch=watch, board=board)


@blueprint.get("/back")
def back() -> Response:
    """Go from the big screen to the play screen, as a scorer if this browser has that key."""
    table = current_table()
    key = table.head.key if table.head.key in my_tables.in_cookie() else table.key
    return go_to(url_for("play.play", key=key))


@blueprint.get("/files/<file>")
def download(file: str) -> Response:
    """Send the table as one of the files that its game offers."""
    book = current_table().log.book
    chosen = next((d for d in reporter_of(book).downloads if d.file == file), None) or abort(404)
    group = group_of(current_table())
    content = table_file(
        chosen, current_table().log, group.group if group else None, current_table().head.number
    )
    return attachment(content, title_of(book), file)
