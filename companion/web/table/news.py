"""The notices on the play screen."""

import re
from collections.abc import Iterator
from dataclasses import replace

from flask import url_for

from companion.reports.corrections import corrected_hand, new_verdicts
from companion.reports.games import reporter_of
from companion.reports.history import describe, handovers
from companion.reports.short_names import shorten
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.words import counted
from companion.scoring.entries.common import Challenges, Dealt, Shows
from companion.scoring.groups.debts import Debts
from companion.scoring.log.actions import Correct, Enter, Start
from companion.scoring.log.fold import Event, Log
from companion.scoring.referee.claims import UNPROVEN, ChallengeVerdict, Verdict
from companion.scoring.table.entry import Play, Result
from companion.scoring.table.hand import Hand
from companion.web.core.access import group_of
from companion.web.core.page import page
from companion.web.games import screens_of
from companion.web.games.board_parts import Control, Notice
from companion.web.table.current import current_table

MOST_FOULS = 3
MOST_CHANGES = 10
LONGEST_CHANGE = 170


def notices(log: Log, can_write: bool) -> list[Notice]:
    """The notices, most urgent first. The last may be a line on how the game stands."""
    screens = screens_of(log.game)
    found = [
        *_problem(log),
        *_next_table(log),
        *_earlier_debts(log),
        *_fouls(log),
        *(Notice("coins", "Hand over now:", words) for words in handovers(log.last_event)),
        *_verdict(log),
        *_change(log),
        *screens.notices(log),
        *_set_aside(log),
        _where_it_stands(log, can_write),
    ]
    pressing = [notice for notice in found if not notice.is_quiet]
    # The status line follows only notices that last long, or a change that ended the hand.
    ended = log.table.current_number > log.last_event.before.book.table.current_number
    behind = ("foul", "coins", "change") if ended or log.version == 1 else ("foul", "coins")
    stays = all(notice.kind in behind for notice in pressing)
    shown = pressing + [notice for notice in found if notice.is_quiet and stays][:1]
    return [_fit(notice, log, can_write) for notice in shown]


def _fit(notice: Notice, log: Log, can_write: bool) -> Notice:
    """The notice with long names shortened. A watcher gets no control that is for scorers."""
    title, text = (shorten(words, log.table.names) for words in (notice.title, notice.text))
    if notice.kind == "problem" and isinstance(page().refusal, Unreadable):
        text = notice.text  # The text may give a name to type, so names stay whole.
    text = re.sub(r" (?=[+−]?\d+[,.])", "\N{NO-BREAK SPACE}", text)  # Keep name and score together.
    is_for_all = notice.is_quiet or (notice.control and notice.control.is_for_all)
    control = notice.control if can_write or is_for_all else None
    return replace(notice, title=title, text=text, control=control)


def _problem(log: Log) -> Iterator[Notice]:
    if problem := page().take_problem():
        refusal = page().refusal
        remedy = screens_of(log.game).remedy(log, refusal) if refusal else None
        yield Notice("problem", "", problem, control=remedy)


def _next_table(log: Log) -> Iterator[Notice]:
    if log.offers_next_table:
        join = Control("Join it", url_for("again.next_table"), is_for_all=True)
        yield Notice("coins", "A new game has begun", control=join)


def _earlier_debts(log: Log) -> Iterator[Notice]:
    group = group_of(current_table()) if log.version == 1 and not log.table.deals else None
    if group and (due := Debts(group.group).settlement.due):
        settle = Control("Settle up", url_for("grouping.group", settle=1), is_for_all=True)
        words = f"Earlier debts carry over: {counted(len(due), 'payment')} to go."
        yield Notice("change", "", words, control=settle)


def _fouls(log: Log) -> Iterator[Notice]:
    say = reporter_of(log.book)
    for hand, foul in log.open_fouls[:MOST_FOULS]:
        where = "" if hand is log.table.hands.last else f" in hand {hand.number}"
        yield Notice(
            "foul",
            say.foul_rules[foul.rule].name + where,
            say.foul(hand, foul),
            cards=[round.plays for round in hand.rounds_proving(foul)],
            marked=(foul.card, foul.proof.card),
            control=Control("Decide", url_for("referee.rulings", hand=hand.number)),
        )


