"""The summary of a table that a group uses, so that a group never has to replay a table."""

from collections import Counter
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
from companion.scoring.table.hand import Hand

SCORECARD_VERSION = 3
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
    """The current options, except that the target is the first that anyone reached."""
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
        if target := game.target_option:
            options[target.name] = _target_reached(scored, target.name) or options[target.name]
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
        points = ",".join(map(" ".join, hands)) if target else ""
        return cls(*described, options, len(scored), bool(table.winners), points, payments, rows)

    @property
    def points(self) -> list[list[int]]:
        """In a match, each finished hand's points in the order of `rows`."""
        return [list(map(int, hand.split())) for hand in self.points_text.split(",") if hand]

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
