"""The hand in progress."""

from flask import Blueprint, render_template, request

from companion.reports.wording import aftermath
from companion.scoring.actions import Correct, Record
from companion.scoring.claims import Claim
from companion.scoring.decisions import recording
from companion.scoring.entries import Shows
from companion.scoring.errors import Refusal
from companion.scoring.history import event_words, move_words
from companion.scoring.log import Log
from companion.tables import OpenTable
from companion.web.access import open_table
from companion.web.games import screens_of
from companion.web.screen import Context, Screen

blueprint = Blueprint("play", __name__)


def _mode(table: OpenTable) -> str:
    """As asked for, or else the way in which the latest hand was entered."""
    modes, hand = screens_of(table.log.table.game).modes, table.log.table.hands.last
    if (asked := request.args.get("mode", "")) in modes:
        return asked
    followed = hand and hand.followed and hand.evidence.recorded
    return "cards" if followed and "cards" in modes else modes[0]


def board(table: OpenTable) -> Context:
    log, state = table.log, table.log.table
    screens = screens_of(state.game)
    hand = state.current_hand() if state.can_play else None
    claim = _latest_claim(log)
    return {
        "hand": hand,
        "target": state.game.target(state),
        "claim": claim,
        "claim_is_fresh": claim is not None and _just_claimed(log),
        "changes": _changes(log),
        **screens.view(log, hand),
    }


def _shows(table: OpenTable) -> Context:
    log, hand = table.log, table.log.table.open_hand
    played = hand.evidence.recorded if hand and log.now.dim_played else ()
    return board(table) | {
        "dimmed": [play.card for play in played],
        "mode": _mode(table),
        "modes": screens_of(log.table.game).modes,
        "undo": log.done.last and move_words(log.done.last),
        "redo": log.undone.last and move_words(log.undone.last),
        "preview": _preview(log) if "back" in request.form else None,
    }


def _save(log: Log) -> Record:
    return recording(log, screens_of(log.table.game).result(log.table.current_hand()))


Screen(
    blueprint, "play", "", "Table", _shows, {"result": _save}, query=lambda t: f"?mode={_mode(t)}"
)


@blueprint.get("/t/<key>/preview")
def preview(key: str) -> str:
    return render_template("table/preview.html", preview=_preview(open_table(key).log))


def _preview(log: Log) -> str:
    """What saving the result form would do, or what it still lacks."""
    try:
        after = log.book.replaying(_save(log).lines).table
    except Refusal as refusal:
        return str(refusal)
    return screens_of(after.game).preview(after.latest_hand())


def _latest_claim(log: Log) -> Claim | None:
    hand = log.table.hands.last
    return hand.judged(hand.claims.last) if hand and hand.claims.last else None


def _just_claimed(log: Log) -> bool:
    """Showing cards counts too, since it may change the verdict on a challenge."""
    (earlier, hand), last = log.book.last_change_to_hand(), log.book.steps.last
    if not (earlier and last):
        return False
    return isinstance(last.line.entry, Shows) or earlier.claims is not hand.claims


def _changes(log: Log) -> list[str]:
    """An undo or a correction is announced, so that no score changes unseen."""
    event = log.last_event
    if event.move is None or isinstance(event.action, Record):
        return []
    words = [event_words(event)]
    if isinstance(event.action, Correct):
        words += aftermath(log.book, event.move.before.book.table, log.table)
    return words
