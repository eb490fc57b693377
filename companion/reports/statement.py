"""What lies behind one player's balance."""

from collections import Counter
from typing import NamedTuple

from companion.scoring.book import Book
from companion.scoring.hand import Hand
from companion.scoring.ledger import net
from companion.scoring.names import Player
from companion.scoring.pay_entry import Pays
from companion.scoring.settlement import Payment


class HandLine(NamedTuple):
    number: int
    items: list[tuple[str, int]]
    """What was won or lost, and what for."""
    owed: int
    """The part of it that was not handed over on the spot."""


def hand_lines(book: Book, player: Player) -> list[HandLine]:
    return [_line(hand, player) for hand in book.table.hands if player in hand.players]


def payments_of(book: Book, player: Player) -> list[Payment]:
    entries = (step.line.entry for step in book.steps if not step.fault)
    return [e.payment for e in entries if isinstance(e, Pays) and player in (e.player, e.other)]


def _line(hand: Hand, player: Player) -> HandLine:
    items: Counter[str] = Counter()
    for payer, payee, coins, why in hand.charges:
        if payee == player:
            items[f"Won for {why}"] += coins
        elif payer == player:
            items[f"Lost for {why}"] -= coins
    owed = net(hand.unpaid, hand.players)[player]
    return HandLine(hand.number, list(items.items()), owed)
