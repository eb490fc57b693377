"""The reporter for Queen Nazareen."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from typing import ClassVar

from companion.reports.coins import CoinReporter
from companion.reports.money import MoneyWords
from companion.reports.reporter import FoulRule
from companion.reports.wording import average, percent
from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.entries.payments import Pays
from companion.scoring.games.nazareen.entries import (
    ClaimsCoins,
    ClaimsInTime,
    Collects,
    Misses,
    Stop,
)
from companion.scoring.games.nazareen.hand import CARDS_LEFT, NazareenHand
from companion.scoring.games.nazareen.options import SPECIAL_COINS, SPECIAL_NAMES
from companion.scoring.games.nazareen.verdicts import CardVerdict, ClosedBy, CoinVerdict
from companion.scoring.log.book import Step
from companion.scoring.money.ledger import FINE
from companion.scoring.referee.claims import Verdict
from companion.scoring.referee.evidence import Foul, Sighting
from companion.scoring.table.entry import Entry
from companion.scoring.table.game import Counts
from companion.scoring.table.hand import Hand, Round
from companion.scoring.table.state import Table


class NazareenReporter(CoinReporter):
    """Describes runs, stops and the two special cards."""

    round_name = "Run"
    foul_rules: ClassVar[Mapping[str, FoulRule]] = {
        "withheld": FoulRule("held back a card", "whoever holds the next card must play it")
    }

    @classmethod
    def standings_cells(cls, counts: Counts, money: MoneyWords) -> dict[str, str]:
        played, won = str(counts["played"]), str(counts["won"])
        return {"Hands": played, "Hands won": won, "Up or down": money.gain(counts["coins"])}

    @classmethod
    def rates(cls, counts: Counts) -> dict[str, int | Decimal | None]:
        return {"Win rate (%)": percent(counts["won"], counts["played"])}

    @classmethod
    def career(cls, counts: Counts) -> dict[str, int | Decimal | None]:
        return {
            "Hands": counts["played"],
            "Hands won": counts["won"],
            "Coins": counts["coins"],
            "Average coins a hand": average(counts["coins"], counts["played"]),
            "Queen Nazareen played": counts["queens"],
            "Knave Knocker played": counts["knaves"],
        }

    def facts(self) -> dict[str, Counter[Player]]:
        hands = list(map(NazareenHand.narrow, self.book.table.hands))
        specials = [play for hand in hands for play in hand.specials]
        forgotten = (play.player for hand in hands for play in self.lost_payments(hand))
        return {
            "Hands won": Counter(hand.winner for hand in hands if hand.winner is not None),
            **{
                f"{name} played": Counter(p.player for p in specials if p.card == card)
                for card, name in SPECIAL_NAMES.items()
            },
            "Payments forgotten": Counter(forgotten),
        }

    def cause(self, cause: str, card: Card | None) -> str:
        return {CARDS_LEFT: "cards left", FINE: "a fine"}.get(cause) or super().cause(cause, card)

    def headline(self, hand: Hand) -> str:
        winner = NazareenHand.narrow(hand).winner
        return "" if winner is None else f"{self.names[winner]} went out"

    def remarks(self, hand: Hand) -> list[str]:
        hand = NazareenHand.narrow(hand)
        paid = (play for play in hand.specials if play.card in hand.paid)
        return [
            *self.forgotten(hand),
            *[f"{self.kiss(hand)}."] * bool(hand.kiss),
            *(f"{self._wins_for(play.player, play.card)}." for play in paid),
            *super().remarks(hand),
        ]

    def forgotten(self, hand: NazareenHand) -> list[str]:
        """A sentence for each special card that was not claimed in time."""
        lost = self.lost_payments(hand)
        return [f"{self.names[play.player]} forgot to claim {play.card}." for play in lost]

    def marks(self, hand: Hand, player: Player) -> list[str]:
        hand, marks = NazareenHand.narrow(hand), super().marks(hand, player)
        paid = (play.card for play in hand.specials if play.player == player)
        cards = [str(card) for card in paid if card in hand.paid]
        return ["Out"] * (player == hand.winner) + cards + marks

    def goes_on_tab(self, card: Card) -> str:
        """What a special card does to the debts, at a table that pays at the end."""
        return f"{self.money.amount(SPECIAL_COINS[card])} each goes on the tab."

    def lost_payments(self, hand: NazareenHand) -> list[Sighting]:
        """The special cards of a hand that can no longer be claimed."""
        return hand.lost_payments(is_latest=hand is self.book.table.hands.last)

    def round_title(self, round: Round) -> str:
        is_apart = round.number is None and not round.plays[0].shown
        return "Special cards" if is_apart else super().round_title(round)

    def kiss(self, hand: NazareenHand) -> str:
        """The announcement of the Kiss, if there is one."""
        if hand.kiss is None:
            return ""
        knave, queen = hand.kiss
        return f"The Kiss: {self.names[knave]} may kiss {self.names[queen]}"

    def foul(self, hand: Hand, foul: Foul) -> str:
        name, then = self.names[foul.player], "showed" if foul.proof.shown else "later played"
        return f"The run stopped at {foul.card}, but {name} {then} {foul.proof.card}."

    def claim(self, verdict: Verdict) -> str:
        name = self.names[verdict.claimant]
        if isinstance(verdict, CardVerdict):
            return f"{name} claims {verdict.card}"
        if isinstance(verdict, CoinVerdict):
            return (
                f"{name} claims {self.money.amount(verdict.coins)} from {self.names[verdict.payer]}"
            )
        return super().claim(verdict)

    def why(self, hand: Hand, verdict: Verdict) -> str:
        if isinstance(verdict, CardVerdict):
            return self._why_late(hand, verdict) or self._why_card(hand, verdict)
        if isinstance(verdict, CoinVerdict):
            return self._why_coins(hand, verdict)
        return super().why(hand, verdict)

    def step(self, step: Step) -> str:
        match None if step.fault else step.line.entry:
            case Stop():
                return f"The run stops at {step.table.latest_hand().evidence.recorded[-1].card}"
            case Collects(player, card):
                return self._wins_for(player, card)
            case Misses(player, card):
                return f"{self.names[player]} played {card}, and forgot to claim"
            case ClaimsInTime(player, card):
                return f"Everyone agrees that {self.names[player]} claimed {card} in time"
        return super().step(step)

    def result(self, hand: Hand) -> str:
        left = NazareenHand.narrow(hand).cards_left
        others = ", ".join(f"{self.names[player]} {n}" for player, n in left.items() if n)
        return f"{self.headline(hand)}. Cards left: {others}"

    def counted(self, hand: Hand, player: Player) -> str:
        left = NazareenHand.narrow(hand).cards_left.get(player)
        return "" if left is None else f"{left} left" if left else "Out"

    def question(self, entry: Entry, table: Table) -> str:
        if not isinstance(entry, ClaimsCoins):
            return super().question(entry, table)
        return (
            f"The app cannot see coins. Does everyone agree that {table.names[entry.payer]} has"
            f" not handed {table.names[entry.payee]} {self.money.amount(entry.coins)}? It becomes a"
            " debt."
        )

    def caution(self, entry: Entry) -> str:
        if not (type(entry) is Pays and self.book.table.options["stakes"] == "coins"):
            return ""
        return (
            "A hand's coins count as handed over already. If some were not, go back, and claim"
            " those under Referee."
        )

    def _wins_for(self, player: Player, card: Card) -> str:
        each = self.money.amount(SPECIAL_COINS[card])
        return f"{self.names[player]} wins {each} from everyone for {card}"

    def _why_late(self, hand: Hand, verdict: CardVerdict) -> str:
        card, number = verdict.card, hand.number
        match verdict.closed_by:
            case ClosedBy.MISS:
                return f"{self.names[verdict.claimant]} forgot to claim {card} at the time."
            case ClosedBy.CARD:
                later = verdict.evidence[-1]
                return f"{self.names[later.player]} had played the next card, {later.card}."
            case ClosedBy.TALLY:
                return f"Hand {number} was already over."
            case ClosedBy.NEXT_HAND:
                return f"{card} was played in hand {number - 1}, and hand {number} had begun."
        return ""

    def _why_card(self, hand: Hand, verdict: CardVerdict) -> str:
        card, number = verdict.card, hand.number
        player = self.names[verdict.evidence[0].player if verdict.evidence else verdict.claimant]
        pay = f"Everyone pays {self.money.amount(SPECIAL_COINS[card])}."
        if NazareenHand.narrow(hand).on_tab:
            pay = self.goes_on_tab(card)
        return {
            "not-recorded": f"Nobody has entered {card} in hand {number}.",
            "not-played": f"Nobody has played {card} in hand {number}.",
            "not-yours": f"{player} played {card}.",
            "already-paid": f"{card} has been counted for {player} already.",
            "allowed": f"Everyone agrees that it was said in time. {pay}",
            "in-time": f"{card} was claimed in time. {pay}",
        }[verdict.reason]

    def _why_coins(self, hand: Hand, verdict: CoinVerdict) -> str:
        payer, payee = self.names[verdict.payer], self.names[verdict.claimant]
        coins, due, claimed = map(self.money.amount, (verdict.coins, verdict.due, verdict.claimed))
        source = f"from {payer} in hand {hand.number}"
        if verdict.reason == "due":
            return f"{payer} still owes {payee} {coins} for hand {hand.number}. It is in Settle up."
        if verdict.reason == "on-tab":
            return f"What {payee} won {source} is on the tab already."
        if verdict.claimed:
            return f"{payee} won {due} {source}, and has claimed {claimed} already."
        return f"{payee} won {f'only {due}' if verdict.due else 'nothing'} {source}."
