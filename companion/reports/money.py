"""Converts coins to exact amounts of money, and describes the debts of a table or a group."""

import re
from collections.abc import Sequence
from decimal import Context, Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from babel.numbers import format_currency, format_decimal, is_currency

from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.words import counted, listed, signed
from companion.scoring.money.coin import Coin
from companion.scoring.money.ledger import Settlement
from companion.scoring.money.settlement import EXACT_UP_TO, Payment

_EXACT = Context(prec=60)
_EXAMPLES = 3
_HUNDREDTH = Decimal("0.01")
_NO_PLURAL = r" of |\b(yen|yuan|won|rand|baht|kron[ae]|lir[ae]|lei|fish)$|^[^aeiouy]+$"


def _plural(unit: str) -> str:
    """The plural of a unit: `pens`, `cherries`. Only plain English nouns are changed."""
    if not re.fullmatch(r"([A-Za-z]+ )*[A-Za-z][a-z]+[a-rt-z]", unit) or re.search(
        _NO_PLURAL, unit
    ):
        return unit
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"([cs]h|x)$", r"\1e", unit)) + "s"


@lru_cache(maxsize=64)
def _is_money(coin: Coin) -> bool:
    return is_currency(coin.in_whole_units.currency)


def _is_in_pence(coin: Coin) -> bool:
    """Whether amounts under a pound are written as `12p`."""
    worth, currency = coin.value
    return currency == "gbp" and (worth != coin.worth or worth == _HUNDREDTH)


@lru_cache(maxsize=4096)
def _worth(written: Coin, coins: int) -> str:
    coin = written.in_whole_units
    amount = _EXACT.multiply(coin.worth, abs(coins))
    if _is_in_pence(written) and amount < 1:
        text = f"{amount.scaleb(2).normalize():f}p"
    elif _is_money(written):
        text = format_currency(amount, coin.currency, locale="en", decimal_quantization=False)
    else:
        pattern = "#,##0.00" if coin.worth % 1 else "#,##0"
        number = format_decimal(amount, pattern, locale="en", decimal_quantization=False)
        unit = _plural(coin.currency) if coin.worth == 1 and abs(coins) != 1 else coin.currency
        text = f"{number} {unit}".strip()
    return "−" * (coins < 0) + text


