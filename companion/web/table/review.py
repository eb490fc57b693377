"""The questions about new entries before they are stored, whichever form made the entries."""

from collections.abc import Iterator
from dataclasses import replace

from companion.english.words.splitting import words_in
from companion.reports.games import reporter_of
from companion.reports.groups import money_words
from companion.reports.history import describe
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Player
from companion.scoring.entries.payments import Pays
from companion.scoring.entries.seats import SEAT_ENTRIES, Joins
from companion.scoring.groups.debts import debts_of
from companion.scoring.groups.group import Group
from companion.scoring.groups.roster import Person
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.decisions import doubtful_entries, enter, refund_voids
from companion.scoring.money.settlement import Payment
from companion.web.games import screens_of
from companion.web.table.seat_changes import from_the_hand_meant
from companion.web.taps.questions import GO_BACK, Answer, Question
from companion.web.taps.table_forms import TableContext


def review(context: TableContext, action: Enter) -> Action:
    """The action to store. Raises a Question while the entries leave something open."""
    log = context.log
    if doubts := list(_doubts(context, action)):
        cautions = (reporter_of(log.book).caution(line.entry) for line in action.lines)
        outcome = describe(log.apply(action).last_event)
        context.answers.confirm("doubts", [*doubts, *filter(None, cautions)], "Save it", outcome)
    action = _with_the_person_meant(context, action)
    entries = [line.entry for line in action.lines if not isinstance(line.entry, Pays)]
    if entries and all(isinstance(entry, SEAT_ENTRIES) for entry in entries):
        return from_the_hand_meant(context, action)
    return screens_of(log.game).review(context, refund_voids(log, action))


def people_at(context: TableContext) -> tuple[Group, dict[Player, Person]] | None:
    """The table's group, if it has one, and the person in the group that each player is."""
    group = context.load_group()
    people = group and context.number_in_group and group.people_at(context.number_in_group)
    return (group, people) if group and people else None


def _doubts(context: TableContext, action: Enter) -> Iterator[str]:
    """The questions about unusual entries. In a group, a payment counts against all debts."""
    following = context.log.next_round
    begins_hand = any(line.dealer is not None for line in action.lines)
    if following and begins_hand and not context.log.table.hands:
        yield f"Round {following.number} has other tables now. Was this hand played at this one?"
    payments = [line.entry for line in action.lines if isinstance(line.entry, Pays)]
    judged = []
    if payments and (seated := people_at(context)):
        group, people = seated
        judged = [pays for pays in payments if {pays.payer, pays.payee} <= people.keys()]
        for pays in judged:
            payment = Payment(people[pays.payer], people[pays.payee], pays.coins)
            names = (context.log.table.names[player] for player in (pays.payer, pays.payee))
            if any(group.roster.find(name) not in (None, *payment[:2]) for name in names):
                paid = money_words(group).payment(payment, pays.is_forgiven)
                yield f"In the group, this is “{paid}”. Is that right?"
            if payment.coins > (most := debts_of(group).expected(payment.payer, payment.payee)):
                asked = money_words(group).overpaid_question(payment, pays.is_forgiven, most)
                yield f"In the whole group, {asked}"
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
    for player, person in people.items():
        if person == group.roster.find(name):
            raise Impossible(
                f"{name} is at this game already, as {context.log.table.names[player]}. Change that"
                " name here, or give the newcomer another.",
                code="already-seated",
            )
    absent = (known for person, known in enumerate(group.names) if person not in people.values())
    known = next((known for known in absent if _plain(known) == _plain(name)), "")
    if not known or group.roster.find(name) is not None:
        return action
    buttons = [
        Answer("known", f"{known} joins", "The same person"),
        Answer("new", f"{name} joins", "Someone new"),
        GO_BACK,
    ]
    who = context.answers.ask(Question("who", f"Is this the {known} of {group.name}?", buttons))
    return enter(context.log, replace(joins, name=known)) if who == "known" else action


def _plain(name: str) -> list[str]:
    return [word.plain for word in words_in(name)]
