"""What one coin is worth. It is for display only: the games count whole coins."""

import re
from dataclasses import dataclass
from decimal import Decimal

from companion.scoring.errors import Ambiguous, OverLimit, Unreadable
from companion.scoring.limits import MAX_NUMBER, NUMBER_TOO_BIG
from companion.scoring.names import one_line
from companion.scoring.words import cited

_UNIT = r'[^\d#",;+−-]{0,20}?'
_VALUE = re.compile(rf"({_UNIT}) ?([0-9]+(?:[.,][0-9]{{1,8}})?|[.,][0-9]{{1,8}}) ?({_UNIT})")


@dataclass(frozen=True)
class Coin:
    worth: Decimal
    currency: str

    def __str__(self) -> str:
        return f"{self.worth:f} {self.currency}".strip()


def read_coin(text: str) -> Coin | None:
    """Read `0.05 EUR`, `0,05 €`, `$0.25` or `2 sweets`. Left blank, a coin has no value."""
    if not (text := text.strip()):
        return None
    match = _VALUE.fullmatch(one_line(text, "A coin's value"))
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
    is_code = re.fullmatch(r"[A-Za-z]{3}", currency)
    return Coin(worth, currency.upper() if is_code else currency)
