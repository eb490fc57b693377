"""The questions about a tap when another phone has recorded something about the same thing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from companion.reports.corrections import difference
from companion.reports.history import describe
from companion.scoring.basics.errors import Refusal
from companion.scoring.entries.common import Dealt, Void
from companion.scoring.entries.payments import Pays
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.conflicts import Clash
from companion.scoring.log.corrections import Correction, Proposal, correct_hand
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.fold import Event, Log
from companion.scoring.log.overruling import overrule, replace_payment
from companion.scoring.table.entry import Entry, Result
from companion.web.games import screens_of
from companion.web.table.review import review
from companion.web.taps.corrections import at_once_if_plain, hand_rows, outline
from companion.web.taps.questions import DROP, Answer, Comparison, Dropped, Question
from companion.web.taps.table_forms import TableContext

MINE = "mine"


def settle_clash(context: TableContext, clash: Clash, now: Event | None) -> Action | None:
    """Ask whose version stands. `now` is what the tap would do at the table as it is.

    Returns the correction that puts the tap in the place of the other version, or None if the tap
    is to be recorded at the table as it is.
    """
    assert clash.meant
    log, meant = context.log, clash.meant.last_event
    proposal = _in_its_place(log, clash, meant)
    mine = proposal and outline(proposal)
    if mine and mine.after.lines_from(0) == log.book.lines_from(0):
        raise Dropped(f"That is saved already: {describe(meant)}.")
    question = _which_version(log, clash, mine, now) if mine else _save_anyway(log, clash, now)
    if context.answers.ask(question) != MINE:
        return None
    proposal = _in_its_place(log, clash, _reviewed(context, clash.meant))
    assert proposal
    return at_once_if_plain(context.answers, proposal)


def _reviewed(context: TableContext, meant: Log) -> Event:
    """The tap where it was meant to be, with any answers of its own, such as a moon's choice."""
    action, before = meant.last_event.action, meant.previous
    if not (before and isinstance(action, Enter)):
        return meant.last_event
    return before.apply(review(replace(context, log=before), action)).last_event


def correction_to(log: Log, number: int, entries: Sequence[Entry], agreed: int = 0) -> Proposal:
    """Propose to put entries in a hand, in place of those that they contradict.

    A result keeps the hand's cards if it can. Raises a Refusal if the entries cannot stand.
    """
    old, refusal = OldHand(log.book, number), None
    drafts = [overrule(old.draft, entries, agreed)]
    if isinstance(entries[0], Result):
        with_result = screens_of(log.game).with_result
        with suppress(NotImplementedError):
            drafts = [*(with_result(old, (*entries,), keep) for keep in (True, False)), *drafts]
    for draft in (draft for draft in drafts if all(entry in draft.entries for entry in entries)):
        try:
            outline(proposal := correct_hand(old, draft))
        except Refusal as error:
            refusal = refusal or error
        else:
            return proposal
    assert refusal
    raise refusal


def _in_its_place(log: Log, clash: Clash, meant: Event) -> Proposal | None:
    """The correction that gives the tap the place that it was meant to have, if one can."""
    entries = _entries(meant)
    with suppress(Refusal):
        if entries and all(e.about_hand and not isinstance(e, Void) for e in entries):
            number, known = len(meant.after.book.table.hands), meant.before.book
            agreed = len(OldHand(known, number).steps) if len(known.table.hands) == number else 0
            return correction_to(log, number, entries, agreed)
        match entries, [entry for event in clash.events for entry in _entries(event)]:
            case [Pays() as mine], [Pays() as theirs]:
                return replace_payment(log.book, theirs, mine)
    return None


def _entries(event: Event) -> list[Entry]:
    lines = event.action.lines if isinstance(event.action, Enter) else ()
    return [line.entry for line in lines if not isinstance(line.entry, Dealt)]


def _which_version(log: Log, clash: Clash, mine: Correction, now: Event | None) -> Question:
    """The question if the tap could take the place of what is saved."""
    assert clash.meant
    number, is_theirs = mine.action.hand, clash.hand is None
    what = f"hand {number}" if number else "this payment"
    if is_theirs:
        text, keep, use = f"Another phone saved {what} differently.", "Keep theirs", "Use mine"
    else:
        text = f"This was for {what}, which is saved already."
        keep, use = "Keep what is saved", f"Correct {what}"
    answers = [
        Answer(DROP, keep, f"{what.capitalize()} stays as it is"),
        Answer(MINE, use, f"{what.capitalize()} is corrected"),
    ]
    is_result = any(isinstance(entry, Result) for entry in _entries(clash.meant.last_event))
    if now and is_result:
        added = len(now.after.book.table.hands)
        answers.append(Answer(_as_it_is(now), f"Add as hand {added}", "Both were played"))
    elif now:
        answers.append(Answer(_as_it_is(now), "Save mine as well", with_its_hand(now)))
    rows = hand_rows(number, (log.book, mine.after)) if number and is_result else []
    lines = difference(mine.action, log.book, mine.after)
    words = () if rows and max(map(len, lines)) == 1 else lines
    comparison = Comparison(("Theirs" if is_theirs else "Saved", "Mine"), rows, words)
    return Question("clash", text, answers, comparison=comparison)


def _save_anyway(log: Log, clash: Clash, now: Event | None) -> Question:
    """The question if the tap can only be recorded at the table as it is, or not at all."""
    assert clash.meant
    mine, theirs = describe(clash.meant.last_event), [describe(e) for e in clash.events[-3:]]
    if clash.hand:
        text = (
            f"This was for hand {clash.hand}, and the game is at hand {log.table.current_number}."
        )
        answers, label = [Answer(DROP, "Delete it", "Nothing changes")], "Save it now"
    else:
        text = "Another phone got in first."
        answers, label = [Answer(DROP, "Keep theirs", "Nothing changes")], "Use mine"
    if now and any(isinstance(entry, Result) for entry in _entries(now)):
        label = f"Save as hand {len(now.after.book.table.hands)}"
    if now:
        answers.append(Answer(_as_it_is(now), label, with_its_hand(now)))
    if not theirs:
        return Question("clash", text, answers, [f"{mine}."])
    return Question(
        "clash", text, answers, [], Comparison(("Theirs", "Mine"), (), (theirs, [mine]))
    )


def _as_it_is(now: Event) -> str:
    """The value of the answer that records a tap at the table as it is.

    For a result it names the hand, from which the phone renumbers the hands that are still unsent.
    """
    is_result = any(isinstance(entry, Result) for entry in _entries(now))
    return f"as-hand-{len(now.after.book.table.hands)}" if is_result else "as-it-is"


def with_its_hand(event: Event) -> str:
    """What an event does, with the number of its hand if the words do not give that."""
    words, entries = describe(event), _entries(event)
    is_in_hand = entries and entries[0].about_hand and not isinstance(entries[0], Result | Void)
    return f"Hand {len(event.after.book.table.hands)}: {words}" if is_in_hand else words
