"""Reads an amount of coins, which may have been said in money: `five`, `£1.20`, `two 20p coins`."""

from decimal import Decimal
from typing import NamedTuple

from companion.english.topics.scene import Scene, Unclear
from companion.english.words.phrases import CURRENCIES, HUNDREDTHS, MONEY
from companion.english.words.terms import Kind, SentenceReading, Term

_SYMBOLS = ("£", "$", "€")
AMOUNT_KINDS = (Kind.NUMBER, Kind.CURRENCY, Kind.MONEY)


class _Sum(NamedTuple):
    """A sum in whole units, such as pounds, and the currencies that its words may mean."""

    worth: Decimal
    currency: frozenset[str] | None = None


def with_sums(reading: SentenceReading) -> SentenceReading:
    """The reading with the words of each sum of money made into one `MONEY` term."""
    terms, at = list[Term](), 0
    while at < len(reading):
        if not (found := _sum_at(reading, at)):
            terms.append(reading[at])
            at += 1
            continue
        (worth, currency), at = found
        at = reading.skip(at, Kind.UNIT)
        if terms and terms[-1].kind is Kind.NUMBER:  # `two 20p coins`
            worth *= terms.pop().value
        if [term.kind for term in terms[-2:]] == [Kind.MONEY, Kind.AND]:  # `a pound and 20p`
            worth += terms[-2].value.worth
            del terms[-2:]
        terms.append(Term(Kind.MONEY, _Sum(worth, currency)))
    return SentenceReading(terms)


def _sum_at(reading: SentenceReading, at: int) -> tuple[_Sum, int] | None:
    """The sum of money that begins at this index, if any does, and the index after it."""
    currency = None
    if is_prefixed := reading[at].said in _SYMBOLS:
        currency, at = reading[at].value, reading.skip(at, Kind.CURRENCY, Kind.UNIT)
    if reading.kind_at(at) not in AMOUNT_KINDS:
        return None
    is_one = reading[at].kind is Kind.CURRENCY  # `the dollar`
    worth, end = Decimal(1 if is_one else reading[at].value), at + (not is_one)
    if not is_prefixed and reading.kind_at(end) is Kind.CURRENCY:
        is_count = reading[at].kind is Kind.NUMBER and reading.kind_at(end + 2) in AMOUNT_KINDS
        if is_count and reading[end].said in _SYMBOLS:
            return None  # `two £1 coins`
        currency, end = reading[end].value, end + 1
    unit = reading[end].value if reading.kind_at(end) is Kind.UNIT else None
    if unit == HUNDREDTHS:
        return _Sum(worth.scaleb(-2), currency), end + 1
    end += unit == MONEY
    if currency and unit == MONEY and reading.kind_at(end) is Kind.NUMBER:  # `one pound fifty`
        worth, end = worth + Decimal(reading[end].value).scaleb(-2), end + 1
        end += reading.kind_at(end) is Kind.UNIT
    return (_Sum(worth, currency), end) if currency or reading[at].kind is Kind.MONEY else None


def in_coins(amount: Term, scene: Scene) -> int:
    """A number or a sum of money as coins."""
    if amount.kind is Kind.NUMBER:
        return int(amount.value)
    coin = scene.coin
    said, unit = amount.value, coin and coin.in_whole_units
    worth, currency = (unit.worth, unit.currency.lower()) if unit else (Decimal(0), "")
    currencies = said.currency or frozenset().union(*CURRENCIES.values())
    if currency not in currencies or said.worth % worth:
        raise Unclear("Say how many coins that is" + (f", at {coin} each." if coin else "."))
    return int(said.worth / worth)


def amounts_in(reading: SentenceReading, scene: Scene) -> list[int]:
    """The amounts in a reading that has been through `with_sums`. `Five coins, 50p` is one."""
    said = reading.only(Kind.NUMBER, Kind.MONEY)
    amounts = [in_coins(term, scene) for term in said]
    return amounts[:1] if len({*amounts}) == 1 and len(said.facts) == 2 else amounts


def read_amount(reading: SentenceReading, scene: Scene, advice: str) -> int:
    """The reading's one amount. Raises `Unclear` with the advice if there is not just one."""
    amounts = amounts_in(with_sums(reading), scene)
    if len(amounts) != 1:
        raise Unclear(advice)
    return amounts[0]
