"""The reporter for Hearts."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, ClassVar

from companion.reports.reporter import FoulRule, Reporter
from companion.reports.wording import average
from companion.scoring.basics.cards import SUIT_NAMES
from companion.scoring.basics.names import Player
from companion.scoring.basics.options import OFF, Option
from companion.scoring.basics.words import listed
from companion.scoring.games.hearts.entries import Subtracts
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.options import QUEEN_OF_SPADES
from companion.scoring.log.book import Step
from companion.scoring.referee.evidence import Foul, Promise
from companion.scoring.table.game import Counts
from companion.scoring.table.hand import Hand


class HeartsReporter(Reporter):
    """Describes tricks, the queen and Grand Slams."""

    round_name = "Trick"
    foul_rules: ClassVar[Mapping[str, FoulRule]] = {
        "revoke": FoulRule("did not follow suit", "follow suit if you can"),
        "first-trick-penalty": FoulRule(
            "played points too soon", "play no heart or Q♠ in the first trick"
        ),
        "hearts-lead": FoulRule("led a heart too soon", "lead no heart until one has been played"),
        "ace-lead": FoulRule("led an ace", "lead no ace where the house rules ban it"),
    }

    @classmethod
    def career(cls, counts: Counts) -> dict[str, int | Decimal | None]:
        return super().career(counts) | {
            "Hands": counts["hands"],
            "Average points a hand": average(counts["points"], counts["hands"]),
            "Queens taken": counts["queens"],
            "Moons shot": counts["slams"],
        }

    def facts(self) -> dict[str, Counter[Player]]:
        hands = [HeartsHand.narrow(hand) for hand in self.book.table.hands if hand.finished]
        fewest = (p for h in hands for p, n in h.scores.items() if n == min(h.scores.values()))
        return {
            "Moons shot": Counter(h.slam_taker for h in hands if h.slam_taker is not None),
            "Queens taken": Counter(h.queen_taker for h in hands if h.queen_taker is not None),
            "Hands with the fewest points": Counter(fewest),
        }

    def hand_keys(self, hand: Hand) -> dict[str, Any]:
        return {"pass": HeartsHand.narrow(hand).passing, "checked": hand.is_checked}

    def headline(self, hand: Hand) -> str:
        hand = HeartsHand.narrow(hand)
        if hand.forfeits:
            return f"{listed(self.names[player] for player in hand.forfeits)} forfeited"
        if hand.written:
            return "Kept as written, and not checked"
        if hand.slam_taker is not None:
            how = f", and took off {hand.pack.slam_points}" if hand.is_subtracted else ""
            return f"{self.names[hand.slam_taker]} shot the moon{how}"
        if hand.queen_taker is not None:
            return f"{self.names[hand.queen_taker]} took {QUEEN_OF_SPADES}"
        return ""

    def marks(self, hand: Hand, player: Player) -> list[str]:
        hand, marks = HeartsHand.narrow(hand), super().marks(hand, player)
        if player in hand.forfeits:
            return ["Forfeit", *marks] if player in hand.fines else ["Forfeit"]
        if player == hand.slam_taker:
            return ["Moon", *marks]
        return [str(QUEEN_OF_SPADES)] * (player == hand.queen_taker) + marks

    def hand_note(self, hand: Hand) -> str:
        passing = HeartsHand.narrow(hand).passing.replace("none", "no pass")
        return super().hand_note(hand) or (passing if hand.is_checked else "as written")

    def result(self, hand: Hand) -> str:
        headline = self.headline(hand)
        return super().result(hand) + (f" ({headline})" if headline else "")

    def step(self, step: Step) -> str:
        if isinstance(entry := step.line.entry, Subtracts) and not step.fault:
            return f"{self.names[entry.player]} takes the moon off their own score"
        return super().step(step)

    def foul(self, hand: Hand, foul: Foul) -> str:
        trick, proof = hand.round_of(foul.card), foul.proof.card
        did = {
            "revoke": f"put {foul.card} on a {SUIT_NAMES[trick.plays[0].card.suit]}",
            "first-trick-penalty": f"played {foul.card}",
            "hearts-lead": f"led {foul.card}",
            "ace-lead": f"led {foul.card}",
        }[foul.rule]
        if foul.proof.shown:
            then = f"showed {proof}"
        else:
            then = f"played {proof} in trick {hand.round_of(proof).number}"
        return f"{self.names[foul.player]} {did} in trick {trick.number}, but {then}."

    def play_warning(self, promise: Promise) -> str:
        """A warning that a card was legal only if its player had no other, so may be a mistake."""
        name, card = self.names[promise.player], promise.card
        if promise.rule == "first-trick-penalty":
            return f"{name} may play {card} in the first trick only if there is nothing else."
        return f"{name} may lead {card} now only if there is nothing else."

    def option_change(self, option: Option, value: str) -> str:
        if option.name == "target":
            return f"The game now ends at {value}"
        if option.name == "hands" and value != OFF:
            return f"The game now ends after hand {value}"
        return super().option_change(option, value)
