"""The base reporter for games whose scores are coins won from the other players."""

from collections.abc import Mapping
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
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import Hand
from companion.scoring.table.state import Table


class CoinReporter(Reporter):
    """A reporter that also describes debts, payments and money."""

    fine_meaning = "Each of the others wins that many coins from them."
    downloads = (RECORD, SCORES, SETTLEMENT, PAYMENTS)

    @staticmethod
    def figure(number: int) -> str:
        return signed(number)

    def score(self, number: int) -> str:
        return self.money.gain(number)

    gain = score

    def unit(self) -> dict[str, object] | None:
        return self.money.unit

    def unsigned(self, number: int) -> str:
        return self.money.figure(number)

    def fine(self, hand: Hand, player: Player, amount: int) -> str:
        each, in_all = map(self.money.amount, (amount, amount * (len(hand.players) - 1)))
        if self.book.game.real_coins(hand.options):
            return f"A fine: {self.names[player]} pays everyone {each} ({in_all} in all)"
        return f"A fine: {each} each ({in_all} in all) goes on {self.names[player]}'s tab"

    @property
    def money(self) -> MoneyWords:
        """The words for this table's debts."""
        return MoneyWords(self.names, self.book.header.coin)

    def cause(self, cause: str, card: Card | None) -> str:
        """The reason for a charge, worded to follow "for"."""
        return str(card or cause)

    def charges(self, hand: Hand) -> list[str]:
        """A sentence for each payee and cause, with how much comes from whom."""
        groups: dict[tuple[Player, str, Card | None], list[Charge]] = {}
        for charge in hand.charges:
            groups.setdefault((charge.payee, charge.cause, charge.card), []).append(charge)
        money, lines = self.money, []
        for (payee, cause, card), alike in groups.items():
            won = money.amount(sum(charge.coins for charge in alike))
            parts = ", ".join(f"{money.figure(c.coins)} from {self.names[c.payer]}" for c in alike)
            lines.append(f"{self.names[payee]} wins {won} for {self.cause(cause, card)}: {parts}")
        return lines

    def extra_totals(self) -> Mapping[str, tuple[int, ...]]:
        table = self.book.table
        return {} if table.ledger.owed == table.totals else {"Owed": table.ledger.owed}

    def settlement(self) -> list[str]:
        return self.money.settlement(self.book.table.ledger.settlement)

    def handover(self, before: Table, after: Table) -> str:
        names, payments = after.handovers_since(before)
        if not payments:
            return ""
        # "Each" means the others in the latest hand. After an undo, only `before` has that hand.
        hand = max(before.hands, after.hands, key=len).last
        table = after if hand is after.hands.last else before
        everyone = {table.names[player] for player in hand.players} if hand else set()
        named = [(names[payer], names[payee], coins) for payer, payee, coins in payments]
        return _handover_words(named, everyone, self.money)

    def absent_balance_notes(self, before: Table, after: Table) -> list[str]:
        # The change is true of a group's balances too, where the table's own balance is not.
        was, owed = before.totals_and_debts(after.names).owed, after.ledger.owed
        return [
            f"{after.names[player]} has left, and is now {self.money.amount(abs(change))}"
            f" {'better' if change > 0 else 'worse'} off."
            for player in sorted(after.seating.away)
            if (change := owed[player] - was[player])
        ]

    def summary_keys(self) -> dict[str, Any]:
        ledger = self.book.table.ledger
        return debts_json(self.names, ledger.owed, ledger.settlement)

    def step(self, step: Step) -> str:
        entry = step.line.entry
        if isinstance(entry, Pays) and not step.fault:
            return self.money.payment(entry.payment, entry.is_forgiven)
        return super().step(step)

    def question(self, entry: Entry, table: Table) -> str:
        if not isinstance(entry, Pays):
            return super().question(entry, table)
        money, most = MoneyWords(table.names, self.book.header.coin), table.ledger.expected
        return money.overpaid_question(
            entry.payment, entry.is_forgiven, most(entry.payer, entry.payee)
        )


def _handover_words(
    payments: list[tuple[str, str, int]], everyone: set[str], money: MoneyWords
) -> str:
    """Some payments in words. If all the others pay or get the same, they are not listed."""
    payers, payees, amounts = ({*column} for column in zip(*payments, strict=True))
    payer, payee, coins = payments[0]
    if len(amounts) == 1 and payers | payees == everyone:
        if len(payees) == 1:
            return f"Pay {payee} {money.amount(coins)} each"
        if len(payers) == 1:
            in_all = money.amount(coins * len(payments))
            return f"{payer} pays everyone {money.amount(coins)} ({in_all} in all)"
    return listed(f"{payer} pays {payee} {money.amount(n)}" for payer, payee, n in payments)
