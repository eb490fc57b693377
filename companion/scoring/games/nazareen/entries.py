"""The entries of Queen Nazareen."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.words import counted, listed
from companion.scoring.games.nazareen.hand import NazareenHand, successor
from companion.scoring.games.nazareen.options import CARDS_EACH, SPECIAL_COINS
from companion.scoring.games.nazareen.runs import play_card, require_followed
from companion.scoring.games.nazareen.verdicts import CoinVerdict, judge_card, judge_coins
from companion.scoring.referee.claims import UPHELD
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.entry import Entry, HandEntry, Play, Result, Slots, require_positive
from companion.scoring.table.state import Table


@dataclass(frozen=True)
class Plays(Play[NazareenHand]):
    """Cards that are all played by one player. Only a lead may omit the player."""

    def complete(self, table: Table) -> Self:
        if self.player is not None:
            return self
        hand = NazareenHand.narrow(table.current_hand())
        wanted = (hand.wanted, *map(successor, self.cards))
        goes_on = any(card == due for card, due in zip(self.cards, wanted, strict=False))
        return self if goes_on else replace(self, player=hand.leader)

    def play(self, hand: NazareenHand, index: int, names: Names) -> NazareenHand:
        return play_card(hand, self.cards[index], self.player, names)


@dataclass(frozen=True)
class Stop(Entry):
    """Nobody has the next card of the run. That card may still be played until a new run is led."""

    kind = "stop"
    phrases = ("stop",)
    example = "stop"
    takes_turn = True

    def apply(self, table: Table) -> Table:
        if table.open_hand is None or not table.open_hand.evidence.recorded:
            raise Impossible(
                "There is no run to stop. Enter the first card of a run.", code="no-run"
            )
        hand = NazareenHand.narrow(table.open_hand)
        require_followed(hand)
        return table.with_hand(replace(hand, stop_called=True))

    def rework(self, table: Table, support: int | None) -> Entry | None:
        """Drop the stop if there is no longer a run for it to stop."""
        return self if table.open_hand and table.open_hand.followed else None


@dataclass(frozen=True)
class SpecialCardEntry(HandEntry[NazareenHand]):
    """The base of the entries about a special card, which is Q♦ or J♣."""

    slots = Slots(player="player", card="card")

    player: Player
    card: Card

    def sighting(self) -> Sighting:
        """The entry's player and card. Raises Impossible if the card is not special."""
        if self.card not in SPECIAL_COINS:
            raise Impossible(
                f"{self.card} earns nothing. Only {listed(SPECIAL_COINS)} are paid.",
                code="not-special",
            )
        return Sighting(self.player, self.card)

    def add_to(self, hand: NazareenHand, names: Names) -> NazareenHand:
        """The hand with the card recorded on its own, outside any run."""
        hand.require_player(self.player, names)
        hand = hand.see(self.sighting(), names)
        if len(out := [names[p] for p, left in hand.cards_left.items() if not left]) > 1:
            raise Impossible(
                f"{listed(out)} would both be out of cards. Check the name.", code="not-one-winner"
            )
        return replace(hand, by_result=True)


@dataclass(frozen=True)
class Collects(SpecialCardEntry):
    """A player played a special card, and is paid for it."""

    kind = "collects"
    phrases = ("{player} collects {card}",)
    example = "Cat collects QD"
    begins_hand = True

    def apply_to(self, hand: NazareenHand, table: Table) -> NazareenHand:
        return replace(self.add_to(hand, table.names), paid=hand.paid | {self.card})


@dataclass(frozen=True)
class Misses(SpecialCardEntry):
    """A player played a special card, and lost its payment."""

    kind = "misses"
    phrases = ("{player} misses {card}",)
    example = "Cat misses JC"
    begins_hand = True

    def apply_to(self, hand: NazareenHand, table: Table) -> NazareenHand:
        hand = self.add_to(hand, table.names)
        if not hand.payments_can_be_missed:
            raise Impossible(
                "In this game a special card always pays. Enter it as played, or turn on the house"
                " rule “Claim it or lose it”.",
                code="option-off",
            )
        return replace(hand, missed=hand.missed | {self.card})


