"""What settling up has in common at a table and in a group: amounts, and the list's lines."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.reports.money import MoneyWords
from companion.scoring.basics.words import cited, counted
from companion.scoring.money.amounts import coins_in, is_in_doubt
from companion.scoring.money.coin import Coin
from companion.scoring.money.ledger import ListedPayment, Settlement
from companion.scoring.money.settlement import Payment
from companion.web.taps.questions import GO_BACK, Answer, Answers, Question

Fields = Mapping[str, object]


def coins_meant(answers: Answers, amount: str, coin: Coin | None) -> int:
    """A typed amount as coins. Asks about a bare number that may be money."""
    counts = coins_in(amount, coin)
    if not is_in_doubt(amount, coin):
        return counts[0]
    buttons = [Answer(str(n), MoneyWords((), coin).worth(n), counted(n, "coin")) for n in counts]
    question = Question("amount", f"How much is {cited(amount.strip())}?", [*buttons, GO_BACK])
    return int(answers.ask(question))


class Counted(NamedTuple):
    """A payment as the settlement counts it, with the form fields that take it back."""

    payment: Payment
    is_forgiven: bool
    coin: Coin | None
    take_back: Fields


class ShownLine(NamedTuple):
    """A line of the settlement, with the payments that have been made on it, newest first."""

    line: ListedPayment
    made: Sequence[Counted]

    def words_then(self, money: MoneyWords) -> MoneyWords:
        """The words for what was paid on the line, in coins if a coin had several values."""
        values = {money.at_the_time(paid.coin).coin for paid in self.made} or {money.coin}
        return money._replace(coin=values.pop() if len(values) == 1 else None)


def shown_lines(plan: Settlement, payments: Sequence[Counted]) -> list[ShownLine]:
    """The lines of a settlement. `payments` are in the order in which they were recorded."""
    made: dict[tuple[int, ...], list[Counted]] = {line[:2]: [] for line in plan.lines}
    to_find = {line[:2]: line.coins - line.left for line in plan.lines}
    for paid in reversed(payments):
        if to_find.get(pair := paid.payment[:2], 0) > 0:
            made[pair].append(paid)
            to_find[pair] -= paid.payment.coins
    return [ShownLine(line, made[line[:2]]) for line in plan.lines]
