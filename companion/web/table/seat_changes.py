"""The question whether a join or a leave came before the deal, which the app cannot see."""

from dataclasses import replace

from companion.reports.wording import changed_totals
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import listed
from companion.scoring.entries.common import Dealt
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.book import Book
from companion.scoring.log.corrections import Proposal
from companion.scoring.log.decisions import enter
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.reseating import change_players
from companion.web.taps.corrections import at_once_if_plain, once_agreed
from companion.web.taps.questions import GO_BACK, Answer, Question
from companion.web.taps.table_forms import TableContext

THIS, ALL, NEXT = "this", "all", "next"


def from_the_hand_meant(context: TableContext, action: Enter) -> Action:
    """The action that changes the seats from this hand or from the next, as the scorer says."""
    log, book = context.log, context.log.book.replay(action.lines)
    if not log.table.can_play:
        return action
    hand, (were, are) = log.table.current_hand(), ({*b.table.seating.seated} for b in (log, book))
    dealt = {*hand.players}
    # Either only this change came before the deal, or so did all the changes entered since then.
    line_ups = {THIS: dealt - (were - are) | (are - were), ALL: are, NEXT: dealt}
    proposals = {
        value: _try_players(book, hand.number, players) if log.table.open_hand else None
        for value, players in line_ups.items()
        if players != dealt and (value == THIS or players != line_ups[THIS])
    }
    offered = {v: line_ups[v] for v in proposals if proposals[v] or not log.table.open_hand}
    if not offered:
        return action
    question = _question(book, hand.number, were, offered | {NEXT: dealt})
    answer = context.answers.ask(question)
    if proposal := proposals.get(answer):
        proposal = replace(proposal, before=log.book)
        if changed_totals(log.table, proposal.outline().after.table):
            return once_agreed(context.answers, proposal)
        return at_once_if_plain(context.answers, proposal)
    if answer == NEXT and not log.table.open_hand:
        return enter(log, Dealt(), *(line.entry for line in action.lines))
    return action


def _question(
    book: Book, number: int, were: set[Player], line_ups: dict[str, set[Player]]
) -> Question:
    """The question, given the book after the change, and who `were` seated before it."""
    changed = were ^ {*book.table.seating.seated}
    text = f"Was hand {number} dealt before this change?"
    this, following = f"It counts from hand {number}", f"It counts from hand {number + 1}"
    if len(changed) == 1:
        who = book.names[min(changed)]
        text = f"Is {who} in hand {number}?"
        if changed <= were:
            this, following = f"{who} leaves before hand {number}", f"{who} finishes hand {number}"
        else:
            this, following = f"{who} plays hand {number}", f"{who} waits for hand {number + 1}"
    labels = {THIS: this, NEXT: following, ALL: f"Every change counts from hand {number}"}
    buttons = [Answer(v, labels[v], _dealt_to(book, number, line_ups[v])) for v in line_ups]
    return Question("seats", text, [*buttons, GO_BACK])


def _dealt_to(book: Book, number: int, players: set[Player]) -> str:
    if len(players) not in book.table.ruleset.seats:
        return f"Hand {number} waits until someone joins"
    names = listed(book.names[player] for player in book.table.seating.ring if player in players)
    return f"Hand {number} is dealt to {names}"


def _try_players(book: Book, number: int, players: set[Player]) -> Proposal | None:
    try:
        return change_players(OldHand(book, number), players, None).checked()
    except Refusal:
        return None
