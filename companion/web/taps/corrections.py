"""Correcting a hand: the base classes of its forms, and the questions that come before saving."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from flask import request

from companion.reports import corrections as words
from companion.reports.games import reporter_of
from companion.reports.wording import limits_words, pass_words, totals_compared
from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import listed
from companion.scoring.entries.common import Deals
from companion.scoring.entries.passing import NextPass
from companion.scoring.log.actions import Action, Enter, Scope
from companion.scoring.log.book import Book
from companion.scoring.log.corrections import Correction, Proposal
from companion.scoring.log.decisions import enter_in_hand, table_at_hand
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.fold import Log
from companion.scoring.log.next_deal import dealer_by_count, pass_in_play
from companion.scoring.table.entry import Entry
from companion.web.forms.base import FormData
from companion.web.taps.questions import GO_BACK, Answer, Answers, Comparison, Question, Row
from companion.web.taps.table_forms import TableContext, TableForm

GONE = "What this was about is no longer in the game. Look at the score sheet."


class CorrectionForm(TableForm):
    """Corrects the hand whose number is in the address. A subclass defines `propose`."""

    def __init__(self, log: Log, sent: FormData | None = None, id: str = "", **defaults: Any):
        super().__init__(log, sent, id, (request.view_args or {}).get("number", 0), **defaults)

    def values(self) -> dict[str, Any]:
        return self.data | {"number": self.hand_number}

    @classmethod
    def decide(cls, context: TableContext, number: int, **values: Any) -> Action:
        return once_agreed(context.answers, cls.propose(old_hand(context.log, number), **values))

    @classmethod
    def propose(cls, *args: Any, **values: Any) -> Proposal:
        """The correction, from the OldHand and the form's values."""
        raise NotImplementedError


def old_hand(log: Log, number: int) -> OldHand:
    """The hand to correct. Raises a Refusal if the table no longer has it."""
    if not 0 < number <= len(log.table.hands):
        raise Impossible(GONE, code="no-hand")
    return OldHand(log.book, number)


def in_old_hand(log: Log, number: int) -> tuple[Player, ...]:
    """The players of the hand to correct, for a PlayerField."""
    return old_hand(log, number).hand.players


def enter_or_correct(context: TableContext, number: int, entry: Entry) -> Action:
    """Put a claim or a ruling in a hand. If that corrects the hand, the players must agree."""
    decided = enter_in_hand(context.log, number, entry)
    if isinstance(decided, Enter):
        return decided
    table, say = table_at_hand(context.log.table, number), reporter_of(context.log.book)
    doubts = [say.question(entry, table)] if entry.needs_agreement(table) else []
    return once_agreed(context.answers, decided, doubts)


def once_agreed(answers: Answers, proposal: Proposal, doubts: Sequence[str] = ()) -> Action:
    """A correction's action. Raises a Question until the players have agreed to its preview."""
    correction = _answered(answers, proposal).correction()
    action, before, after = correction.action, correction.before, correction.after
    say, totals = reporter_of(before), totals_compared(before.table, after.table)
    rows = [Row(p, name, [*map(say.score, both)]) for p, (name, *both) in enumerate(totals)]
    is_changed = any(then != now for _, then, now in totals)
    answers.confirm(
        "preview",
        [words.proposal_heading(action), *doubts, *words.consequences(correction)],
        "Drop and save" if correction.dropped else "Save correction",
        words.describe_correction(action, before, after),
        Comparison(("Before", "After"), rows) if is_changed else None,
    )
    return action


def at_once_if_plain(answers: Answers, proposal: Proposal) -> Action:
    """The action of a correction that an answer has chosen. If it does more, it is previewed."""
    is_little = proposal.scope is Scope.REMOVED or len(proposal.outline().taken_out) <= 1
    if proposal.is_plain and is_little:
        return _answered(answers, proposal).correction().action
    return once_agreed(answers, proposal)


def _answered(answers: Answers, proposal: Proposal) -> Proposal:
    """The proposal with the players' answer to each thing that it leaves in doubt."""
    if proposal.keep_rulings is None and proposal.rulings_in_doubt:
        proposal = replace(proposal, keep_rulings=_keeps_rulings(answers, proposal))
    if proposal.ending:
        proposal = replace(proposal, keep_later=_keeps_later_hands(answers, proposal))
    if proposal.moves_next_deal:
        proposal = replace(proposal, next_deal=(*_next_deal(answers, proposal.correction()),))
    return proposal


def _next_deal(answers: Answers, correction: Correction) -> Iterator[Entry]:
    """Ask who deals and which way to pass, now that there is one hand more or less."""
    before, after = correction.before, correction.after
    hand, number = after.table.current_hand(), correction.action.hand
    change = "removed" if correction.action.scope is Scope.REMOVED else "put in"
    which = "the hand being played" if after.table.open_hand else "the next hand"

    def goes_by_count(name: str, text: str, counted: str, as_shown: str) -> bool:
        buttons = [
            Answer("count", counted, "If you kept count yourselves"),
            Answer("app", as_shown, "If you went by the app"),
            GO_BACK,
        ]
        note = f"With hand {number} {change}, the app's count of hands changes."
        return answers.ask(Question(name, text, buttons, [note])) == "count"

    if (dealer := dealer_by_count(before, after)) is not None:
        deal = (f"{after.names[player]} deals" for player in (dealer, hand.dealer))
        if goes_by_count("next-dealer", f"Who deals {which}?", *deal):
            yield Deals(dealer)
    if (now := pass_in_play(after)) and (was := pass_in_play(before)) and now != was:
        ways = (pass_words(way).capitalize() for way in (now, was))
        if not goes_by_count("next-pass", f"Which pass is it in {which}?", *ways):
            yield NextPass(was)


def hand_rows(number: int, books: Sequence[Book]) -> list[Row]:
    """What each player counted in one hand, and their total, as each of these books has it."""
    sides = [(reporter_of(book), book.table, OldHand(book, number).hand) for book in books]
    return [
        Row(
            player,
            books[-1].names[player],
            [say.counted(hand, player) for say, _, hand in sides],
            [f"total {say.score(table.totals[player])}" for say, table, _ in sides],
        )
        for player in sides[-1][2].players
    ]


def _keeps_rulings(answers: Answers, proposal: Proposal) -> bool:
    rulings = listed(map(reporter_of(proposal.revision.old).step, proposal.rulings_in_doubt))
    notes = [f"With this correction there is no longer a foul behind this: {rulings}."]
    buttons = [Answer("keep", "Keep it", f"{rulings}, all the same"), GO_BACK]
    try:
        _ = replace(proposal, keep_rulings=False).ending
        buttons.insert(0, Answer("take-back", "Take it back", f"{rulings}: no longer"))
    except Refusal as refusal:
        notes.append(f"It cannot be taken back. {refusal}")
    text = "The foul is gone. Does its penalty stay?"
    return answers.ask(Question("keep-rulings", text, buttons, notes)) == "keep"


def _keeps_later_hands(answers: Answers, proposal: Proposal) -> bool:
    ending = proposal.ending
    assert ending
    hands = words.hand_numbers(ending.later)
    keep = Answer("keep", f"Keep {hands}", f"The game goes to {limits_words(ending.needed or {})}")
    drop = Answer("end", f"Drop {hands}", "The game ends there. Undo brings everything back")
    buttons = [keep, drop, GO_BACK] if ending.needed else [drop, GO_BACK]
    notes = words.ending_lines(proposal.before, ending)
    text = f"The game would have ended. What about {hands}?"
    return answers.ask(Question("keep-later", text, buttons, notes)) == "keep"
