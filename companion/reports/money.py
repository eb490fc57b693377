"""Coins as money, in exact decimals."""

from decimal import Context

from babel.numbers import format_currency, format_decimal, is_currency

from companion.scoring.coin import Coin

_EXACT = Context(prec=60)


def in_money(coins: int, coin: Coin | None) -> str:
    """Empty if a coin has no value. Nothing is rounded: a coin may be worth half a cent."""
    if coin is None:
        return ""
    amount = _EXACT.multiply(coin.worth, coins)
    if is_currency(coin.currency):
        text = format_currency(amount, coin.currency, locale="en", decimal_quantization=False)
    else:
        pattern = "#,##0.00" if coin.worth % 1 else "#,##0"
        number = format_decimal(amount, pattern, locale="en", decimal_quantization=False)
        text = f"{number} {coin.currency}".strip()
    return "−" + text.removeprefix("-") if coins < 0 else text
