"""The base reporter for games whose scores are coins won from the other players."""

from collections.abc import Iterator, Mapping
from typing import Any

from companion.reports.downloads import PAYMENTS, RECORD, SCORES, SETTLEMENT
from companion.reports.money import MoneyWords, debts_json
from companion.reports.reporter import Reporter
from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import listed, signed
from companion.scoring.entries.payments import Pays
from companion.scoring.log.book import Step
from companion.scoring.money.ledger import Charge
from companion.scoring.money.settlement import handovers
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import Hand
from companion.scoring.table.state import Table


class CoinReporter(Reporter):
    """A reporter that also describes debts, payments and money."""

    unit = "coin"
    fine_meaning = "They pay that to each other player of the hand."
    downloads = (RECORD, SCORES, SETTLEMENT, PAYMENTS)

    @staticmethod
    def figure(number: int) -> str:
        return signed(number)

    @classmethod
    def standings_cell(cls, key: str, number: int, money: MoneyWords) -> str:
        return money.worth(number) or signed(number) if key == "coins" else str(number)

    def worth(self, number: int) -> str:
        return self.money.worth(number)

    @property
    def money(self) -> MoneyWords:
        """The words for this table's debts."""
        return MoneyWords(self.names, self.book.header.coin)

    def cause(self, cause: str, card: Card | None) -> str:
        """The reason for a charge, worded to follow "for"."""
        return str(card or cause)

    def charges(self, hand: Hand) -> list[str]:
        """A sentence for each payee and cause, with who pays how much."""
        groups: dict[tuple[Player, str, Card | None], list[Charge]] = {}
        for charge in hand.charges:
            groups.setdefault((charge.payee, charge.cause, charge.card), []).append(charge)
        return [
            f"{self.names[payee]} gets {sum(charge.coins for charge in alike)}"
            f" for {self.cause(cause, card)}: "
            + ", ".join(f"{self.names[charge.payer]} pays {charge.coins}" for charge in alike)
            for (payee, cause, card), alike in groups.items()
        ]

    def extra_totals(self) -> Mapping[str, tuple[int, ...]]:
        table = self.book.table
        return {} if table.ledger.owed == table.totals else {"Owed": table.ledger.owed}

    def settlement(self) -> list[str]:
        return self.money.settlement(self.book.table.ledger.settlement())

    def handovers(self, before: Table, after: Table) -> list[str]:
        names = tuple(dict.fromkeys(after.names + before.names))
        payments = handovers(before.totals_and_debts(names), after.totals_and_debts(names))
        if not payments:
            return []
        # "Each" means the others in the latest hand. After an undo, only `before` has that hand.
        hand = max(before.hands, after.hands, key=len).last
        table = after if hand is after.hands.last else before
        everyone = {table.names[player] for player in hand.players} if hand else set()
        named = [(names[payer], names[payee], coins) for payer, payee, coins in payments]
        return [f"{'. '.join(_handover_words(named, everyone))}."]

    def absent_balance_notes(self, before: Table, after: Table) -> list[str]:
        was, owed = before.totals_and_debts(after.names).owed, after.ledger.owed
        return [
            f"{after.names[player]} has left, and now {self.money.balance(owed[player])}."
            for player in sorted(after.seating.away)
            if owed[player] != was[player]
        ]

    def summary_keys(self) -> dict[str, Any]:
        ledger = self.book.table.ledger
        return debts_json(self.names, ledger.owed, ledger.settlement())

    def step(self, step: Step) -> str:
        entry = step.line.entry
        if isinstance(entry, Pays) and not step.fault:
            return self.money.payment(entry.payment)
        return super().step(step)

    def question(self, entry: Entry, table: Table) -> str:
        if not isinstance(entry, Pays):
            return super().question(entry, table)
        owes = -table.ledger.owed[entry.payer]
        return MoneyWords(table.names, self.book.header.coin).overpaid_question(entry.payment, owes)


def _handover_words(payments: list[tuple[str, str, int]], everyone: set[str]) -> Iterator[str]:
    """Sentences for some payments: one for each payee, or just one if there is a single payer."""
    one_payer = len({payer for payer, _, _ in payments}) == 1
    groups: dict[str, dict[int, list[str]]] = {}
    for payer, payee, coins in payments:
        one, other = (payer, payee) if one_payer else (payee, payer)
        groups.setdefault(one, {}).setdefault(coins, []).append(other)
    verb, way = ("hands", "to") if one_payer else ("gets", "from")
    for one, by_amount in groups.items():
        (coins, others), *more = by_amount.items()
        if not more and len(others) == 1:
            payer, payee = (one, others[0]) if one_payer else (others[0], one)
            yield f"{payer} hands {payee} {coins}"
        elif not more and {one, *others} == everyone:
            yield f"{one} {verb} {coins} {way} each"
        else:
            parts = (
                f"{coins}{' each' if len(others) > 1 else ''} {way} {listed(others)}"
                for coins, others in sorted(by_amount.items())
            )
            yield f"{one} {verb} {', '.join(parts)}"
