"""The notices on the play screen."""

from collections.abc import Iterator
from dataclasses import replace

from flask import url_for

from companion.reports.corrections import corrected_hand, new_verdicts
from companion.reports.games import reporter_of
from companion.reports.history import describe
from companion.reports.short_names import shorten
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.words import counted
from companion.scoring.entries.common import Challenges, Dealt, Shows
from companion.scoring.log.actions import Correct, Enter, Start
from companion.scoring.log.fold import Event, Log
from companion.scoring.referee.claims import REJECTED, ChallengeVerdict, Verdict
from companion.scoring.table.entry import Play, Result
from companion.scoring.table.hand import Hand
from companion.web.core.page import page
from companion.web.games import screens_of
from companion.web.games.board_parts import Control, Notice
from companion.web.table.current import group_debts, in_round, moved_on_words
from companion.web.table.handover import Handover
from companion.web.table.slips import suspicion_in

MOST_NOTICES = 3
LONGEST_CHANGE = 110


def notices(log: Log, can_write: bool, to_hand_over: Handover) -> list[Notice]:
    """The notices, with those that need the players to do something first."""
    verdicts = [*_verdict(log)]
    shown = [verdict.cards for verdict in verdicts]
    # A verdict that has just shown a foul's cards leads to its decision too.
    fouls = [foul for foul in _foul(log) if not (foul.cards and foul.cards in shown)]
    news = [*screens_of(log.game).notices(log), *_change(log), *_where_it_stands(log, can_write)]
    if news:
        news[0] = replace(news[0], text=f"{news[0].text} {to_hand_over.words}".strip())
    if fouls and news and _goes_before(news[0], log):
        fouls.insert(0, news.pop(0))
    urgent = [*problem_notice(log), *_next_table(log), *verdicts, *fouls]
    found = [*urgent, *_set_aside(log), *news, *_in_the_group(log, can_write)]
    return [_fit(notice, log, can_write) for notice in found[:MOST_NOTICES]]


def has_only_paper_totals(log: Log) -> bool:
    """Whether the only hand in the book is the totals with which the table began."""
    hands = log.table.hands
    if len(hands) != 1 or log.table.latest_hand().is_checked:
        return False
    return bool(next(iter(log.events)).after.book.table.hands)


def _goes_before(notice: Notice, log: Log) -> bool:
    """Whether a notice is of a special card that has just been played, while an old foul waits."""
    is_in_this_hand = notice.kind == "moment" and log.table.open_hand is not None
    return is_in_this_hand and log.open_fouls[0][1].proof.card not in notice.cards


def _fit(notice: Notice, log: Log, can_write: bool) -> Notice:
    """The notice with long names shortened. A watcher gets no control that is for scorers."""
    title, text = (shorten(words, log.table.names) for words in (notice.title, notice.text))
    if notice.kind == "problem" and isinstance(page().refusal, Unreadable):
        text = notice.text  # The text may give a name to type, so names stay whole.
    is_for_all = notice.control and notice.control.is_for_all
    control = notice.control if can_write or is_for_all else None
    return replace(notice, title=title, text=text, control=control)


def problem_notice(log: Log) -> Iterator[Notice]:
    """The reason why the last tap was refused, if it was, with any button that mends it."""
    if problem := page().take_problem():
        refusal = page().refusal
        remedy = screens_of(log.game).remedy(log, refusal) if refusal else None
        yield Notice("problem", "", problem, control=remedy)


def _next_table(log: Log) -> Iterator[Notice]:
    if log.offers_next_table:
        join = Control("Go to it", url_for("again.next_table"), is_for_all=True)
        yield Notice("next", moved_on_words(), control=join)


def _in_the_group(log: Log, can_write: bool) -> Iterator[Notice]:
    """A watcher's way to the night after a game of a round. Before another game, any debts."""
    is_new = log.version == 1 and not log.table.deals
    if log.table.winners and not can_write and in_round():
        ranking = Control("Ranking", url_for("grouping.group", night=1), is_for_all=True)
        yield Notice("result", "See how the night stands", control=ranking)
    elif is_new and not in_round() and (debts := group_debts()) and (due := debts.settlement.due):
        settle = Control("Settle up", url_for("grouping.group", settle=1), is_for_all=True)
        words = f"{counted(len(due), 'payment')} to go, now or later."
        yield Notice("result", "Earlier debts carry over", words, control=settle)


