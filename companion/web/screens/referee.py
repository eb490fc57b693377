"""Claims, fouls and rulings."""

from typing import NamedTuple

from flask import Blueprint, request

from companion.scoring.actions import Action, LetStand
from companion.scoring.book import Book
from companion.scoring.decisions import recording
from companion.scoring.entries import Challenges, Fined, Shows, Void
from companion.scoring.entry import Entry
from companion.scoring.errors import Impossible
from companion.scoring.history import changed_totals
from companion.scoring.log import Log
from companion.scoring.record.writer import write_entry
from companion.scoring.words import signed
from companion.tables import OpenTable
from companion.web.forms import amount_field, player_field, read, sent_cards, sent_player
from companion.web.games import screens_of
from companion.web.screen import Context, Screen

blueprint = Blueprint("referee", __name__)


class Offer(NamedTuple):
    label: str
    text: str
    effect: str


def _claim_screen(table: OpenTable) -> Context:
    hand = table.log.table.hands.last
    return {"hand": hand, **screens_of(table.log.table.game).view(table.log, hand)}


def _challenge(log: Log) -> Action:
    players = log.table.latest_hand().players
    sent = read(
        player=player_field(players, "Pick who challenges."),
        other=player_field(players, "Pick who is challenged."),
    )
    return recording(log, Challenges(**sent))


def _show(log: Log) -> Action:
    return recording(log, Shows(sent_player(log.table.latest_hand().players), sent_cards()))


def _rulings_screen(table: OpenTable) -> Context:
    log, hand = table.log, table.log.table.hands.last
    if hand is None:
        return {"hand": None}
    book, screens = log.book, screens_of(log.table.game)
    accused = {foul.player for foul in log.open_fouls}
    return {
        "hand": hand,
        "redeal": _offer(book, f"Throw in hand {hand.number} and redeal", Void(hand.number)),
        "fines": {
            player: [
                _offer(book, f"Fine {hand.names[player]} {n}", Fined(player, n))
                for n in screens.usual_fines
            ]
            for player in accused
        },
        "penalties": {
            player: [_offer(book, *penalty) for penalty in screens.penalties(hand, player)]
            for player in hand.players
        },
    }


def _offer(book: Book, label: str, entry: Entry) -> Offer:
    """A ruling, with what it would do to the totals."""
    before, after = book.table, entry.apply(book.table)
    effect = changed_totals(before, after)
    if isinstance(entry, Fined) and not effect:
        effect = f"{before.names[entry.player]} {signed(entry.amount)} when the hand ends"
    if bool(after.winners) != bool(before.winners):
        effect += ". This ends the match" if after.winners else ". This reopens the match"
    text = write_entry(entry, before.game, before.names)
    return Offer(label, text, effect or "No total changes")


def _fine(log: Log) -> Action:
    sent = read(player=player_field(log.table.latest_hand().players), amount=amount_field())
    return recording(log, Fined(**sent))


def _let_stand(log: Log) -> Action:
    for foul in log.open_fouls:
        if request.form.get("foul") == f"{foul.player} {foul.rule} {foul.card.code}":
            return LetStand(log.table.latest_hand().serial, foul.player, foul.rule, foul.card)
    raise Impossible("The table has already decided on that foul.")


Screen(
    blueprint,
    "claim",
    "/claim",
    "Claim",
    _claim_screen,
    {"challenge": _challenge, "show": _show},
    leads_to_play=True,
    for_scorers=True,
)
Screen(
    blueprint,
    "rulings",
    "/rulings",
    "Rulings",
    _rulings_screen,
    {"fine": _fine, "let-stand": _let_stand},
    leads_to_play=True,
    for_scorers=True,
)
