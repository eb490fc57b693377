"""Settling up at a table, and the page that explains a player's balance."""

from flask import abort, redirect, request, url_for
from wtforms import BooleanField

from companion.reports import groups as group_words
from companion.reports.games import reporter_of
from companion.reports.history import describe
from companion.reports.money import MoneyWords
from companion.reports.statement import hand_accounts
from companion.reports.wording import dated_title
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Player, by_spelling, spelling_key
from companion.scoring.entries.payments import payment_entry
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.decisions import enter, strike_out
from companion.scoring.log.origins import Origins
from companion.scoring.money.ledger import PaymentMade, Settlement
from companion.scoring.money.settlement import Payment
from companion.web.core.access import group_of
from companion.web.core.app_state import host, htmx
from companion.web.core.responses import go_to
from companion.web.core.screens import GET_AND_POST, live
from companion.web.forms.fields import AmountField, HiddenNumber, PlayerField
from companion.web.games import screens_of
from companion.web.table.current import current_table, draw, group_debts, table_blueprint
from companion.web.table.taps import takes_taps
from companion.web.taps.payments import Counted, Fields, ShownLine, shown_lines
from companion.web.taps.table_forms import TableContext, TableForm, everyone

blueprint = table_blueprint("settle")


class PaymentForm(TableForm):
    """Records coins that have changed hands, or a debt that is forgiven."""

    do, says = "pay", "A payment"

    payer = PlayerField("Who pays", everyone, "Pick who pays.")
    payee = PlayerField("Who is paid", everyone, "Pick who is paid.")
    coins = HiddenNumber(optional=True)
    """What is left of a line that is ticked. Otherwise the amount is typed."""
    amount = AmountField("How much?")
    forgiven = BooleanField()

    @staticmethod
    def decide(
        context: TableContext, payer: Player, payee: Player, coins: int, amount: str, forgiven: bool
    ) -> Action:
        if context.number_in_group:
            message = "This game is now in a group. Enter the payment in the group's Settle up."
            raise Impossible(message, code="in-a-group")
        payment = Payment(payer, payee, coins or context.coins(amount))
        return enter(context.log, payment_entry(payment, forgiven))


class UnpayForm(PaymentForm):
    """Takes back a payment that was recorded."""

    do = "unpay"

    @staticmethod
    def decide(
        context: TableContext, payer: Player, payee: Player, coins: int, amount: str, forgiven: bool
    ) -> Action:
        return strike_out(context.log, payment_entry(Payment(payer, payee, coins), forgiven))


@blueprint.before_request
def require_debts() -> None:
    """Answer 404 in a game that has no debts to settle."""
    if not screens_of(current_table().log.game).offers("settle.settle"):
        abort(404)


@blueprint.route("/settle", methods=GET_AND_POST)
@takes_taps(PaymentForm, UnpayForm)
@live
def settle() -> str:
    """List the payments that clear every debt, and each player's balance."""
    if group := group_of(current_table()):
        if not htmx or htmx.boosted:
            abort(go_to(url_for("debts.settle", key=group.key)))
        return draw("settled_in_group", "Settle up")
    log = current_table().log
    form = PaymentForm(log, id="other-payment")
    plan, event = log.table.ledger.settlement, log.last_event
    before, after = event.before.book.table, log.table
    is_payment = before.totals == after.totals and before.ledger.owed != after.ledger.owed
    just_paid = f"{'Done: ' * isinstance(event.action, Enter)}{describe(event)}"
    return draw(
        "settle",
        "Settle up",
        plan=plan,
        lines=_lines(plan, Origins(log).payments),
        chat=reporter_of(log.book).chat_text(),
        form=form,
        just_paid=is_payment and event.is_change and just_paid,
    )


@blueprint.route("/settle/<int:player>", methods=GET_AND_POST)
@takes_taps(PaymentForm, UnpayForm)
@live
def balance(player: int) -> str:
    """Show the hands and payments behind a balance, and that player's lines of the settlement."""
    book = current_table().log.book
    # A correction can renumber the players, so a shared link also has the player's name.
    player = by_spelling(book.names).get(spelling_key(request.args.get("name", "")), player)
    if player >= len(book.names):
        abort(redirect(url_for("play.play"), 303))
    url = url_for(".balance", player=player, name=book.names[player])
    about = {"player": player, "accounts": hand_accounts(book, player)}
    if debts := group_debts():
        people = debts.group.people_at(current_table().head.number)
        person = people[player] if player in people else abort(redirect(url_for("play.play"), 303))
        return draw(
            "balance_in_group",
            "Balance",
            url,
            debts=debts,
            person=person,
            words=group_words,
            **about,
        )
    log, money = current_table().log, MoneyWords(book.names, book.header.coin)
    ledger, name, made = log.table.ledger, book.names[player], Origins(log).payments
    link = host().shared_url(".balance", current_table().watch_key, player=player, name=name)
    said = f"{name} {money.balance(ledger.owed[player])} from {dated_title(book)}."
    return draw(
        "balance",
        "Balance",
        url,
        lines=[shown for shown in _lines(ledger.settlement, made) if player in shown.line[:2]],
        payments=[(p, _take_back(p)) for p in made if player in p.payment[:2]],
        message=money.message(player, said, ledger.settlement.due, link),
        **about,
    )


def _lines(plan: Settlement, made: list[PaymentMade]) -> list[ShownLine]:
    counted = [Counted(p.payment, p.is_forgiven, p.coin, _take_back(p)) for p in made]
    return shown_lines(plan, counted)


def _take_back(paid: PaymentMade) -> Fields:
    return {
        "do": "unpay",
        **paid.payment._asdict(),
        **({"forgiven": "yes"} if paid.is_forgiven else {}),
    }
