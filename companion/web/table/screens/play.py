"""The hand in progress."""

from flask import Response, request, url_for

from companion.reports.history import describe
from companion.scoring.log.actions import Action
from companion.web.core.page import page
from companion.web.core.screens import live
from companion.web.forms.base import TapForm
from companion.web.games import screens_of
from companion.web.table.board import RESULT_FORM, board_of, controls_of, mode_of
from companion.web.table.current import link, me, table_blueprint
from companion.web.table.render import draw
from companion.web.table.sentences import SentenceForm
from companion.web.table.taps import take_tap

blueprint = table_blueprint("play")


class ResultForm(TapForm):
    """Saves the result of the hand. Its fields are the game's."""

    do = RESULT_FORM

    def decide(self) -> Action:
        screens, hand = screens_of(self.log.game), self.log.table.current_hand()
        return screens.save_result(self.log, screens.read_result(hand, self.names, self.sent))


@blueprint.get("")
@live
def play() -> str:
    """Show the totals and the news and, to a scorer, the controls for the hand.

    Without a script, `news` in the query picks the notice, and `ask` opens a dialog.
    """
    log, can_write, asked = link().log, link().can_write, request.args.get("mode", "")
    # The address keeps what was asked for, even while this hand cannot be followed that way.
    mode = asked if asked in screens_of(log.game).modes else mode_of(log, asked)
    if page().sent(RESULT_FORM):  # A sentence has filled in part of it.
        mode = "result"
    done, undone = log.done.last, log.undone.last
    back, on = done.before if done else log.now, undone.after if undone else log.now
    return draw(
        "play",
        "Table",
        url_for(".play", mode=mode),
        board=board_of(log, me(), can_write),
        controls=controls_of(log, me(), mode) if can_write else None,
        undo=done and describe(done),
        redo=undone and describe(undone),
        leads_to={"undo": back.book.table.current_number, "redo": on.book.table.current_number},
    )


@blueprint.post("")
def tap() -> Response:
    """Record an entry, a sentence, a result, an undo or a redo."""
    return take_tap([ResultForm, SentenceForm], play)