def _foul(log: Log) -> Iterator[Notice]:
    """The newest foul that awaits a decision or, if that is likelier, the slip behind it."""
    if not (fouls := log.open_fouls):
        return
    (hand, foul), say = fouls[0], reporter_of(log.book)
    where = "" if hand is log.table.hands.last else f" in hand {hand.number}"
    url, cards = url_for("referee.rulings", hand=hand.number), [foul.card, foul.proof.card]
    suspicion, count = suspicion_in(log, hand), len(log.open_fouls_in(hand))
    if suspicion and suspicion.is_likely:
        otherwise = f"there are {count} fouls" if count > 1 else say.foul_title(foul)
        words = f"If not, {otherwise}{where}."
        yield Notice("foul", suspicion.question, words, control=Control("Check", url))
        return
    words = f"{foul.proof.card} proves it{where}{', if the cards are right' * bool(suspicion)}."
    if len(fouls) > 1:
        words += f" {len(fouls)} fouls to decide."
    yield Notice("foul", say.foul_title(foul), words, cards, Control("Decide", url))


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
        words, control = say.why(hand, verdict), _after_verdict(log, hand, verdict)
        kind = f"verdict {verdict.outcome}"
        cards = [play.card for play in verdict.evidence[:2]]
        yield Notice(kind, say.verdict_label(verdict), words, cards, control)


def _after_verdict(log: Log, hand: Hand, verdict: Verdict) -> Control | None:
    if isinstance(verdict, ChallengeVerdict) and verdict.outcome != REJECTED:
        return Control("Decide", url_for("referee.rulings", hand=hand.number))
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
    words = shorten(". ".join(said), before.names + log.table.names)
    debts = " ".join(reporter_of(log.book).absent_balance_notes(before.table, log.table))
    if len(words) <= LONGEST_CHANGE:
        # This notice may hide the one that leads to the latest hand.
        hand = corrected_hand(event.action, log.book) if isinstance(event.action, Correct) else None
        edit = None
        if (hand := hand or log.table.hands.last) and not log.table.winners:
            edit = Control(f"Edit hand {hand.number}", url_for("hands.hand", number=hand.number))
        yield Notice("event", words, debts, control=edit)
    else:  # Each description begins with what happened, and gives the details after a colon.
        start = ":".join(words[:LONGEST_CHANGE].split(":")[: 2 if event.subject else 1])
        history = Control("History", url_for("history.history"))
        yield Notice("event", start + "…" * (len(start) == LONGEST_CHANGE), debts, control=history)


def _speaks_for_itself(event: Event) -> bool:
    """Whether an event needs no notice of its own, being only cards, a result or a claim."""
    if not isinstance(event.action, Enter):
        return False
    screens = screens_of(event.after.book.game)
    kinds: tuple[type, ...] = (Play, Result, Challenges, Dealt, *screens.plain_entries)
    return all(isinstance(line.entry, kinds) for line in event.action.lines)


def _set_aside(log: Log) -> Iterator[Notice]:
    if count := log.book.set_aside:
        words = f"The rules now refuse {counted(count, 'line')}. See them in the game's download."
        yield Notice("warning", "Part of this game is not counted", words)


def _where_it_stands(log: Log, can_write: bool) -> Iterator[Notice]:
    """The cards so far, the last result, or what to do first. A winner hides a plain result."""
    table, screens = log.table, screens_of(log.game)
    hand, last = table.open_hand, table.last_finished

    def link(to: Hand) -> Control:
        url = url_for("hands.hand", number=to.number)
        return Control("Edit" if can_write else "Open", url, is_for_all=True)

    if hand and hand.followed:
        yield replace(screens.so_far(hand, table.names), control=link(hand))
    elif table.can_play and (last is None or has_only_paper_totals(log)):
        first = screens.first_deal(table.current_hand(), table.names)
        if where := in_round():  # A phone that has followed its owner must say where to sit.
            first = replace(first, title=f"Table {where.table}. {first.title}")
        yield replace(first, control=link(last) if last else None)
    elif last and not table.winners:
        yield replace(screens.result(log.book, last), control=link(last))
    elif last and (result := screens.result(log.book, last)).kind != "result":
        yield result
