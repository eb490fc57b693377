"""The play screen, where the current hand is entered."""

from typing import Any

from flask import request, url_for

from companion.reports.history import describe
from companion.scoring.log.actions import Action
from companion.web.core.page import page
from companion.web.core.screens import GET_AND_POST, live
from companion.web.games import read_result, screens_of
from companion.web.games.result_fields import SentResult
from companion.web.table.board import board_of, controls_of, mode_of
from companion.web.table.current import current_table, draw, me, table_blueprint
from companion.web.table.sentences import SentenceForm
from companion.web.table.slips import enter_result
from companion.web.table.taps import takes_taps
from companion.web.taps.questions import RESULT_FORM
from companion.web.taps.table_forms import TableContext, TableForm

blueprint = table_blueprint("play")


class ResultForm(TableForm):
    """Saves the result of the current hand, from the game's own fields."""

    do = RESULT_FORM

    def values(self) -> dict[str, Any]:
        return {"result": read_result(self)}

    @staticmethod
    def decide(context: TableContext, result: SentResult) -> Action:
        table, screens = context.log.table, screens_of(context.log.game)
        entries = screens.result_entries(table.current_hand(), table.names, result)
        return enter_result(context, entries)


@blueprint.route("", methods=GET_AND_POST)
@takes_taps(ResultForm, SentenceForm)
@live
def play() -> str:
    """Show the totals and the news. A scorer also gets the controls for the hand.

    Without a script, `ask` in the query opens a dialog.
    """
    table, player, asked = current_table(), me(), request.args.get("mode", "")
    log = table.log
    # The address keeps the mode that was asked for, even if this hand cannot be entered that way.
    mode = asked if asked in screens_of(log.game).modes else mode_of(log, asked)
    if page().sent(RESULT_FORM):  # A sentence has filled in part of the result.
        mode = "result"
    done, undone = log.done.last, log.undone.last
    back, on = done.before if done else log.now, undone.after if undone else log.now
    return draw(
        "play",
        "Play",
        url_for(".play", mode=mode),
        board=board_of(log, player, table.can_write),
        controls=controls_of(log, player, mode) if table.can_write else None,
        undo=done and describe(done),
        redo=undone and describe(undone),
        leads_to={"undo": back.book.table, "redo": on.book.table},
    )
