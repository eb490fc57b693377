"""Correcting a hand: the base classes of its forms, and the questions that come before saving."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import request

from companion.reports import corrections as words
from companion.reports.games import reporter_of
from companion.scoring.basics.cards import BY_CODE, Card
from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import listed
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.corrections import Proposal
from companion.scoring.log.decisions import enter_in_hand, table_at_hand
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.fold import Log
from companion.scoring.table.entry import Entry
from companion.web.forms.base import FormData
from companion.web.taps.questions import AnswerButton, Answers, choose, require_yes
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
    action = correction.action
    # If other phones have since changed how much is replaced, the players get a new preview.
    terms = f"{action.hand} {action.stop - action.start} {len(action.lines)}"
    require_yes(answers, "taps/correction.html", terms, correction=correction, doubts=doubts)
    return action


def _keeps_rulings(answers: Answers, proposal: Proposal) -> bool:
    rulings = listed(map(reporter_of(proposal.revision.old).step, proposal.rulings_in_doubt))
    try:
        _ = replace(proposal, keep_rulings=False).ending
        take_back = AnswerButton("no", "Take it back", f"{rulings}: no longer")
    except Refusal as refusal:
        take_back = AnswerButton("no", "Take it back", str(refusal).rstrip("."), possible=False)
    lines = [f"With this correction there is no longer a foul behind this: {rulings}."]
    buttons = [take_back, AnswerButton("yes", "Keep it", f"{rulings}, all the same")]
    return choose(answers, "keep-rulings", "The foul is gone", lines, buttons) == "yes"


def _keeps_later_hands(answers: Answers, proposal: Proposal) -> bool:
    ending = proposal.ending
    assert ending
    hands = words.hand_numbers(ending.later)
    how = f"The game goes to {ending.target}" if ending.target else "No target is high enough"
    buttons = [
        AnswerButton("yes", f"Keep {hands}", how, possible=bool(ending.target)),
        AnswerButton("no", f"Drop {hands}", "The game ends there. Undo brings everything back"),
    ]
    lines = words.ending_lines(proposal.before, ending)
    return choose(answers, "keep-later", "The game would have ended", lines, buttons) == "yes"
