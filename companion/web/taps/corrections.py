"""Correcting a hand: the base classes of its forms, and the questions that come before saving."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import request

from companion.reports import corrections as words
from companion.reports.games import reporter_of
from companion.reports.wording import totals_compared
from companion.scoring.basics.cards import BY_CODE, Card
from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import listed
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.book import Book
from companion.scoring.log.corrections import Proposal
from companion.scoring.log.decisions import enter_in_hand, table_at_hand
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.fold import Log
from companion.scoring.table.entry import Entry
from companion.web.forms.base import FormData
from companion.web.taps.questions import GO_BACK, Answer, Answers, Comparison, Question, Row
from companion.web.taps.table_forms import TableContext, TableForm

_GONE = "What this was about is no longer in the game. Look at the score sheet."


class CorrectionForm(TableForm):
    """Corrects the hand whose number is in the address. A subclass defines `propose`."""

    def __init__(self, log: Log, sent: FormData | None = None, id: str = "", **defaults: Any):
        super().__init__(log, sent, id, (request.view_args or {}).get("number", 0), **defaults)

    def values(self) -> dict[str, Any]:
        return self.data | {"number": self.hand_number}

    @classmethod
    def decide(cls, context: TableContext, number: int, **values: Any) -> Action:
        return once_agreed(context.answers, cls.propose(old_hand(context.log, number), **values))

    @staticmethod
    def propose(*args: Any, **values: Any) -> Proposal:
        """The correction, from the OldHand and the form's values."""
        raise NotImplementedError


class CardCorrectionForm(CorrectionForm):
    """Corrects the recorded card that the address names. `propose` gets that card as `played`."""

    def values(self) -> dict[str, Any]:
        played: Card | None = BY_CODE.get((request.view_args or {}).get("code", ""))
        return super().values() | {"played": played}

    @classmethod
    def decide(cls, context: TableContext, number: int, **values: Any) -> Action:
        if values["played"] not in old_hand(context.log, number).single_cards:
            raise Impossible(_GONE, code="no-hand")
        return super().decide(context, number, **values)


def old_hand(log: Log, number: int) -> OldHand:
    """The hand to correct. Raises a Refusal if the table no longer has it."""
    if not 0 < number <= len(log.table.hands):
        raise Impossible(_GONE, code="no-hand")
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
    if proposal.rulings_in_doubt:
        proposal = replace(proposal, keep_rulings=_keeps_rulings(answers, proposal))
    if proposal.ending:
        proposal = replace(proposal, keep_later=_keeps_later_hands(answers, proposal))
    correction = proposal.correction()
    action, before, after = correction.action, correction.before, correction.after
    say, totals = reporter_of(before), totals_compared(before.table, after.table)
    rows = [Row(p, name, [*map(say.score, both)]) for p, (name, *both) in enumerate(totals)]
    changes = () if correction.dropped else words.difference(action, before, after)
    answers.confirm(
        "preview",
        [words.proposal_heading(action), *doubts, *words.consequences(correction)],
        "Drop and save" if correction.dropped else "Save correction",
        words.describe_correction(action, before, after),
        Comparison(("Before", "After"), rows, changes),
    )
    return action


def at_once_if_plain(answers: Answers, proposal: Proposal) -> Action:
    """The action of a correction that an answer has chosen. If it does more, it is previewed."""
    if proposal.rulings_in_doubt or proposal.ending:
        return once_agreed(answers, proposal)
    correction = proposal.correction()
    action, before, after = correction.action, correction.before, correction.after
    removed, added = words.difference(action, before, after)
    does_more = correction.struck or correction.raised_to or len(removed) > len(added) + 1
    if does_more or words.side_effects(action, before, after):
        return once_agreed(answers, proposal)
    return action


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
    keep = Answer("keep", f"Keep {hands}", f"The game goes to {ending.target}")
    drop = Answer("end", f"Drop {hands}", "The game ends there. Undo brings everything back")
    buttons = [keep, drop, GO_BACK] if ending.target else [drop, GO_BACK]
    notes = words.ending_lines(proposal.before, ending)
    text = f"The game would have ended. What about {hands}?"
    return answers.ask(Question("keep-later", text, buttons, notes)) == "keep"