class MoneyWords(NamedTuple):
    """Words for amounts and debts. Where a coin has a value, money comes first."""

    names: Names
    coin: Coin | None

    @property
    def not_fewest_note(self) -> str:
        """The note to show under a settlement that may have more payments than necessary."""
        return f"With more than {EXACT_UP_TO} open balances, these may not be the fewest payments."

    def worth(self, coins: int) -> str:
        """The unrounded value of some coins, such as `€0.15`, or "" if a coin has no value."""
        return _worth(self.coin, coins) if self.coin else ""

    def amount(self, coins: int) -> str:
        """An amount in few words: `15p`, or `3 coins` if a coin has no value."""
        return self.worth(coins) or counted(coins, "coin")

    def figure(self, coins: int) -> str:
        """An amount where there is room only for a number: `15p`, or else the count of coins."""
        is_money = self.coin and _is_money(self.coin)
        return self.worth(coins) if is_money else signed(coins).removeprefix("+")

    @property
    def unit(self) -> dict[str, object] | None:
        """What a script needs to write a `figure` in money: `MoneyUnit` in types/."""
        if not (self.coin and _is_money(self.coin)):
            return None
        coin, in_pence = self.coin.in_whole_units, _is_in_pence(self.coin)
        return {"worth": f"{coin.worth:f}", "currency": coin.currency, "inPence": in_pence}

    def gain(self, coins: int) -> str:
        """A `figure` with its sign: `+15p`, `−3`, `0`."""
        return "+" * (coins > 0) + self.figure(coins) if coins else "0"

    def coins(self, coins: int) -> str:
        """An amount in money, with its `coin_count` if it has one: `€0.15 (3 coins)`."""
        amount, count = self.amount(coins), self.coin_count(coins)
        return f"{amount} ({count})" if count else amount

    def coin_count(self, coins: int) -> str:
        """How many coins make up an amount of money, or "" if its number says so, as in `12p`."""
        is_plain = (
            not self.coin or self.coin.value[0] == 1 or self.coin.value == (_HUNDREDTH, "gbp")
        )
        return "" if is_plain else counted(coins, "coin")

    def payment(self, payment: Payment, is_forgiven: bool = False) -> str:
        """A payment as a sentence: `Ben pays Ann 3 coins`, or `Ann lets Ben off 3 coins`."""
        payer, payee = self.names[payment.payer], self.names[payment.payee]
        if is_forgiven:
            return f"{payee} lets {payer} off {self.coins(payment.coins)}"
        return f"{payer} pays {payee} {self.coins(payment.coins)}"

    def at_the_time(self, coin: Coin | None) -> "MoneyWords":
        """The words for a payment that was made when a coin had this value, or had none yet."""
        return self._replace(coin=coin or self.coin) if self.coin else self

    def balance(self, owed: int) -> str:
        """A balance, worded to follow a name: `is owed 3 coins`."""
        if not owed:
            return "owes nothing"
        return f"{'is owed' if owed > 0 else 'owes'} {self.coins(abs(owed))}"

    def balance_heading(self, owed: int) -> str:
        """A balance as a heading: `Owed 3 coins`."""
        return f"{'Owed' if owed > 0 else 'Owes'} {self.coins(abs(owed))}" if owed else "All square"

    def result(self, total: int) -> str:
        """A player's total at one table: `Lost 3 coins`."""
        return f"{'Won' if total > 0 else 'Lost'} {self.coins(abs(total))}" if total else "Even"

    def settlement(self, plan: Settlement) -> list[str]:
        """A line for each payment that is due."""
        lines = [self.payment(payment) for payment in plan.due]
        if not lines:
            return ["All square."]
        return [*lines, self.not_fewest_note] if plan.needs_warning else lines

    def revaluation_question(
        self, new: Coin | None, due: Sequence[Payment], what: str
    ) -> list[str]:
        """The question to ask before a coin gets another value, and what that does to `what`.

        There is none if the coin had no value, or if its value is only written another way.
        """
        if self.coin is None or (new and new.value == self.coin.value):
            return []
        now = self._replace(coin=new)
        kept = " Payments that were made keep the value that they had."
        return [
            f"Change one coin from {self.coin} to {new or 'no value'}?",
            f"That changes every debt, and {what}.{kept if new else ''}",
            *(
                f"{self.names[payer]} owes {self.names[payee]} {self.amount(coins)}, which becomes"
                f" {now.amount(coins)}."
                for payer, payee, coins in due[:_EXAMPLES]
            ),
        ]

    def overpaid_question(self, payment: Payment, is_forgiven: bool, most: int) -> str:
        """The question to ask about a payment of more than the `most` that was expected."""
        payer, payee = self.names[payment.payer], self.names[payment.payee]
        limit = f"at most {self.coins(most)}" if most else "nothing"
        did = f"{payee} really let {payer} off" if is_forgiven else f"{payer} really hand {payee}"
        return f"{payer} owes {payee} {limit}. Did {did} {self.coins(payment.coins)}?"

    def message(self, player: Player, balance: str, due: Sequence[Payment], url: str) -> str:
        """A message that gives one person their `balance` in words, how to settle, and a link."""
        steps = listed(
            f"pay {self.names[payee]} {self.amount(coins)}"
            if payer == player
            else f"get {self.amount(coins)} from {self.names[payer]}"
            for payer, payee, coins in due
            if player in (payer, payee)
        )
        how = f" To settle, {steps}." if steps else ""
        why = f" Here is why: {url}" if url else ""
        return f"{balance}{how}{why}"


def debts_json(names: Names, owed: Sequence[int], plan: Settlement) -> dict[str, Any]:
    """The JSON keys for the debts of a table or a group."""
    return {
        "owed": dict(zip(names, owed, strict=True)),
        "settlement": [
            {"from": names[payer], "to": names[payee], "coins": coins}
            for payer, payee, coins in plan.due
        ],
        "settlement_is_fewest": plan.is_fewest,
    }