@dataclass(frozen=True)
class ClaimsCard(SpecialCardEntry):
    """A player asks to be paid for a special card."""

    kind = "claims-card"
    phrases = ("{player} claims {card}",)
    example = "Cat claims QD"
    said_in_time: ClassVar[bool] = False

    def apply_to(self, hand: NazareenHand, table: Table) -> NazareenHand:
        verdict = judge_card(table, self.sighting(), self.said_in_time)
        paid = hand.paid | {self.card} if verdict.outcome == UPHELD else hand.paid
        return replace(hand, claims=hand.claims.push(verdict), paid=paid)

    def support(self, table: Table) -> int | None:
        """0 if the claim was upheld, and otherwise None."""
        return (
            0 if judge_card(table, self.sighting(), self.said_in_time).outcome == UPHELD else None
        )

    def rework(self, table: Table, support: int | None) -> Entry | None:
        """Move an upheld claim to whoever played the card in the corrected hand."""
        player = table.latest_hand().evidence.played_by(self.card)
        return self if support is None or player is None else replace(self, player=player)


@dataclass(frozen=True)
class ClaimsInTime(ClaimsCard):
    """The players agree that a claim was spoken in time, however late it was recorded."""

    kind = "claims-in-time"
    phrases = ("{player} claims {card} in time",)
    example = "Cat claims QD in time"
    said_in_time = True


@dataclass(frozen=True)
class ClaimsCoins(HandEntry[NazareenHand]):
    """A player says that coins due to them were never handed over."""

    kind = "claims-coins"
    phrases = ("{player} claims {amount} from {other}",)
    slots = Slots(player="payee", amount="coins", other="payer")
    example = "Ann claims 3 from Ben"

    payee: Player
    coins: int
    payer: Player

    def needs_agreement(self, table: Table) -> bool:
        return self._judge(table).outcome == UPHELD

    def support(self, table: Table) -> int | None:
        """For an upheld claim, how many of the coins due were handed over. Otherwise None."""
        verdict = self._judge(table)
        return verdict.due - verdict.claimed - self.coins if verdict.outcome == UPHELD else None

    def rework(self, table: Table, support: int | None) -> Entry | None:
        """Cut an upheld claim to what is still unpaid. Drop a rejected one that would now hold."""
        verdict = self._judge(table)
        if support is None:
            return None if verdict.outcome == UPHELD else self
        coins = min(self.coins, verdict.due - verdict.claimed - support)
        return replace(self, coins=coins) if coins > 0 else None

    def _judge(self, table: Table) -> CoinVerdict:
        hand = NazareenHand.narrow(table.latest_hand())
        return judge_coins(hand, self.payer, self.payee, self.coins)

    def apply_to(self, hand: NazareenHand, table: Table) -> NazareenHand:
        if self.payee == self.payer:
            raise Impossible(
                "Nobody can claim from themselves. Name the player who has not paid.",
                code="same-player",
            )
        require_positive(self.coins)
        debt, claimed = (self.payer, self.payee), hand.claimed_coins
        verdict = judge_coins(hand, *debt, self.coins)
        if verdict.outcome == UPHELD:
            claimed = {**claimed, debt: claimed.get(debt, 0) + self.coins}
        return replace(hand, claims=hand.claims.push(verdict), claimed_coins=claimed)


@dataclass(frozen=True)
class Tally(Result[NazareenHand]):
    """How many cards each player has left. The winner has none."""

    kind = "tally"
    phrases = ("tally : {rows}",)
    example = "tally: Ann 5, Ben 3, Cat 0, Dan 2"

    def finish(self, hand: NazareenHand, names: Names) -> NazareenHand:
        left = self.plain_numbers()
        for player, most in hand.cards_left.items():
            if not 0 <= left[player] <= most:
                played = f" and played {CARDS_EACH - most}" if most < CARDS_EACH else ""
                raise Impossible(
                    f"{names[player]} cannot have {counted(left[player], 'card')} left, having"
                    f" been dealt {CARDS_EACH}{played}. Count again.",
                    code="wrong-cards-left",
                    player=player,
                )
        out = [player for player in hand.players if not left[player]]
        if not out:
            raise Impossible(
                "Nobody is out. Mark the winner, who has no cards left.", code="not-one-winner"
            )
        if len(out) > 1:
            raise Impossible(
                f"Only one player can go out, not {listed(names[player] for player in out)}."
                " Mark just the first.",
                code="not-one-winner",
                player=out[0],
            )
        return replace(hand, tally={p: left[p] for p in hand.players}, by_result=True)
