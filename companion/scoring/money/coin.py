"""What one coin is worth. It is for display only: the games count whole coins."""

import re
from dataclasses import dataclass
from decimal import Decimal

from companion.scoring.basics.errors import Ambiguous, OverLimit, Unreadable
from companion.scoring.basics.limits import MAX_NUMBER, NUMBER_TOO_BIG
from companion.scoring.basics.names import one_line
from companion.scoring.basics.words import cited

_UNIT = r'[^\d#",;+−-]{0,20}?'
_VALUE = re.compile(rf"({_UNIT}) ?([0-9]+(?:[.,][0-9]{{1,8}})?|[.,][0-9]{{1,8}}) ?({_UNIT})")

SYMBOLS = {"£": "GBP", "€": "EUR", "$": "USD", "¥": "JPY", "₹": "INR", "R$": "BRL"}
_WORDS = {"GBP": "pound pounds quid", "EUR": "euro euros", "USD": "dollar dollars buck bucks"}
_CURRENCIES = SYMBOLS | {word: code for code, words in _WORDS.items() for word in words.split()}
_HUNDREDTHS = {"p": "GBP", "pence": "GBP", "penny": "GBP", "pennies": "GBP", "¢": "USD"}
# Only these codes are recognised in lower case, since words like `pen` and `cup` are codes too.
_CODES = """aed ars aud bgn brl cad chf clp cny czk dkk egp eur gbp hkd huf idr ils inr isk jpy
    kes krw mxn myr ngn nok nzd php pkr pln ron rsd rub sar sek sgd thb twd uah usd vnd zar"""


@dataclass(frozen=True)
class Coin:
    """The worth of one coin, in a currency or in anything else."""

    worth: Decimal
    currency: str

    def __str__(self) -> str:
        if self.currency in SYMBOLS:
            return f"{self.currency}{self.worth:f}"
        return f"{self.worth:f}{'' if self.currency in ('p', '¢') else ' '}{self.currency}".strip()

    @property
    def in_whole_units(self) -> "Coin":
        """The same worth under its currency's code, if that is known: `10p` is `0.10 GBP`."""
        word = self.currency.lower()
        if word in _HUNDREDTHS:
            return Coin(self.worth.scaleb(-2), _HUNDREDTHS[word])
        return Coin(self.worth, _CURRENCIES.get(word, self.currency))

    @property
    def value(self) -> tuple[Decimal, str]:
        """A key that is equal for two coins of the same worth, however each was written."""
        coin = self.in_whole_units
        return coin.worth, coin.currency.casefold().removesuffix("s")


def read_coin(text: str) -> Coin | None:
    """Parse `0.05 EUR`, `0,05 €`, `$0.25` or `2 sweets`. Blank text gives None."""
    if not (text := text.strip()):
        return None
    match = _VALUE.fullmatch(
        re.sub(r"(?i)^(an?|one) (?=\D+$)", "1 ", one_line(text, "A coin's value"))
    )
    if not match or (match[1] and match[3]):
        raise Unreadable(f"{cited(text)} is not a coin's value. Write it like 0.05 EUR.")
    number, currency = match[2], (match[1] or match[3]).strip()
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", number):
        whole, decimal = number.replace(",", ""), number.replace(",", ".")
        raise Ambiguous(f"{number} could be {whole} or {decimal}. Write the one that you mean.")
    worth = Decimal(number.replace(",", "."))
    if not worth:
        raise Unreadable("A coin cannot be worth 0. Leave its value out instead.")
    if worth > MAX_NUMBER:
        raise OverLimit(NUMBER_TOO_BIG)
    is_code = currency.lower() in _CODES.split()
    return Coin(worth, currency.upper() if is_code else currency)
