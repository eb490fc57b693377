"""The questions about new entries before they are stored, whichever form made the entries."""

from collections.abc import Iterator
from dataclasses import replace

from companion.english.words.splitting import words_in
from companion.reports.games import reporter_of
from companion.reports.groups import money_words
from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import listed
from companion.scoring.entries.payments import Pays
from companion.scoring.entries.seats import SEAT_ENTRIES, Joins
from companion.scoring.groups.debts import Debts
from companion.scoring.groups.group import Group
from companion.scoring.groups.roster import Person
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.book import Book
from companion.scoring.log.corrections import Proposal
from companion.scoring.log.decisions import doubtful_entries, enter, refund_voids
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.reseating import change_players
from companion.scoring.money.settlement import Payment
from companion.scoring.table.hand import Hand
from companion.web.games import screens_of
from companion.web.taps.corrections import once_agreed
from companion.web.taps.questions import AnswerButton, Answers, choose, require_yes
from companion.web.taps.table_forms import TableContext

_FROM_HAND = "from-hand-"


def review(context: TableContext, action: Enter) -> Action:
    """The action to store. Raises a Question while the entries leave something open."""
    log = context.log
    if questions := list(_doubts(context, action)):
        cautions = (reporter_of(log.book).caution(line.entry) for line in action.lines)
        require_yes(context.answers, questions=[*questions, *filter(None, cautions)])
    action = _with_the_person_meant(context, action)
    if proposal := _seats_for_the_open_hand(context, action):
        return once_agreed(context.answers, proposal)
    return screens_of(log.game).review(context, refund_voids(log, action))


def people_at(context: TableContext) -> tuple[Group, dict[Player, Person]] | None:
    """The table's group, if it has one, and the person in the group that each player is."""
    group = context.load_group()
    member = group and context.number_in_group and group.member(context.number_in_group)
    return (group, {row.player: p for p, row in member.rows}) if group and member else None


def _doubts(context: TableContext, action: Enter) -> Iterator[str]:
    """The questions about unusual entries. In a group, a payment counts against all debts."""
    payments = [line.entry for line in action.lines if isinstance(line.entry, Pays)]
    judged = []
    if payments and (seated := people_at(context)):
        group, people = seated
        judged = [pays for pays in payments if {pays.payer, pays.payee} <= people.keys()]
        for pays in judged:
            payment = Payment(people[pays.payer], people[pays.payee], pays.coins)
            if payment.coins > (owes := Debts(group).owes(payment.payer)):
                yield f"In the whole group, {money_words(group).overpaid_question(payment, owes)}"
    log, say = context.log, reporter_of(context.log.book)
    yield from (
        say.question(e, table) for e, table in doubtful_entries(log, action) if e not in judged
    )


def _with_the_person_meant(context: TableContext, action: Enter) -> Enter:
    """Ask who is joining, if the name differs only in accents from someone's in the group."""
    joins = action.lines[0].entry if len(action.lines) == 1 else None
    if not isinstance(joins, Joins) or not (seated := people_at(context)):
        return action
    (group, people), name = seated, joins.name
    absent = (known for person, known in enumerate(group.names) if person not in people.values())
    known = next((known for known in absent if _plain(known) == _plain(name)), "")
    if not known or group.roster.find(name, group.version) is not None:
        return action
    buttons = [
        AnswerButton("known", known, "The same person"),
        AnswerButton("new", name, "Someone new"),
    ]
    who = choose(context.answers, "who", "Who joins?", [f"{group.name} has {known}."], buttons)
    return enter(context.log, replace(joins, name=known)) if who == "known" else action


def _plain(name: str) -> list[str]:
    return [word.plain for word in words_in(name)]


def _seats_for_the_open_hand(context: TableContext, action: Enter) -> Proposal | None:
    """Ask if a join or a leave came before the deal. If so, return the hand's correction."""
    log, answers = context.log, context.answers
    entries, hand = [line.entry for line in action.lines], log.table.open_hand
    _require_hand_still_open(answers, hand)
    if not (hand and entries and all(isinstance(entry, SEAT_ENTRIES) for entry in entries)):
        return None
    book, number = log.book.replay(action.lines), hand.number
    were, are = ({*table.seating.seated} for table in (log.table, book.table))
    # Either only this change came before the deal, or so did all the changes entered since then.
    choices = {"this": {*hand.players} - (were - are) | (are - were), "all": are}
    buttons = [AnswerButton("next", f"From hand {number + 1}", f"Hand {number} keeps its players")]
    proposals = {}
    for value, players in choices.items():
        is_new = players != {*hand.players} and (value == "this" or players != choices["this"])
        if is_new and (proposal := _try_players(book, number, players)):
            proposals[value] = replace(proposal, before=log.book)
            names = listed(book.names[p] for p in book.table.seating.ring if p in players)
            buttons.append(AnswerButton(value, f"From hand {number}", f"It is played by {names}"))
    if not proposals:
        return None
    what = "; ".join(map(reporter_of(book).step, book.steps_from(len(log.book.steps))))
    lines = [f"{what}. But hand {number} has begun."]
    return proposals.get(
        choose(answers, f"{_FROM_HAND}{number}", "From which hand?", lines, buttons)
    )


def _require_hand_still_open(answers: Answers, hand: Hand | None) -> None:
    for name, (answer, *_) in answers.items():
        number = name.removeprefix(_FROM_HAND)
        if number != name and answer != "next" and not (hand and str(hand.number) == number):
            raise Impossible(
                f"Hand {number} has ended since. Open it under Scores, and change who played it.",
                code="wrong-hand",
            )


def _try_players(book: Book, number: int, players: set[Player]) -> Proposal | None:
    try:
        proposal = change_players(OldHand(book, number), players, None)
        _ = proposal.ending  # This raises a Refusal if the proposal is impossible.
    except Refusal:
        return None
    return proposal
