"""The hands that make up one player's balance."""

from collections import Counter
from typing import NamedTuple

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.log.book import Book
from companion.scoring.money.ledger import net
from companion.scoring.table.hand import Hand


class HandAccount(NamedTuple):
    """The coins that a player won and lost in one hand."""

    number: int
    score: int
    items: list[tuple[int, str, Card | None]]
    """The coins won for each cause, with the cause and its card. A loss is negative."""
    owed: int
    """The part of the score that was not handed over on the spot."""


def hand_accounts(book: Book, player: Player) -> list[HandAccount]:
    """An account of each hand that a player was dealt into."""
    return [_account(hand, player) for hand in book.table.hands if player in hand.players]


def _account(hand: Hand, player: Player) -> HandAccount:
    sums: Counter[tuple[int, str, Card | None]] = Counter()
    for payer, payee, coins, cause, card in hand.charges:
        if player in (payer, payee):
            sums[1 if player == payee else -1, cause, card] += coins
    items = [(sign * coins, cause, card) for (sign, cause, card), coins in sums.items()]
    owed = net(hand.unpaid, hand.players)[player]
    return HandAccount(hand.number, hand.scores[player], items, owed)
