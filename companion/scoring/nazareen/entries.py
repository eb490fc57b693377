"""The entries of Queen Nazareen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from companion.scoring.cards import Card
from companion.scoring.claims import UPHELD, Claim
from companion.scoring.entry import Entry, Play, Result, Row, require_positive
from companion.scoring.errors import Impossible
from companion.scoring.names import Player
from companion.scoring.nazareen.hand import NazareenHand, successor
from companion.scoring.nazareen.options import CARDS_EACH, SPECIAL_COINS
from companion.scoring.nazareen.runs import play_card, require_followed
from companion.scoring.nazareen.verdicts import judge_card, judge_coins
from companion.scoring.promises import Sighting
from companion.scoring.table import Table
from companion.scoring.words import counted, listed

NazareenTable = Table[NazareenHand]


@dataclass(frozen=True)
class Plays(Play):
    """All the cards are one player's. Only a lead may go unnamed."""

    def completed(self, table: NazareenTable) -> Self:
        if self.player is not None:
            return self
        hand = table.current_hand()
        wanted = (hand.wanted, *map(successor, self.cards))
        goes_on = any(card == due for card, due in zip(self.cards, wanted, strict=False))
        return self if goes_on else replace(self, player=hand.leader)

    def play(self, hand: NazareenHand, card: Card, index: int) -> NazareenHand:
        return play_card(hand, card, self.player)


@dataclass(frozen=True)
class Stop(Entry):
    kind = "stop"
    phrases = ("stop",)
    example = "stop"

    def apply(self, table: NazareenTable) -> NazareenTable:
        hand = table.open_hand
        if hand is None:
            raise Impossible("There is no run to stop. Record the lead first.")
        require_followed(hand)
        return table.with_hand(replace(hand, stop_called=True))


@dataclass(frozen=True)
class Special(Entry):
    """Something said about Q♦ or J♣."""

    player: Player
    card: Card

    def checked(self) -> Sighting:
        if self.card not in SPECIAL_COINS:
            raise Impossible(f"{self.card} earns nothing. Only {listed(SPECIAL_COINS)} are paid.")
        return Sighting(self.player, self.card)

    def recorded(self, table: NazareenTable) -> NazareenHand:
        """The hand with the card recorded on its own, outside any run."""
        hand = table.current_hand()
        hand.require_player(self.player, table.names)
        hand = hand.seeing(self.checked())
        if len(out := [table.names[p] for p, left in hand.cards_left.items() if not left]) > 1:
            raise Impossible(f"{listed(out)} would both be out of cards. Check the name.")
        return replace(hand, by_result=True, followed=False)


@dataclass(frozen=True)
class Collects(Special):
    kind = "collects"
    phrases = ("{player} collects {card}",)
    example = "Cat collects QD"

    def apply(self, table: NazareenTable) -> NazareenTable:
        hand = self.recorded(table)
        return table.with_hand(replace(hand, paid=hand.paid | {self.card}))


@dataclass(frozen=True)
class Misses(Special):
    kind = "misses"
    phrases = ("{player} misses {card}",)
    example = "Cat misses JC"

    def apply(self, table: NazareenTable) -> NazareenTable:
        hand = self.recorded(table)
        if hand.options["missed-payments"] == "off":
            raise Impossible(
                "At this table a special card always pays. Record that it was collected, or turn"
                " on missed-payments."
            )
        return table.with_hand(replace(hand, missed=hand.missed | {self.card}))


@dataclass(frozen=True)
class ClaimsCard(Special):
    kind = "claims-card"
    phrases = ("{player} claims {card}",)
    example = "Cat claims QD"
    said_in_time: ClassVar[bool] = False

    def apply(self, table: NazareenTable) -> NazareenTable:
        hand, verdict = table.latest_hand(), judge_card(table, self.checked(), self.said_in_time)
        what = f"{table.names[self.player]} claims {self.card}"
        claims = hand.claims.push(Claim(self.player, what, verdict, self.card))
        paid = hand.paid | {self.card} if verdict.outcome == UPHELD else hand.paid
        return table.with_hand(replace(hand, claims=claims, paid=paid))


@dataclass(frozen=True)
class ClaimsInTime(ClaimsCard):
    kind = "claims-in-time"
    phrases = ("{player} claims {card} in time",)
    example = "Cat claims QD in time"
    said_in_time = True


@dataclass(frozen=True)
class ClaimsCoins(Entry):
    kind = "claims-coins"
    phrases = ("{player} claims {amount} from {other}",)
    example = "Ann claims 3 from Ben"

    player: Player
    amount: int
    other: Player

    def question(self, table: NazareenTable) -> str | None:
        if judge_coins(table, self.other, self.player, self.amount).outcome != UPHELD:
            return None
        return (
            f"The app cannot see coins. Does the table agree that {table.names[self.other]} has not"
            f" handed {table.names[self.player]} {counted(self.amount, 'coin')}? It becomes a debt."
        )

    def apply(self, table: NazareenTable) -> NazareenTable:
        hand, debt = table.latest_hand(), (self.other, self.player)
        if self.player == self.other:
            raise Impossible("Nobody can claim from themselves. Name the player who has not paid.")
        require_positive(self.amount)
        verdict, claimed = judge_coins(table, *debt, self.amount), hand.claimed_coins
        if verdict.outcome == UPHELD:
            claimed = {**claimed, debt: claimed.get(debt, 0) + self.amount}
        what = f"{table.names[self.player]} claims {self.amount} from {table.names[self.other]}"
        claims = hand.claims.push(Claim(self.player, what, verdict))
        return table.with_hand(replace(hand, claims=claims, claimed_coins=claimed))


@dataclass(frozen=True)
class Tally(Result):
    kind = "tally"
    phrases = ("tally : {rows}",)
    example = "tally: Ann 5, Ben 3, Cat 0, Dan 2"

    def finish(self, hand: NazareenHand, rows: Mapping[Player, Row]) -> NazareenHand:
        left = self.plain_numbers(rows)
        for player, most in hand.cards_left.items():
            if not 0 <= left[player] <= most:
                played = f" and played {CARDS_EACH - most}" if most < CARDS_EACH else ""
                raise Impossible(
                    f"{hand.names[player]} cannot have {counted(left[player], 'card')} left, having"
                    f" been dealt {CARDS_EACH}{played}. Count again."
                )
        out = [hand.names[player] for player in hand.players if not left[player]]
        if not out:
            raise Impossible("Nobody is out. Mark the winner, who has no cards left.")
        if len(out) > 1:
            raise Impossible(f"Only one player can go out, not {listed(out)}. Mark just the first.")
        return replace(hand, tally={p: left[p] for p in hand.players}, followed=False)
