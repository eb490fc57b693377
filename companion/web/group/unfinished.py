"""Asking about the matches that have not finished when a night moves on, or ends."""

from companion.reports.groups import title_of_member
from companion.reports.wording import state_of_play
from companion.scoring.basics.words import counted
from companion.scoring.entries.ending import entries_to_finish
from companion.scoring.groups.nights import Night
from companion.scoring.log.decisions import enter
from companion.service.group_writes import TableEdit
from companion.web.group.taps import GroupContext
from companion.web.taps.questions import GO_BACK, Answer, Question


def finish_tables(context: GroupContext, night: Night) -> list[TableEdit]:
    """Ask about a night's unfinished matches, if it has any. Returns the edits that finish them."""
    edits, notes = [], []
    for member in night.unfinished:
        opened = context.open_table(context.table_key(member.number))
        log, outcome = opened.log, "No hand is saved, so nobody can win"
        if log.table.last_finished and not log.table.winners:
            edits.append(TableEdit(opened, enter(log, *entries_to_finish(log.table))))
            outcome = f"If it stops now, {state_of_play(log.apply(edits[-1].action).table)}"
            outcome += f", without hand {hand.number}" if (hand := log.table.open_hand) else ""
        notes.append(f"{title_of_member(member)}: {outcome}.")
    if not notes:
        return []
    has, them = ("has", "it") if len(notes) == 1 else ("have", "them")
    buttons = [
        *[Answer("finish", f"Finish {them} now", "The scores so far are the result")] * bool(edits),
        Answer("leave", f"Leave {them} open", "Hands that are saved later still count"),
        GO_BACK,
    ]
    text = f"{counted(len(notes), 'table')} {has} not finished."
    answer = context.answers.ask(Question("unfinished", text, buttons, notes))
    return edits if answer == "finish" else []
