"""Settling a group's one debt, and what lies behind each balance."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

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
from companion.web.core.app_state import app_state
from companion.web.core.invitations import shared_url
from companion.web.core.responses import attachment
from companion.web.forms.fields import AmountField
from companion.web.group.current import draw, group, group_blueprint, link, live, person_asked_for
from companion.web.group.taps import GroupForm, TakeBackForm, take_tap
from companion.web.taps.questions import require_yes

blueprint = group_blueprint("debts")


class PaymentForm(GroupForm):
    """Records coins that have changed hands."""

    do, says = "pay", "A payment"

    coins = AmountField("Coins")

    def more_fields(self) -> dict[str, Any]:
        return {"payer": self.person_field("Who pays"), "payee": self.person_field("Who is paid")}

    def decide(self) -> GroupAction:
        debts = Debts(self.group)
        payment = Payment(self.person("payer"), self.person("payee"), self.coins.number)
        action, owes = debts.pay(payment), debts.owes(payment.payer)
        if payment.coins > owes:
            question = money_words(self.group).overpaid_question(payment, owes)
            require_yes("taps/question.html", questions=[question], action=action)
        return action


class SettleForForm(GroupForm):
    """Says who settles for someone."""

    do, says = "settle-for", "Who settles"

    def more_fields(self) -> dict[str, Any]:
        return {"by": self.person_field("Paid for, and collected for, by", "Nobody else")}

    def decide(self) -> GroupAction:
        names, person = self.group.names, self.person("who")
        by = self.person("by") if self.sent.get("by") else None
        if by == person:
            raise Impossible("Pick someone else, or “Nobody else”.", code="same-player")
        return SettleFor(names[person], None if by is None else names[by])


@blueprint.get("/settle")
@live
def settle() -> str:
    """List the payments that clear every debt of every table, and each balance."""
    current, last = group(), group().events[-1]
    is_news = last.version == current.version and isinstance(last.action, Pay | TakeBack)
    return draw(
        "settle",
        "Settle up",
        debts=Debts(current),
        form=PaymentForm(current, id="other-payment"),
        just_paid=is_news
        and f"{'Recorded: ' * isinstance(last.action, Pay)}{describe(current, last)}",
        chat=chat_text(current, next(nights(current.tables), None)),
    )


@blueprint.post("/settle")
def pay() -> Response:
    """Record a payment, or take one back."""
    return take_tap([PaymentForm, TakeBackForm], settle)


@blueprint.get("/balance")
@live
def balance() -> str:
    """Show the nights and payments behind one balance, and how to settle it alone."""
    current, person = group(), person_asked_for()
    name, debts, by = current.names[person], Debts(current), current.settled_by.get(person)
    owed = (debts.ledger.owed if by is None else debts.owed)[person]
    url = shared_url(".balance", link().watch_key, name=name)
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


@blueprint.post("/balance")
def pay_balance() -> Response:
    """Record a payment from someone's own page, take one back, or say who settles for them."""
    return take_tap([PaymentForm, TakeBackForm, SettleForForm], balance)


@blueprint.get("/payments.csv")
def download() -> Response:
    """Send the payments that were made, in the group and at its tables."""
    return attachment(paid_csv(group(), _payments()), group().name, "payments.csv")


def _payments() -> Iterator[PaymentMade]:
    for member in (member for member in group().tables if member.scorecard.has_payments):
        book = app_state().service.open(link().table_key(member.number)).log.book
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
