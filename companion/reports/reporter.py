"""The sentences for hands, entries, fouls and verdicts. Each game's reporter builds on these."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple

from companion.reports.downloads import RECORD, SCORES, Download
from companion.reports.money import MoneyWords
from companion.scoring.basics.names import Player
from companion.scoring.basics.options import OFF_OR_ON, Option
from companion.scoring.basics.words import counted, listed, signed
from companion.scoring.entries.common import ChangeOptions, Dealt, Fined, Void
from companion.scoring.entries.seats import Joins, Returns
from companion.scoring.log.book import Book, Step
from companion.scoring.notation.writer import say_entry
from companion.scoring.referee.claims import UNPROVEN, ChallengeVerdict, Verdict
from companion.scoring.referee.evidence import Foul
from companion.scoring.table.career import Counts
from companion.scoring.table.entry import Entry, Result
from companion.scoring.table.hand import Hand, Round
from companion.scoring.table.state import Table


class FoulRule(NamedTuple):
    """What a kind of foul is called, and the rule that it breaks."""

    name: str
    rule: str

    def __str__(self) -> str:
        return f"{self.name}: {self.rule}"


class Fact(NamedTuple):
    """Something that people enjoy knowing afterwards, counted by player."""

    title: str
    counts: Mapping[Player, int]


class Reporter:
    """Words one book's facts, in its players' present names. It serves any game for points."""

    unit: ClassVar[str] = "point"
    round_name: ClassVar[str] = "Round"
    fine_meaning: ClassVar[str] = "It is added to their score for the hand."
    foul_rules: ClassVar[Mapping[str, FoulRule]] = {}
    standing_titles: ClassVar[Mapping[str, str]] = {"played": "Matches", "won": "Won"}
    downloads: ClassVar[tuple[Download, ...]] = (RECORD, SCORES)

    def __init__(self, book: Book) -> None:
        self.book, self.names = book, book.names

    # Scores.

    @staticmethod
    def figure(number: int) -> str:
        """A score, with no sign unless it is a minus."""
        return signed(number).removeprefix("+")

    def figures(self, scores: Mapping[Player, int]) -> str:
        """`Ann 15, Ben 6`."""
        return ", ".join(f"{self.names[p]} {self.figure(score)}" for p, score in scores.items())

    def worth(self, number: int) -> str:
        """What a score comes to in money, if anything."""
        return ""

    def extra_totals(self) -> Mapping[str, tuple[int, ...]]:
        """Rows to go under a score sheet's totals, by label."""
        return {}

    def settlement(self) -> list[str]:
        """The payments that would end the evening, in a game that has any."""
        return []

    def handovers(self, before: Table, after: Table) -> list[str]:
        """With real coins, who must hand what to whom now that the table has changed."""
        return []

    def absent_balance_notes(self, before: Table, after: Table) -> list[str]:
        """What a change has done to the balances of those who are no longer there to see it."""
        return []

    def facts(self) -> list[Fact]:
        """What is worth telling about the whole game."""
        return []

    def fact_lines(self) -> list[tuple[str, str]]:
        """Each fact that anyone has to their name, with the counts, highest first."""
        return [
            (title, self._counts(counts)) for title, counts in self.facts() if any(counts.values())
        ]

    def summary_keys(self) -> dict[str, Any]:
        """The game's own keys in the summary."""
        return {}

    # From table to table.

    @classmethod
    def career(cls, counts: Counts) -> dict[str, int | Decimal | None]:
        """Someone's figures over many tables, by title."""
        return {"Matches finished": counts["played"], "Matches won": counts["won"]}

    @classmethod
    def standings_cell(cls, key: str, number: int, money: MoneyWords) -> str:
        """One cell of the standings."""
        return str(number)

    # Hands.

    def hand_keys(self, hand: Hand) -> dict[str, Any]:
        """The game's own keys in the summary of a hand."""
        return {}

    def headline(self, hand: Hand) -> str:
        """The one thing to say of a finished hand."""
        return ""

    def remarks(self, hand: Hand) -> list[str]:
        """What is listed with a hand's result."""
        return [f"{self.names[player]} was fined {fine}." for player, fine in hand.fines.items()]

    def charges(self, hand: Hand) -> list[str]:
        """Who pays whom in a hand, and what for."""
        return []

    def round_title(self, round: Round) -> str:
        """`Trick 3, to Cat`, `Run 2`."""
        if round.number is None:
            return "Shown" if round.plays[0].shown else "On their own"
        taker = "" if round.taker is None else f", to {self.names[round.taker]}"
        return f"{self.round_name} {round.number}{taker}"

    def turn_advice(self, hand: Hand) -> str:
        """What a learner should know when it is their turn."""
        return "It is your turn. Tap a card."

    # Fouls and verdicts.

    def foul(self, hand: Hand, foul: Foul) -> str:
        """What a player did wrong, and what proves it."""
        return f"{self.names[foul.player]} played {foul.card} while holding {foul.proof.card}."

    def claim(self, verdict: Verdict) -> str:
        """What was claimed."""
        assert isinstance(verdict, ChallengeVerdict)
        return f"{self.names[verdict.claimant]} challenges {self.names[verdict.accused]}"

    def verdict_label(self, verdict: Verdict) -> str:
        """The verdict in a word or two."""
        is_open = isinstance(verdict, ChallengeVerdict) and verdict.outcome == UNPROVEN
        return "Nothing is proven" if is_open else verdict.outcome.capitalize()

    def why(self, hand: Hand, verdict: Verdict) -> str:
        """The grounds of a verdict."""
        assert isinstance(verdict, ChallengeVerdict)
        name = self.names[verdict.accused]
        if verdict.foul:
            return self.foul(hand, verdict.foul)
        if verdict.outcome != UNPROVEN:
            if verdict.promised:
                return f"All {name}'s cards are known, and none is a foul."
            return f"Nothing that {name} has done could be a foul."
        if verdict.followed:
            why = f"Seeing the {counted(verdict.unseen, 'card')} that {name} holds would settle it."
        else:
            why = f"The hand was not followed card by card, so {name} cannot be cleared."
        if verdict.proving_cards:
            why += f" It is a foul if {name} has {listed(verdict.proving_cards, 'or')}."
        return why

    # Entries.

    def step(self, step: Step) -> str:
        """What one line of the book says, as a player would put it."""
        entry, names = self.book.line_of(step).entry, self.names
        if step.fault:
            return say_entry(entry, names)
        match entry:
            case Result():
                hand = step.table.latest_hand()
                return f"Hand {hand.number}: {self.result(hand)}"
            case ChangeOptions(changes):
                options = (o for o in self.book.game.options if o.name in changes)
                return ". ".join(self.option_change(o, step.table.options[o.name]) for o in options)
            case Fined(player, amount):
                return f"{names[player]} is fined {counted(amount, self.unit)}"
            case Dealt():
                return f"Hand {len(step.table.hands)} is dealt"
            case Void(number):
                return f"Hand {number} is thrown in, to be dealt again"
            case Joins(name, after):
                return f"{name} joins{self._beside(after)}"
            case Returns(player, after):
                return f"{names[player]} is back{self._beside(after)}"
        return say_entry(entry, names)

    def result(self, hand: Hand) -> str:
        """What the result of a hand was."""
        return self.figures(hand.scores)

    def option_change(self, option: Option, value: str) -> str:
        """What it means that an option has this value from now on."""
        if option.choices == OFF_OR_ON:
            return f"The house rule “{option.title}” is now {value}"
        return f"The house rule “{option.title}” is now “{option.label(value)}”"

    def question(self, entry: Entry, table: Table) -> str:
        """What to ask the players about an entry that needs their agreement."""
        return f"Does the table agree that {say_entry(entry, table.names)}?"

    def caution(self, entry: Entry) -> str:
        """What the players should know before they agree to an entry, if anything."""
        return ""

    def _beside(self, after: Player | None) -> str:
        return "" if after is None else f", on {self.names[after]}'s left"

    def _counts(self, counts: Mapping[Player, int]) -> str:
        ranked = sorted(counts, key=lambda player: -counts[player])
        return ", ".join(f"{self.names[player]} {counts[player]}" for player in ranked)
