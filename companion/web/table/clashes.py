"""The questions about a tap when another phone has recorded something about the same thing."""

from dataclasses import replace

from companion.reports.corrections import difference
from companion.reports.history import describe
from companion.scoring.basics.words import listed
from companion.scoring.log.actions import Action, Correct, Enter, Scope
from companion.scoring.log.conflicts import Clash
from companion.scoring.log.corrections import Correction, Proposal, correct_hand
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.fold import Event, Log
from companion.scoring.log.overruling import in_its_place
from companion.scoring.table.entry import Result
from companion.scoring.table.hand import Hand
from companion.web.games import screens_of
from companion.web.table.review import review
from companion.web.taps.corrections import at_once_if_plain, hand_rows, old_hand, once_agreed
from companion.web.taps.questions import BACK, DROP, GO_BACK, Answer, Comparison, Dropped, Question
from companion.web.taps.table_forms import TableContext

MINE = "mine"
CHANGED = "The game has changed since this phone last saw it, so nothing was done."


def settle_clash(context: TableContext, clash: Clash, now: Event | None) -> Action | None:
    """Ask whose version stands. `now` is what the tap would do at the table as it is.

    Returns the correction that puts the tap in the place of the other version, or None if the tap
    is to be recorded at the table as it is.
    """
    assert clash.meant
    log, meant = context.log, clash.meant.last_event
    if _corrects_another_hand(meant, now):
        return _correction_as_meant(context, meant)
    proposal = _in_its_place(context, clash, meant)
    mine = proposal.outline() if proposal else None
    if mine and mine.after.lines_from(0) == log.book.lines_from(0):
        raise Dropped(f"That is saved already: {describe(meant)}.")
    if mine is None:
        question = _save_anyway(log, clash, now)
    elif clash.is_reseated:
        question = _which_players(mine)
    else:
        question = _which_version(log, clash, mine, now)
    if context.answers.ask(question) != MINE:
        return None
    # A payment has just been shown beside theirs, so it needs no second look.
    reviewed = _reviewed(context, clash.meant) if meant.hand else meant
    if (proposal := _in_its_place(context, clash, reviewed)) is None:
        raise Dropped(CHANGED)
    return at_once_if_plain(context.answers, proposal)


def _corrects_another_hand(meant: Event, now: Event | None) -> bool:
    """Whether a correction of "the last hand" would now fall on a hand that came later."""
    match meant.action, now and now.action:
        case Correct(Scope.HAND, number), Correct(hand=other):
            return number != other
    return False


def _correction_as_meant(context: TableContext, meant: Event) -> Action:
    assert isinstance(meant.action, Correct)
    number = meant.action.hand or 0
    if context.incoming.is_renumbered(number):
        raise Dropped(CHANGED)
    draft = OldHand(meant.after.book, number).draft
    return once_agreed(context.answers, correct_hand(old_hand(context.log, number), draft))


def _reviewed(context: TableContext, meant: Log) -> Event:
    """The tap where it was meant to be, with any answers of its own, such as a moon's choice."""
    action, before = meant.last_event.action, meant.previous
    assert before
    assert isinstance(action, Enter)
    return before.apply(review(replace(context, log=before), action)).last_event


def _in_its_place(context: TableContext, clash: Clash, meant: Event) -> Proposal | None:
    log, number = context.log, meant.hand or 0
    has_a_place = number <= len(log.table.hands) or clash.is_reseated
    if context.incoming.is_renumbered(number) or not has_a_place:
        return None
    return in_its_place(log.book, meant, clash.events, screens_of(log.game).mender)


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
    is_result, notes = clash.meant.last_event.is_result, []
    if is_result and (twin := _later_twin(log, clash.meant.table.latest_hand())):
        notes = [f"Hand {twin} already has your numbers."]
        answers[0] = Answer(DROP, f"Mine is hand {twin}", "Nothing changes")
    if now and now.is_result:
        answers.append(Answer(_as_it_is(now), f"Add as hand {now.hand}", "Both were played"))
    elif now:
        answers.append(Answer(_as_it_is(now), "Save mine as well", with_its_hand(now)))
    rows = hand_rows(number, (log.book, mine.after)) if number and is_result else []
    lines = difference(mine.action, log.book, mine.after)
    words = () if rows and max(map(len, lines)) == 1 else lines
    comparison = Comparison(("Theirs" if is_theirs else "Saved", "Mine"), rows, words)
    return Question("clash", text, answers, notes, comparison)


def _later_twin(log: Log, mine: Hand) -> int | None:
    """The number of a later hand with the same result, as when the phone has missed a hand."""
    later = log.table.hands.tail(len(log.table.hands) - mine.number)
    return next((h.number for h in later if h.finished and h.counted == mine.counted), None)


def _which_players(mine: Correction) -> Question:
    """The question about a result whose players are not those whom another phone has seated."""
    hand = OldHand(mine.after, mine.action.hand or 0).hand
    names = listed(mine.after.names[player] for player in hand.players)
    buttons = [
        Answer(MINE, f"Save as hand {hand.number}", f"{names} played it"),
        Answer(BACK, "Go back", "To enter it for those who are seated now"),
        Answer(DROP, "Delete it", "Nothing changes"),
    ]
    text = f"Another phone changed the seats. Who played hand {hand.number}?"
    comparison = Comparison(["Mine"], hand_rows(hand.number, [mine.after]))
    return Question("clash", text, buttons, comparison=comparison)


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
        label = "Save mine as well" if now and any(e.about_hand for e in now.entries) else label
    if now:
        label = f"Save as hand {now.hand}" if now.is_result else label
        answers.append(Answer(_as_it_is(now), label, with_its_hand(now)))
    elif clash.is_reseated:
        answers.append(GO_BACK)
    if not theirs:
        return Question("clash", text, answers, [f"{mine}."])
    return Question(
        "clash", text, answers, [], Comparison(("Theirs", "Mine"), (), (theirs, [mine]))
    )


def _as_it_is(now: Event) -> str:
    """The value of the answer that records a tap at the table as it is.

    For a result it names the hand, from which the phone renumbers the hands that are still unsent.
    """
    return f"as-hand-{now.hand}" if now.is_result else "as-it-is"


def with_its_hand(event: Event) -> str:
    """What an event does, with the number of its hand if the words do not give that."""
    words = describe(event)
    is_unnumbered = event.hand and not isinstance(event.entries[0], Result)
    return f"Hand {event.hand}: {words}" if is_unnumbered else words
