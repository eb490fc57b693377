"""The dealer and the pass of the hand in play, once an earlier hand is removed or put in.

The players may have gone by the app, or by the hands that they really played. Only they know.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Player
from companion.scoring.entries.common import Deals
from companion.scoring.log.book import Book
from companion.scoring.log.drafts import OldHand
from companion.scoring.table.entry import Entry


def dealer_by_count(before: Book, after: Book) -> Player | None:
    """Who deals if the deal moved once for each real hand. None if that cannot be so."""
    hand, more = after.table.current_hand(), len(after.table.hands) - len(before.table.hands)
    dealer = hand.players[(hand.players.index(hand.dealer) + more) % len(hand.players)]
    with suppress(Refusal):
        with_next_deal(after, [Deals(dealer)])
        return dealer
    return None


def pass_in_play(book: Book) -> str | None:
    """The pass of the open hand, or else of the next, in a game that has passes."""
    return next(iter((book.table.open_hand or book.table).passes), None)


def with_next_deal(book: Book, entries: Sequence[Entry]) -> Book:
    """The book with these entries made just before the open hand began, or else at its end."""
    if not (entries and book.table.open_hand):
        return reduce(Book.enter, entries, book)
    start = OldHand(book, len(book.table.hands)).start
    (entry, dealer), *rest = book.lines_from(start)
    named = next((each.player for each in entries if isinstance(each, Deals)), dealer)
    return reduce(Book.enter, entries, book.rewind(start)).enter(entry, named).replay(rest)
