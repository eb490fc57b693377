"""The base reporter, which describes scores, hands, entries, fouls and verdicts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple

from companion.reports.downloads import RECORD, SCORES, Download
from companion.reports.money import MoneyWords
from companion.reports.wording import (
    average,
    dated_title,
    leaders,
    pass_words,
    percent,
    standings,
    state_of_play,
)
from companion.scoring.basics.cards import SUIT_NAMES, Card
from companion.scoring.basics.names import Player
from companion.scoring.basics.options import OFF_OR_ON, Option
from companion.scoring.basics.words import counted, listed, signed
from companion.scoring.entries.common import Challenges, ChangeOptions, Dealt, Fined, Void
from companion.scoring.entries.ending import MatchEnds
from companion.scoring.entries.passing import NextPass
from companion.scoring.entries.seats import Joins, Returns
from companion.scoring.log.book import Book, Step
from companion.scoring.notation.writer import say_entry
from companion.scoring.referee.claims import UNPROVEN, UPHELD, ChallengeVerdict, Verdict
from companion.scoring.referee.evidence import Foul
from companion.scoring.table.entry import Entry, Result
from companion.scoring.table.game import Counts
from companion.scoring.table.hand import Hand, Round
from companion.scoring.table.state import Table

MOST_CARDS_LISTED = 4


class FoulRule(NamedTuple):
    """What a player who makes one kind of foul has done, and the rule that it breaks."""

    did: str
    """Words to follow a name, such as "did not follow suit"."""
    rule: str


class Reporter:
    """Describes one book, using the players' current names.

    This class is enough for a game that is played for points. A game's subclass adds its own words.
    """

    round_name: ClassVar[str] = "Round"
    fine_meaning: ClassVar[str] = "The points are added to their score for the hand."
    foul_rules: ClassVar[Mapping[str, FoulRule]] = {}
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
        return ", ".join(f"{self.names[p]} {self.score(score)}" for p, score in scores.items())

    def score(self, number: int) -> str:
        """A score as the screens show it, which is in money if a coin has a value."""
        return self.figure(number)

    def unit(self) -> dict[str, object] | None:
        """How a script can write a score in money. None if scores are plain numbers."""
        return None

    def gain(self, number: int) -> str:
        """A change to a score, with its sign."""
        return signed(number)

    def unsigned(self, number: int) -> str:
        """An amount that is not negative, in the same unit as a score."""
        return str(number)

    def who_leads(self) -> str:
        """How the game stands, in a few words: `Cat is winning on 16`."""
        table = self.book.table
        if table.winners or not (first := leaders(table)):
            return state_of_play(table)
        who = listed(self.names[player] for player in first)
        verb = "is" if len(first) == 1 else "are"
        return f"{who} {verb} winning on {self.score(table.totals[first[0]])}"

    def extra_totals(self) -> Mapping[str, tuple[int, ...]]:
        """Rows to go under a score sheet's totals, by label."""
        return {}

    def settlement(self) -> list[str]:
        """A line for each payment that is needed to settle up."""
        return []

    def handover(self, before: Table, after: Table) -> str:
        """Who must hand real coins to whom because of a change to the table, or "" if nobody."""
        return ""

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
            [f"{table.names[p]}: {self.score(table.totals[p])}" for p in standings(table)],
            [f"{title}: {counts}" for title, counts in self.fact_lines()],
            [f"Hand {hand.number} was kept as written, and not checked." for hand in unchecked],
        ]
        return "\n\n".join("\n".join(block) for block in blocks if block)

    def summary_keys(self) -> dict[str, Any]:
        """The keys that the game adds to the JSON summary."""
        return {}

    # Statistics over many tables.

    @classmethod
    def career(cls, counts: Counts) -> dict[str, int | Decimal | None]:
        """One person's statistics over many tables, keyed by their labels."""
        return {"Games finished": counts["played"], "Games won": counts["won"]}

    @classmethod
    def rates(cls, counts: Counts) -> dict[str, int | Decimal | None]:
        """Further statistics like those of `career`. They follow those in a file's columns."""
        return {
            "Win rate (%)": percent(counts["won"], counts["played"]),
            "Average place": average(counts["places"], counts["played"]),
        }

    @classmethod
    def standings_cells(cls, counts: Counts, money: MoneyWords) -> dict[str, str]:
        """One person's row in a group's standings, by the titles of its columns."""
        played, won = counts["played"], counts["won"]
        return {
            "Games": str(played),
            "Win rate": f"{percent(won, played)}%",
            "Average place": str(average(counts["places"], played)),
            "Won": str(won),
        }

    # Hands.

    def hand_keys(self, hand: Hand) -> dict[str, Any]:
        """The keys that the game adds to each hand in the JSON summary."""
        return {}

    def headline(self, hand: Hand) -> str:
        """The main event of a finished hand, such as `Cat went out`, or ""."""
        return ""

    def remarks(self, hand: Hand) -> list[str]:
        """The notes to list under a hand's result, such as fines."""
        return [f"{self.fine(hand, player, amount)}." for player, amount in hand.fines.items()]

    def fine(self, hand: Hand, player: Player, amount: int) -> str:
        """What a fine does to a player."""
        return f"{self.names[player]} is fined {counted(amount, 'point')}"

    def marks(self, hand: Hand, player: Player) -> list[str]:
        """The words beside a player's score on the sheet, such as `Moon` or `Fined`."""
        fouled = any(foul.player == player for foul in hand.fouls)
        return ["Fined"] if player in hand.fines else ["Foul"] * fouled

    def hand_note(self, hand: Hand) -> str:
        """A word or two under a hand's number on the sheet."""
        return "" if hand.finished else "playing"

    def charges(self, hand: Hand) -> list[str]:
        """Lines that say who pays whom in a hand, and why."""
        return []

    def round_title(self, round: Round) -> str:
        """The heading of a trick or a run: `Trick 3: Cat took it`, `Run 2`."""
        if round.number is None:
            return "Shown" if round.plays[0].shown else "On their own"
        taker = "" if round.taker is None else f": {self.names[round.taker]} took it"
        return f"{self.round_name} {round.number}{taker}"

    # Fouls and verdicts.

    def foul_title(self, foul: Foul) -> str:
        """What a player did wrong, in a few words: `Ben did not follow suit`."""
        return f"{self.names[foul.player]} {self.foul_rules[foul.rule].did}"

    def foul(self, hand: Hand, foul: Foul) -> str:
        """A sentence that says what a player did wrong, and which card proves it."""
        return f"{self.names[foul.player]} played {foul.card} while holding {foul.proof.card}."

    def claim(self, verdict: Verdict) -> str:
        """The claim that a verdict answers: `Ann says that Ben broke a rule`."""
        assert isinstance(verdict, ChallengeVerdict)
        return (
            f"{self.names[verdict.claimant]} says that {self.names[verdict.accused]} broke a rule"
        )

    def verdict_label(self, verdict: Verdict) -> str:
        """The verdict in a few words: `Cat is right`."""
        if verdict.outcome == UNPROVEN:
            return "The app cannot tell"
        if verdict.outcome == UPHELD:
            return f"{self.names[verdict.claimant]} is right"
        if isinstance(verdict, ChallengeVerdict):
            return f"{self.names[verdict.accused]} did nothing wrong"
        return "Too late" if verdict.reason == "late" else "Nothing more is due"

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
        if not verdict.followed:
            return "The cards were not entered one by one, so it is for the players to decide."
        check = f"Check the {counted(verdict.unseen, 'card')} that {name} holds"
        if verdict.proving_cards:
            return f"{check}: {_any_of(verdict.proving_cards, hand)} proves a foul."
        return f"{check}."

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
                return self.fine(step.table.latest_hand(), player, amount)
            case Challenges(player, other):
                return f"{names[player]} says that {names[other]} broke a rule"
            case Dealt():
                return f"Hand {len(step.table.hands)} is dealt"
            case NextPass(way):
                return f"Hand {step.table.current_number}: {pass_words(way)}"
            case MatchEnds():
                return f"The game is finished: {state_of_play(replace(step.table, names=names))}"
            case Void(number):
                return f"Hand {number} is dealt again"
            case Joins(name, after):
                return f"{name} joins{self._beside(after)}"
            case Returns(player, after):
                return f"{names[player]} is back{self._beside(after)}"
        return say_entry(entry, names)

    def result(self, hand: Hand) -> str:
        """The result of a hand, in words."""
        return self.figures(hand.scores)

    def counted(self, hand: Hand, player: Player) -> str:
        """What was counted for a player at the end of a hand."""
        return self.score(hand.scores.get(player, 0))

    def option_change(self, option: Option, value: str) -> str:
        """A sentence that announces the new value of an option."""
        if option.choices == OFF_OR_ON:
            return f"The house rule “{option.title}” is now {value}"
        return f"The house rule “{option.title}” is now “{option.label(value)}”"

    def question(self, entry: Entry, table: Table) -> str:
        """The question to ask about an entry that needs the players' agreement."""
        return f"Does everyone agree that {say_entry(entry, table.names)}?"

    def caution(self, entry: Entry) -> str:
        """A warning to show with the `question` about an entry, or ""."""
        return ""

    def _beside(self, after: Player | None) -> str:
        return "" if after is None else f", on {self.names[after]}'s left"


def _any_of(cards: Sequence[Card], hand: Hand) -> str:
    """Any one of some cards that have not been seen, in a few words: `4♣ or 9♣`, `a club`."""
    if len(cards) <= MOST_CARDS_LISTED:
        return listed(cards, "or")
    suits = dict.fromkeys(card.suit for card in cards)
    seen = {sighting.card for sighting in hand.evidence.sightings}
    if {card for card in hand.deck if card.suit in suits} <= {*cards, *seen}:
        return "a " + listed((SUIT_NAMES[suit] for suit in suits), "or")
    return f"a card such as {cards[0]}"
