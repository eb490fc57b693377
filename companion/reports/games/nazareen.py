"""The reporter for Queen Nazareen."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from typing import ClassVar

from companion.reports.coins import CoinReporter
from companion.reports.reporter import FoulRule
from companion.reports.wording import average
from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import counted
from companion.scoring.entries.payments import Pays
from companion.scoring.games.nazareen.entries import (
    ClaimsCoins,
    ClaimsInTime,
    Collects,
    Misses,
    Stop,
)
from companion.scoring.games.nazareen.hand import CARDS_LEFT, FINE, NazareenHand
from companion.scoring.games.nazareen.options import SPECIAL_COINS, SPECIAL_NAMES
from companion.scoring.games.nazareen.verdicts import CardVerdict, ClosedBy, CoinVerdict
from companion.scoring.log.book import Step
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
        "withheld": FoulRule("False stop", "whoever holds the next card must play it")
    }
    standing_titles: ClassVar = {"played": "Hands", "won": "Out", "coins": "Won"}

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
        def remark(play: Sighting, did: str) -> str:
            coins = SPECIAL_COINS[play.card]
            return f"{self.names[play.player]} {did} {coins} from each for {play.card}."

        hand = NazareenHand.narrow(hand)
        return [
            *(remark(play, "did not claim") for play in self.lost_payments(hand)),
            *filter(None, [self.kiss(hand)]),
            *(remark(play, "collected") for play in hand.specials if play.card in hand.paid),
            *super().remarks(hand),
        ]

    def lost_payments(self, hand: NazareenHand) -> list[Sighting]:
        """The special cards of a hand that can no longer be claimed."""
        return hand.lost_payments(is_latest=hand is self.book.table.hands.last)

    def round_title(self, round: Round) -> str:
        is_apart = round.number is None and not round.plays[0].shown
        return "Special cards" if is_apart else super().round_title(round)

    def turn_advice(self, hand: Hand) -> str:
        stopped = "The run has stopped, and you played last." if hand.rounds else "You lead first."
        return f"{stopped} Lead any card."

    def kiss(self, hand: NazareenHand) -> str:
        """The announcement of the Kiss, if there is one."""
        if hand.kiss is None:
            return ""
        knave, queen = hand.kiss
        return f"The Kiss: {self.names[knave]} may kiss {self.names[queen]}."

    def foul(self, hand: Hand, foul: Foul) -> str:
        name, then = self.names[foul.player], "showed" if foul.proof.shown else "later played"
        return f"The run stopped at {foul.card}, but {name} {then} {foul.proof.card}."

    def claim(self, verdict: Verdict) -> str:
        name = self.names[verdict.claimant]
        if isinstance(verdict, CardVerdict):
            return f"{name} claims {verdict.card}"
        if isinstance(verdict, CoinVerdict):
            return f"{name} claims {verdict.coins} from {self.names[verdict.payer]}"
        return super().claim(verdict)

    def verdict_label(self, verdict: Verdict) -> str:
        return "Too late" if verdict.reason == "late" else super().verdict_label(verdict)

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
                return f"{self.names[player]} collects {SPECIAL_COINS[card]} from each for {card}"
            case Misses(player, card):
                return f"{self.names[player]} played {card}, and missed the payment"
            case ClaimsInTime(player, card):
                return f"The table agrees that {self.names[player]} claimed {card} in time"
        return super().step(step)

    def result(self, hand: Hand) -> str:
        left = NazareenHand.narrow(hand).cards_left
        others = ", ".join(f"{self.names[player]} {n}" for player, n in left.items() if n)
        return f"{self.headline(hand)}, leaving {others}"

    def question(self, entry: Entry, table: Table) -> str:
        if not isinstance(entry, ClaimsCoins):
            return super().question(entry, table)
        return (
            f"The app cannot see coins. Does the table agree that {table.names[entry.payer]} has"
            f" not handed {table.names[entry.payee]} {counted(entry.coins, 'coin')}? It becomes a"
            " debt."
        )

    def caution(self, entry: Entry) -> str:
        if not (isinstance(entry, Pays) and self.book.table.options["stakes"] == "coins"):
            return ""
        return (
            "A hand's coins count as handed over already. If some were not, go back, and claim"
            " those under Referee."
        )

    def _why_late(self, hand: Hand, verdict: CardVerdict) -> str:
        card, number = verdict.card, hand.number
        match verdict.closed_by:
            case ClosedBy.MISS:
                return f"{self.names[verdict.claimant]} was recorded as having missed {card}."
            case ClosedBy.CARD:
                later = verdict.evidence[-1]
                return f"{self.names[later.player]} had already played {later.card}."
            case ClosedBy.TALLY:
                return f"The tally had already ended hand {number}."
            case ClosedBy.NEXT_HAND:
                return f"{card} was played in hand {number - 1}, and hand {number} had begun."
        return ""

    def _why_card(self, hand: Hand, verdict: CardVerdict) -> str:
        card, number = verdict.card, hand.number
        player = self.names[verdict.evidence[0].player if verdict.evidence else verdict.claimant]
        pay = f"Each other player pays {SPECIAL_COINS[card]}."
        return {
            "not-recorded": (
                f"Hand {number} was not followed card by card, and {card} was not recorded."
            ),
            "not-played": f"Nobody has played {card} in hand {number}.",
            "not-yours": f"{player} played {card}.",
            "already-paid": f"{player} has been paid for {card}.",
            "allowed": f"The table agrees that it was said in time. {pay}",
            "in-time": f"No card had followed {card}. {pay}",
        }[verdict.reason]

    def _why_coins(self, hand: Hand, verdict: CoinVerdict) -> str:
        claimed = f", {verdict.claimed} of them already claimed" if verdict.claimed else ""
        so = {"on-tab": " That is on the tab already.", "due": " The claim becomes a debt."}
        return (
            f"In hand {hand.number}, {self.names[verdict.payer]} pays"
            f" {self.names[verdict.claimant]} {counted(verdict.due, 'coin')}{claimed}."
            + so.get(verdict.reason, "")
        )
