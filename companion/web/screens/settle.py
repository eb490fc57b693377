"""Settling up, and what lies behind each balance."""

from flask import Blueprint, request

from companion.reports.statement import hand_lines, payments_of
from companion.scoring.actions import Action
from companion.scoring.decisions import recording, striking_out
from companion.scoring.log import Log
from companion.scoring.pay_entry import Pays
from companion.scoring.settlement import Payment
from companion.tables import OpenTable
from companion.web.forms import amount_field, player_field, read
from companion.web.screen import Context, Gone, Screen

blueprint = Blueprint("settle", __name__)


def _payment(log: Log) -> Payment:
    everyone = range(len(log.table.names))
    sent = read(
        payer=player_field(everyone, "Pick who pays."),
        payee=player_field(everyone, "Pick who is paid."),
        coins=amount_field(),
    )
    return Payment(**sent)


def _pay(log: Log) -> Action:
    return recording(log, Pays(*_payment(log)))


def _unpay(log: Log) -> Action:
    return striking_out(log, _payment(log))


def _balance(table: OpenTable) -> Context:
    book, player = table.log.book, (request.view_args or {})["player"]
    if player >= len(book.table.names):
        raise Gone
    return {
        "player": player,
        "hands": hand_lines(book, player),
        "payments": payments_of(book, player),
        "alone": book.table.ledger.settling_alone(player),
    }


_TAPS = {"pay": _pay, "unpay": _unpay}

Screen(
    blueprint,
    "settle",
    "/settle",
    "Settle up",
    lambda table: {"plan": table.log.table.ledger.settlement()},
    _TAPS,
    for_game=lambda game: game.for_coins,
)
Screen(
    blueprint,
    "balance",
    "/settle/<int:player>",
    "Balance",
    _balance,
    _TAPS,
    for_game=lambda game: game.for_coins,
)
