"""Reading a typed amount, in coins or in money: `5`, `5 coins`, `50p`, `0.50`, `£1`."""

import re
from contextlib import suppress
from decimal import Decimal

from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.limits import MAX_NUMBER
from companion.scoring.basics.words import cited
from companion.scoring.money.coin import Coin, read_coin

_CENTS = ("c", "ct", "cent", "¢")
_DOLLARS = ("usd", "aud", "cad", "hkd", "nzd", "sgd")


def coins_in(text: str, coin: Coin | None) -> list[int]:
    """Each number of coins that an amount may mean, lowest first. Raises a Refusal if none.

    Where a coin has a value, a bare number may be coins, pence or pounds.
    """
    whole = re.fullmatch(r"(?i)(\d{1,9}) *(coins?)?", text := text.strip())
    counts = [Decimal(whole[1])] if whole else []
    if coin and not (whole and whole[2]):
        each, currency = coin.value
        sums = _bare_sums(counts[0], currency) if whole else _sums(text, coin)
        if not sums:
            raise Unreadable(f"Give the amount like {coin}, or like 5 coins.", code="bad-amount")
        counts += [worth / each for worth in sums]
    if coin and not any(count == int(count) for count in counts):
        raise Unreadable(
            f"{cited(text)} is not a whole number of coins, at {coin} each. Round it up or down.",
            code="bad-amount",
        )
    if found := sorted({int(n) for n in counts if n == int(n) and 1 <= n <= MAX_NUMBER}):
        return found
    what = "number of coins" if coin else "number"
    raise Unreadable(f"Give a whole {what} from 1 to {MAX_NUMBER:,}.", code="bad-amount")


def is_in_doubt(text: str, coin: Coin | None) -> bool:
    """Whether to ask what an amount means: it is a bare number, which may not be coins."""
    is_bare = coin and text.strip().isdecimal()
    return bool(is_bare and coin and (coin.value[0] != 1 or len(coins_in(text, coin)) > 1))


def _has_hundredths(currency: str) -> bool:
    return len(currency) == 3 or not currency


def _bare_sums(number: Decimal, currency: str) -> list[Decimal]:
    """The sums that a bare number may be: so many pounds, or so many pence."""
    return [number, number / 100] if _has_hundredths(currency) else [number]


def _sums(text: str, coin: Coin) -> list[Decimal]:
    """The sum that some text gives in the coin's currency, or nothing."""
    with suppress(Unreadable):
        if said := read_coin(re.sub(r"(?i)^(£[\d.]+)p$", r"\1", text)):
            (worth, unit), currency = said.value, coin.value[1]
            has_cents = _has_hundredths(currency) and currency != "gbp"
            if unit in ("", currency) or (said.currency == "$" and currency in _DOLLARS):
                return [worth]
            if said.currency.lower().removesuffix("s") in _CENTS and has_cents:
                return [said.worth / 100]
    return []
