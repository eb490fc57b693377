"""The summary of a table that a group uses, so that a group never has to replay a table."""

from collections import Counter
from typing import NamedTuple, Self

from companion.scoring.basics.dates import Day
from companion.scoring.basics.names import Player
from companion.scoring.basics.options import Options
from companion.scoring.entries.payments import Pays
from companion.scoring.log.book import Book
from companion.scoring.money.coin import Coin
from companion.scoring.table.game import Counts, Game
from companion.scoring.table.hand import Hand

SCORECARD_VERSION = 1
"""Increase this when `Scorecard.of` changes, so that stored scorecards are worked out again."""


class ScorecardRow(NamedTuple):
    """How one player has done at a table."""

    name: str
    player: Player
    total: int
    owed: int
    counts: Counts
    has_played: bool


class Scorecard(NamedTuple):
    """A summary of one table: its setup, its progress and each player's figures."""

    game: Game
    title: str
    day: Day | None
    coin: Coin | None
    options: Options
    """The current options, except that the target is the first that anyone reached."""
    hands: int
    """How many hands are finished."""
    is_over: bool
    has_payments: bool
    rows: tuple[ScorecardRow, ...]
    """A row for each player, clockwise, including players who have left."""

    @classmethod
    def of(cls, book: Book) -> Self:
        """The scorecard of a book."""
        table, header, game = book.table, book.header, book.game
        options, scored = dict(table.options), [hand for hand in table.hands if hand.finished]
        if target := game.target_option:
            options[target.name] = _target_reached(scored, target.name) or options[target.name]
        played = {player for hand in scored for player in hand.players}
        rows = tuple(
            ScorecardRow(
                table.names[p],
                p,
                table.totals[p],
                table.ledger.owed[p],
                game.statistics(table, p),
                p in played,
            )
            for p in table.seating.ring
        )
        has_payments = game.has(Pays) and any(isinstance(s.line.entry, Pays) for s in book.steps)
        described = game, header.title, header.day, header.coin
        return cls(*described, options, len(scored), bool(table.winners), has_payments, rows)

    @property
    def is_decided(self) -> bool:
        """Whether the totals are a result: the match is over or, with no target, a hand is done."""
        return self.is_over if self.game.target_option else self.hands > 0


def _target_reached(hands: list[Hand], target: str) -> str | None:
    totals = Counter[Player]()
    for hand in hands:
        totals.update(hand.scores)
        if max(totals.values()) >= int(hand.options[target]):
            return hand.options[target]
    return None