def _verdict(log: Log) -> Iterator[Notice]:
    """The verdict that the last event brought, or that newly shown cards may have changed."""
    event = log.last_event
    if isinstance(event.action, Correct):
        hand = corrected_hand(event.action, log.book)
        verdicts = new_verdicts(event.action, event.before.book, log.book)[-1:]
    else:
        (earlier, hand), last = log.book.last_change_to_hand(), log.book.steps.last
        is_new = (
            isinstance(event.action, Enter | Start)
            and earlier
            and hand
            and last
            and (isinstance(last.line.entry, Shows) or earlier.claims is not hand.claims)
        )
        verdicts = hand.verdicts[-1:] if hand and is_new else []
    for verdict in verdicts:
        assert hand
        say = reporter_of(log.book)
        words = f"{say.claim(verdict)}. {say.why(hand, verdict)}"
        control = _after_verdict(log, hand, verdict)
        yield Notice(
            f"verdict {verdict.outcome}", say.verdict_label(verdict), words, control=control
        )


def _after_verdict(log: Log, hand: Hand, verdict: Verdict) -> Control | None:
    if isinstance(verdict, ChallengeVerdict) and verdict.outcome == UNPROVEN:
        return Control("Rulings", url_for("referee.rulings", hand=hand.number))
    is_latest = hand is log.table.hands.last
    return screens_of(log.game).after_verdict(log.table, verdict) if is_latest else None


def _change(log: Log) -> Iterator[Notice]:
    """The last event in words, if the tiles do not show it: a fine, a redeal or an undo."""
    event = log.last_event
    if not (event.is_change or event.subject) or _speaks_for_itself(event):
        return
    before = event.before.book
    steps = log.book.steps_from(len(before.steps)) if isinstance(event.action, Enter) else []
    said = [*map(reporter_of(log.book).step, steps)] or [describe(event)]
    said = [shorten(words, before.names + log.table.names) for words in said]
    if len(said) > MOST_CHANGES or max(map(len, said)) > LONGEST_CHANGE:
        history = Control("History", url_for("history.history"))
        yield Notice("change", "", "More has changed than fits here.", control=history)
    else:
        yield from (Notice("change", "", f"{words}.") for words in said)
    for debt in reporter_of(log.book).absent_balance_notes(event.before.book.table, log.table):
        yield Notice("change", "", debt)


def _speaks_for_itself(event: Event) -> bool:
    """Whether an event needs no notice of its own, being only cards, a result or a claim."""
    if not isinstance(event.action, Enter):
        return False
    screens = screens_of(event.after.book.game)
    kinds: tuple[type, ...] = (Play, Result, Challenges, Dealt, *screens.plain_entries)
    return all(isinstance(line.entry, kinds) for line in event.action.lines)


def _set_aside(log: Log) -> Iterator[Notice]:
    if count := log.book.set_aside:
        words = f"The rules now refuse {count} of the stored entries. The game record shows them."
        yield Notice("change", "Set aside", words)


def _where_it_stands(log: Log, can_write: bool) -> Notice:
    table, say, screens = log.table, reporter_of(log.book), screens_of(log.game)
    hand, last = table.open_hand, table.last_finished
    if hand and hand.followed:
        control = Control(
            "Correct a card" if can_write else "Open", url_for("hands.hand", number=hand.number)
        )
        so_far = (
            screens.so_far(hand, table.names)
            or f"{counted(len(hand.evidence.recorded), 'card')} so far."
        )
        return Notice("result", "", so_far, control=control, is_quiet=True)
    ahead = screens.before_the_deal(table) if table.can_play and not hand else ""
    if last is None:
        welcome = "Deal, and play. Then tap in the result." if can_write else "You are watching."
        return Notice("aside", "", ahead or welcome, is_quiet=True)
    headline = say.headline(last)
    return Notice(
        "result moment" if screens.is_a_moment(last) and not hand else "result",
        f"Hand {last.number}: {headline}" if headline else f"Hand {last.number}",
        f"{say.figures(last.scores)}. {ahead}",
        " ".join(say.remarks(last)),
        control=Control("Edit" if can_write else "Open", url_for("hands.hand", number=last.number)),
        is_quiet=True,
    )
