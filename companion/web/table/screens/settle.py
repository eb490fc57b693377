"""Settling up, and what lies behind each balance."""

from flask import Response, abort, redirect, request, url_for

from companion.reports.chat import chat_text
from companion.reports.history import describe
from companion.reports.money import MoneyWords
from companion.reports.statement import hand_accounts, payments_in
from companion.reports.wording import dated_title
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import by_spelling, spelling_key
from companion.scoring.entries.payments import Pays
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.decisions import enter, strike_out
from companion.scoring.money.settlement import Payment
from companion.web.core.access import group_of
from companion.web.core.app_state import htmx
from companion.web.core.invitations import shared_url
from companion.web.core.responses import go_to
from companion.web.core.screens import live
from companion.web.forms.base import TapForm, everyone
from companion.web.forms.fields import AmountField, PlayerField
from companion.web.games import screens_of
from companion.web.table.current import link, table_blueprint
from companion.web.table.render import draw
from companion.web.table.taps import take_tap

blueprint = table_blueprint("settle")


class PaymentForm(TapForm):
    """Records coins that have changed hands."""

    do, says = "pay", "A payment"

    payer = PlayerField("Who pays", everyone, "Pick who pays.")
    payee = PlayerField("Who is paid", everyone, "Pick who is paid.")
    coins = AmountField("Coins")

    @property
    def payment(self) -> Payment:
        """The payment that the validated form gives."""
        return Payment(self.payer.player, self.payee.player, self.coins.number)

    def decide(self) -> Action:
        if link().member:
            message = "This table is now in a group. Look at its Settle up, and record it there."
            raise Impossible(message, code="in-a-group")
        return enter(self.log, Pays(*self.payment))


class TakeBackForm(PaymentForm):
    """Takes back a payment that was recorded."""

    do = "unpay"

    def decide(self) -> Action:
        return strike_out(self.log, self.payment)


@blueprint.before_request
def require_debts() -> None:
    """These screens exist only in a game that offers them."""
    if not screens_of(link().log.game).offers("settle.settle"):
        abort(404)


@blueprint.get("/settle")
@live
def settle() -> str:
    """List the payments that clear every debt, and each player's balance."""
    if group := group_of(link()):
        if not htmx or htmx.boosted:
            abort(go_to(url_for("debts.settle", key=group.key)))
        return draw("settled_in_group", "Settle up")
    log = link().log
    form = PaymentForm(log, id="other-payment")
    plan, event = log.table.ledger.settlement(), log.last_event
    before, after = event.before.book.table, log.table
    is_payment = before.totals == after.totals and before.ledger.owed != after.ledger.owed
    just_paid = f"{'Recorded: ' * isinstance(event.action, Enter)}{describe(event)}"
    return draw(
        "settle",
        "Settle up",
        plan=plan,
        chat=chat_text(log.book),
        form=form,
        just_paid=is_payment and event.is_change and just_paid,
    )


@blueprint.post("/settle")
def pay() -> Response:
    """Record a payment, or take one back."""
    return take_tap([PaymentForm, TakeBackForm], settle)


@blueprint.get("/settle/<int:player>")
@live
def balance(player: int) -> str:
    """Show the hands and payments behind one balance, and how to settle it alone."""
    book = link().log.book
    # A correction can renumber the players, so a link that is sent to someone names them too.
    player = by_spelling(book.names).get(spelling_key(request.args.get("name", "")), player)
    if player >= len(book.names):
        abort(redirect(url_for("play.play"), 303))
    money, ledger = MoneyWords(book.names, book.header.coin), book.table.ledger
    url = shared_url(".balance", link().watch_key, player=player, name=book.names[player])
    due = ledger.settlement().due
    return draw(
        "balance",
        "Balance",
        url_for(".balance", player=player, name=book.names[player]),
        player=player,
        accounts=hand_accounts(book, player),
        payments=[payment for payment in payments_in(book) if player in payment[:2]],
        message=money.message(player, ledger.owed[player], due, dated_title(book), url),
        alone=ledger.settle_alone(player),
    )


@blueprint.post("/settle/<int:player>")
def pay_balance(player: int) -> Response:
    """Record a payment from a player's own page, or take one back."""
    return take_tap([PaymentForm, TakeBackForm], lambda: balance(player))
