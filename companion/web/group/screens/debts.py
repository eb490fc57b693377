"""Settling the debts of all a group's tables, and the page that explains a balance."""

from collections.abc import Iterator
from datetime import datetime

from flask import Response, url_for

from companion.reports.groups import (
    PaymentMade,
    chat_text,
    describe,
    money_words,
    paid_csv,
    title_of_member,
)
from companion.reports.statement import payments_in
from companion.scoring.basics.errors import Impossible
from companion.scoring.groups.actions import GroupAction, Pay, SettleFor, TakeBack
from companion.scoring.groups.debts import Debts
from companion.scoring.groups.seasons import nights
from companion.scoring.money.settlement import Payment
from companion.web.core.app_state import host, services
from companion.web.core.responses import attachment
from companion.web.core.screens import GET_AND_POST, live
from companion.web.forms.fields import AmountField, TextField
from companion.web.group.current import (
    current_group,
    draw,
    group,
    group_blueprint,
    person_asked_for,
)
from companion.web.group.taps import GroupContext, GroupForm, PersonField, TakeBackForm, takes_taps

blueprint = group_blueprint("debts")


class GroupPaymentForm(GroupForm):
    """Records coins that have changed hands."""

    do, says = "pay", "A payment"

    payer = PersonField("Who pays")
    payee = PersonField("Who is paid")
    coins = AmountField("Coins")

    @staticmethod
    def decide(context: GroupContext, payer: str, payee: str, coins: int) -> GroupAction:
        return Debts(context.group).pay(
            Payment(context.person(payer), context.person(payee), coins)
        )

    @staticmethod
    def questions(context: GroupContext, payer: str, payee: str, coins: int) -> list[str]:
        payment = Payment(context.person(payer), context.person(payee), coins)
        owes = Debts(context.group).owes(payment.payer)
        return [money_words(context.group).overpaid_question(payment, owes)] if coins > owes else []


class SettleForForm(GroupForm):
    """Says who pays and collects for someone, as a parent may for a child."""

    do, says = "settle-for", "Who settles"

    who = TextField()
    by = PersonField("Who pays and collects for them?", "Nobody else")

    @staticmethod
    def decide(context: GroupContext, who: str, by: str) -> GroupAction:
        names, person = context.group.names, context.person(who)
        if by and context.person(by) == person:
            raise Impossible("Pick someone else, or “Nobody else”.", code="same-player")
        return SettleFor(names[person], names[context.person(by)] if by else None)


@blueprint.route("/settle", methods=GET_AND_POST)
@takes_taps(GroupPaymentForm, TakeBackForm)
@live
def settle() -> str:
    """List the payments that clear every debt of every table, and each balance."""
    current, last = group(), group().events[-1]
    is_news = last.version == current.version and isinstance(last.action, Pay | TakeBack)
    return draw(
        "settle",
        "Settle up",
        debts=Debts(current),
        form=GroupPaymentForm(current, id="other-payment"),
        just_paid=is_news and f"{'Done: ' * isinstance(last.action, Pay)}{describe(current, last)}",
        chat=chat_text(current, next(nights(current.tables), None)),
    )


@blueprint.route("/balance", methods=GET_AND_POST)
@takes_taps(GroupPaymentForm, TakeBackForm, SettleForForm)
@live
def balance() -> str:
    """Show the nights and payments behind a balance, and how that person can settle early."""
    current, person = group(), person_asked_for()
    name, debts, by = current.names[person], Debts(current), current.settled_by.get(person)
    owed = (debts.ledger.owed if by is None else debts.owed)[person]
    url = host().shared_url(".balance", current_group().watch_key, name=name)
    return draw(
        "balance",
        name,
        url_for(".balance", name=name),
        person=person,
        owed=owed,
        by=by,
        debts=debts,
        is_revalued=any(
            current.coin_at(paid.version) != current.coin for paid, _ in debts.payments_of(person)
        ),
        alone=debts.ledger.settle_alone(person),
        nights=list(nights([m for m in current.tables if person in m.people and m.has_debts])),
        message=money_words(current).message(person, owed, debts.settlement.due, current.name, url),
        form=SettleForForm(current, by=None if by is None else current.names[by]),
    )


@blueprint.get("/payments.csv")
def download() -> Response:
    """Send the payments that were made, in the group and at its tables."""
    return attachment(paid_csv(group(), _payments()), group().name, "payments.csv")


def _payments() -> Iterator[PaymentMade]:
    for member in (member for member in group().tables if member.scorecard.has_payments):
        book = services().tables.open(current_group().table_key(member.number)).log.book
        people = {row.player: person for person, row in member.rows}
        coin = member.scorecard.coin or group().coin_at(member.number)
        for payer, payee, coins in payments_in(book):
            payment = Payment(people[payer], people[payee], coins)
            yield PaymentMade(member.day, title_of_member(member), payment, coin)
    for paid in group().payments:
        day = datetime.fromtimestamp(paid.at).astimezone().date()
        made = PaymentMade(day, group().name, paid.payment, group().coin_at(paid.version))
        yield made
        for move in paid.on_behalf:
            yield made._replace(where="Settled on someone's behalf", payment=move)
