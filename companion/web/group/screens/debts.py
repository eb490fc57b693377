"""Settling the debts of all a group's tables, and the page that explains a balance."""

from typing import Any

from flask import Response, url_for
from wtforms import BooleanField, SelectMultipleField

from companion.reports.group_history import describe
from companion.reports.groups import balance_of, money_words, paid_csv
from companion.reports.nights import chat_text
from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import Impossible
from companion.scoring.groups.actions import (
    GroupAction,
    PaidAtTable,
    Pay,
    SettleFor,
    TakeBack,
    TakeBackAtTable,
)
from companion.scoring.groups.debts import Debts, debts_of
from companion.scoring.groups.nights import nights
from companion.scoring.money.settlement import Payment
from companion.web.core.app_state import host
from companion.web.core.responses import attachment
from companion.web.core.screens import GET_AND_POST, live
from companion.web.forms.fields import AmountField, DayField, HiddenNumber, TodayField
from companion.web.group.current import (
    current_group,
    draw,
    group,
    group_blueprint,
    is_tonight,
    person_asked_for,
)
from companion.web.group.taps import GroupContext, GroupForm, PersonField, TakeBackForm, takes_taps
from companion.web.taps.payments import Counted, ShownLine, coins_meant, shown_lines

LATEST_SHOWN = 3

blueprint = group_blueprint("debts")


class GroupPaymentForm(GroupForm):
    """Records coins that have changed hands, or a debt that is forgiven."""

    do, says = "pay", "A payment"

    payer = PersonField("Who pays")
    payee = PersonField("Who is paid")
    coins = HiddenNumber(optional=True)
    """What is left of a line that is ticked. Otherwise the amount is typed."""
    amount = AmountField("How much?")
    forgiven = BooleanField()
    day = DayField()
    today = TodayField()

    def values(self) -> dict[str, Any]:
        if (day := self.day.day or self.today.day) > self.today.day:
            raise Impossible(
                "That date is still to come. Give the day it was paid.", code="bad-date"
            )
        return {name: value for name, value in self.data.items() if name != "today"} | {"day": day}

    @staticmethod
    def decide(context: GroupContext, day: Day, forgiven: bool, **sent: Any) -> GroupAction:
        return debts_of(context.group).pay(_payment(context, **sent), day, forgiven)

    @staticmethod
    def questions(context: GroupContext, day: Day, forgiven: bool, **sent: Any) -> list[str]:
        payment = _payment(context, **sent)
        most = debts_of(context.group).expected(payment.payer, payment.payee)
        asked = money_words(context.group).overpaid_question(payment, forgiven, most)
        return [asked] if payment.coins > most else []


def _payment(context: GroupContext, payer: str, payee: str, coins: int, amount: str) -> Payment:
    people = context.person(payer), context.person(payee)
    return Payment(*people, coins or coins_meant(context.answers, amount, context.group.coin))


class SettleForForm(GroupForm):
    """Says who pays and collects for some people, as a parent may. With nobody, that ends."""

    do, says = "settle-for", "Who settles"

    by = PersonField("Who pays and collects?")
    who = SelectMultipleField(validate_choice=False)

    @staticmethod
    def decide(context: GroupContext, who: list[str] | None, by: str) -> GroupAction:
        ids, head = context.group.roster.ids, context.person(by) if by else None
        people = [person for person in map(context.person, who or ()) if person != head]
        if not people:
            raise Impossible("Tick the people whom they settle for.", code="same-player")
        if head is None and not context.group.settled_by.keys() & people:
            raise Impossible("Pick who pays and collects for them.", code="no-change")
        return SettleFor(tuple(ids[p] for p in people), None if head is None else ids[head])


@blueprint.route("/settle", methods=GET_AND_POST)
@takes_taps(GroupPaymentForm, TakeBackForm, SettleForForm)
@live
def settle() -> str:
    """List the payments that clear every debt of every table, and each balance."""
    current, last, debts = group(), group().events[-1], debts_of(group())
    is_paid = isinstance(last.action, Pay | PaidAtTable)
    is_news = is_paid or isinstance(last.action, TakeBack | TakeBackAtTable)
    just_paid = f"{'Done: ' * is_paid}{describe(current, last)}"
    night = next(nights(current.tables), None)
    return draw(
        "settle",
        "Settle up",
        debts=debts,
        lines=_lines(debts),
        latest=sorted(debts.payments, key=lambda paid: -paid.version)[:LATEST_SHOWN],
        take_back=TakeBackForm.fields_for,
        form=GroupPaymentForm(current, id="other-payment"),
        family_form=SettleForForm(current),
        just_paid=is_news and last.version == current.version and just_paid,
        chat=chat_text(current, night, bool(night and is_tonight(night))),
    )


@blueprint.route("/balance", methods=GET_AND_POST)
@takes_taps(GroupPaymentForm, TakeBackForm, SettleForForm)
@live
def balance() -> str:
    """Show the nights and payments behind a balance, and that person's lines of the settlement."""
    current, person = group(), person_asked_for()
    name, debts = current.names[person], debts_of(current)
    url = host().shared_url(".balance", current_group().watch_key, name=name)
    said = f"{current.name}: {name} {balance_of(debts, person)}."
    return draw(
        "balance",
        name,
        url_for(".balance", name=name),
        person=person,
        debts=debts,
        lines=[shown for shown in _lines(debts) if person in shown.line[:2]],
        take_back=TakeBackForm.fields_for,
        nights=list(nights([m for m in current.tables if person in m.people and m.has_debts])),
        message=money_words(current).message(person, said, debts.settlement.due, url),
    )


@blueprint.get("/payments.csv")
def download() -> Response:
    """Send the payments that were made, in the group and at its tables."""
    return attachment(paid_csv(group()), group().name, "payments.csv")


def _lines(debts: Debts) -> list[ShownLine]:
    made = [
        Counted(
            debts.between_families(p.payment), p.is_forgiven, p.coin, TakeBackForm.fields_for(p)
        )
        for p in sorted(debts.payments, key=lambda paid: paid.version)
    ]
    return shown_lines(debts.settlement, made)
