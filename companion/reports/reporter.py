"""The base reporter, which describes scores, hands, entries, fouls and verdicts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple

from companion.reports.downloads import RECORD, SCORES, Download
from companion.reports.money import MoneyWords
from companion.reports.wording import dated_title, standings, state_of_play
from companion.scoring.basics.names import Player
from companion.scoring.basics.options import OFF_OR_ON, Option
from companion.scoring.basics.words import counted, listed, signed
from companion.scoring.entries.common import ChangeOptions, Dealt, Fined, Void
from companion.scoring.entries.seats import Joins, Returns
from companion.scoring.log.book import Book, Step
from companion.scoring.notation.writer import say_entry
from companion.scoring.referee.claims import UNPROVEN, ChallengeVerdict, Verdict
from companion.scoring.referee.evidence import Foul
from companion.scoring.table.entry import Entry, Result
from companion.scoring.table.game import Counts
from companion.scoring.table.hand import Hand, Round
from companion.scoring.table.state import Table


class FoulRule(NamedTuple):
    """The name of a kind of foul, and the rule that the foul breaks."""

    name: str
    rule: str

    def __str__(self) -> str:
        return f"{self.name}: {self.rule}"


class Reporter:
    """Describes one book, using the players' current names.

    This class is enough for a game that is played for points. A game's subclass adds its own words.
    """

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
        """A score as text. Only a negative score has a sign."""
        return signed(number).removeprefix("+")

    def figures(self, scores: Mapping[Player, int]) -> str:
        """Players and their scores: `Ann 15, Ben 6`."""
        return ", ".join(f"{self.names[p]} {self.figure(score)}" for p, score in scores.items())

    def worth(self, number: int) -> str:
        """The value of a score in money, or "" if it has none."""
        return ""

    def extra_totals(self) -> Mapping[str, tuple[int, ...]]:
        """Rows to go under a score sheet's totals, by label."""
        return {}

    def settlement(self) -> list[str]:
        """A line for each payment that is needed to settle up."""
        return []

    def handovers(self, before: Table, after: Table) -> list[str]:
        """The real coins that players must hand over because of a change to the table."""
        return []

    def absent_balance_notes(self, before: Table, after: Table) -> list[str]:
        """A line for each player who has left, and whose balance a change has altered."""
        return []

    def facts(self) -> dict[str, Counter[Player]]:
        """The game's statistics, such as "Queens taken", each with a count for each player."""
        return {}

    def fact_lines(self) -> list[tuple[str, str]]:
        """The title and counts of each statistic, highest count first. Empty ones are left out."""
        return [
            (title, ", ".join(f"{self.names[p]} {count}" for p, count in counts.most_common()))
            for title, counts in self.facts().items()
            if counts
        ]

    def chat_text(self, settlement: Sequence[str] | None = None) -> str:
        """A message for a group chat: the payments due, the standings and the statistics.

        A given `settlement` replaces the table's own.
        """
        table = self.book.table
        unchecked = (hand for hand in table.hands if not hand.is_checked)
        blocks = [
            self.settlement() if settlement is None else settlement,
            [dated_title(self.book), state_of_play(table)],
            [f"{table.names[p]}: {self.figure(table.totals[p])}" for p in standings(table)],
            [f"{title}: {counts}" for title, counts in self.fact_lines()],
            [f"Hand {hand.number} was kept as written, unchecked." for hand in unchecked],
        ]
        return "\n\n".join("\n".join(block) for block in blocks if block)

    def summary_keys(self) -> dict[str, Any]:
        """The keys that the game adds to the JSON summary."""
        return {}

    # Statistics over many tables.

    @classmethod
    def career(cls, counts: Counts) -> dict[str, int | Decimal | None]:
        """One person's statistics over many tables, keyed by their labels."""
        return {"Matches finished": counts["played"], "Matches won": counts["won"]}

    @classmethod
    def standings_cell(cls, key: str, number: int, money: MoneyWords) -> str:
        """The text of one cell in a group's standings."""
        return str(number)

    # Hands.

    def hand_keys(self, hand: Hand) -> dict[str, Any]:
        """The keys that the game adds to each hand in the JSON summary."""
        return {}

    def headline(self, hand: Hand) -> str:
        """The main event of a finished hand, such as `Cat went out`, or ""."""
        return ""

    def remarks(self, hand: Hand) -> list[str]:
        """The notes to list under a hand's result, such as fines."""
        return [f"{self.names[player]} was fined {fine}." for player, fine in hand.fines.items()]

    def charges(self, hand: Hand) -> list[str]:
        """Lines that say who pays whom in a hand, and why."""
        return []

    def round_title(self, round: Round) -> str:
        """The heading of a trick or a run: `Trick 3, to Cat`, `Run 2`."""
        if round.number is None:
            return "Shown" if round.plays[0].shown else "On their own"
        taker = "" if round.taker is None else f", to {self.names[round.taker]}"
        return f"{self.round_name} {round.number}{taker}"

    def turn_advice(self, hand: Hand) -> str:
        """Advice for a learner whose turn it is."""
        return "It is your turn. Tap a card."

    # Fouls and verdicts.

    def foul(self, hand: Hand, foul: Foul) -> str:
        """A sentence that says what a player did wrong, and which card proves it."""
        return f"{self.names[foul.player]} played {foul.card} while holding {foul.proof.card}."

    def claim(self, verdict: Verdict) -> str:
        """The claim that a verdict answers: `Ann challenges Ben`."""
        assert isinstance(verdict, ChallengeVerdict)
        return f"{self.names[verdict.claimant]} challenges {self.names[verdict.accused]}"

    def verdict_label(self, verdict: Verdict) -> str:
        """The verdict in a word or two."""
        is_open = isinstance(verdict, ChallengeVerdict) and verdict.outcome == UNPROVEN
        return "Nothing is proven" if is_open else verdict.outcome.capitalize()

    def why(self, hand: Hand, verdict: Verdict) -> str:
        """The reasons for a verdict."""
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
        """One line of the book, worded as a player would say it."""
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
        """The result of a hand, in words."""
        return self.figures(hand.scores)

    def option_change(self, option: Option, value: str) -> str:
        """A sentence that announces the new value of an option."""
        if option.choices == OFF_OR_ON:
            return f"The house rule “{option.title}” is now {value}"
        return f"The house rule “{option.title}” is now “{option.label(value)}”"

    def question(self, entry: Entry, table: Table) -> str:
        """The question to ask about an entry that needs the players' agreement."""
        return f"Does the table agree that {say_entry(entry, table.names)}?"

    def caution(self, entry: Entry) -> str:
        """A warning to show with the `question` about an entry, or ""."""
        return ""

    def _beside(self, after: Player | None) -> str:
        return "" if after is None else f", on {self.names[after]}'s left"
