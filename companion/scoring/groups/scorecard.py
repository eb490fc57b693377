"""The summary of a table that a group uses, so that a group never has to replay a table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from companion.scoring.basics.dates import Day
from companion.scoring.basics.names import Player
from companion.scoring.basics.options import Options
from companion.scoring.log.book import Book
from companion.scoring.log.fold import Log
from companion.scoring.log.origins import Arrival, arrivals_and_payments, first_payments
from companion.scoring.money.coin import Coin
from companion.scoring.money.ledger import PaymentMade
from companion.scoring.table.game import Counts, Game

SCORECARD_VERSION = 4
"""Increase this when `Scorecard.of` changes, so that stored scorecards are worked out again."""


class ScorecardRow(NamedTuple):
    """How one player has done at a table."""

    name: str
    arrival: Arrival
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
    own_coin: Coin | None
    """The value that a coin had here before the group first gave it another."""
    options: Options
    """The current options, except that the limits are those with which the first hand began."""
    target: int | None
    hand_limit: int | None
    hands: int
    """How many hands are finished."""
    is_over: bool
    points_text: str
    """The `points` as one string, since a group loads thousands of these and seldom needs them."""
    payments: Sequence[PaymentMade]
    rows: tuple[ScorecardRow, ...]
    """A row for each player, clockwise, including players who have left."""

    @classmethod
    def of(cls, log: Log) -> Self:
        """The scorecard of a stored table."""
        revalued = next(iter(log.revaluations), None)
        own_coin = (revalued.before if revalued else log.now).header.coin
        return cls._of(log.book, *arrivals_and_payments(log), own_coin)

    @classmethod
    def of_new(cls, book: Book, at: float = 0) -> Self:
        """The scorecard of a table that is started from this book at this time."""
        return cls._of(book, {}, first_payments(book, at), book.header.coin)

    @classmethod
    def _of(
        cls,
        book: Book,
        arrivals: Mapping[str, Arrival],
        payments: Sequence[PaymentMade],
        own_coin: Coin | None,
    ) -> Self:
        table, header, game = book.table, book.header, book.game
        options, scored = dict(table.options), [hand for hand in table.hands if hand.finished]
        first = table.hands.first(1).last or table
        options |= {limit.name: first.options[limit.name] for limit in game.limits}
        played = {player for hand in scored for player in hand.players}
        rows = tuple(
            ScorecardRow(
                table.names[p],
                arrivals.get(table.names[p]) or Arrival(1, table.names[p]),
                p,
                table.totals[p],
                table.ledger.owed[p],
                game.statistics(table, p),
                p in played,
            )
            for p in table.seating.ring
        )
        described = game, header.title, header.day, header.coin, own_coin
        hands = ([str(hand.scores[row.player]) for row in rows] for hand in scored)
        points = ",".join(map(" ".join, hands)) if table.target else ""
        progress = table.target, table.hand_limit, len(scored), bool(table.winners)
        return cls(*described, options, *progress, points, payments, rows)

    @property
    def points(self) -> list[list[int]]:
        """In a match, each finished hand's points in the order of `rows`."""
        return [list(map(int, hand.split())) for hand in self.points_text.split(",") if hand]

    @property
    def is_decided(self) -> bool:
        """Whether the totals are a result: the match is over or, with no target, a hand is done."""
        return self.is_over if self.game.target_option else self.hands > 0
