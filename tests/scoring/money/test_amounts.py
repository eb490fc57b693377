import pytest

from companion import Refusal
from companion.reports.money import MoneyWords
from companion.scoring.money.amounts import coins_in, is_in_doubt
from companion.scoring.money.coin import read_coin


@pytest.mark.parametrize(
    ("coin", "text", "coins"),
    [
        ("", "5", 5),
        ("", "5 Coins", 5),
        ("10p", "£1", 10),
        ("10p", "£1.20p", 12),
        ("10p", "1 pound", 10),
        ("10p", "1 coin", 1),
        ("0.10 GBP", "50P", 5),
        ("£1", "5", 5),
        ("0.05 EUR", "0,50 €", 10),
        ("0.05 EUR", "50c", 10),
        ("0.25 AUD", "$1", 4),
        ("$0.25", "50 cents", 2),
        ("25 cents", "50 cents", 2),
        ("2 sweets", "6 sweets", 3),
    ],
)
def test_an_amount_with_one_meaning_is_not_asked_about(coin, text, coins):
    assert (coins_in(text, read_coin(coin)), is_in_doubt(text, read_coin(coin))) == ([coins], False)


@pytest.mark.parametrize(
    ("coin", "text", "meanings"),
    [
        ("10p", "50", [5, 50, 500]),
        ("10p", "15", [15, 150]),
        ("30p", "5", [5]),
        ("1p", "12", [12, 1200]),
        ("£1", "100", [1, 100]),
        ("2 sweets", "6", [3, 6]),
    ],
)
def test_a_bare_number_may_be_coins_or_money(coin, text, meanings):
    assert (coins_in(text, read_coin(coin)), is_in_doubt(text, read_coin(coin))) == (meanings, True)


@pytest.mark.parametrize("coin", ["", "10p"])
@pytest.mark.parametrize(
    "text",
    ["", "0", "-5", "15p", "€1", "50c", "five", "1,000", "9" * 30, "2000000 coins", "²", "1e3"],
)
def test_what_is_no_amount_is_refused(coin, text):
    with pytest.raises(Refusal):
        coins_in(text, read_coin(coin))


@pytest.mark.parametrize("coin", ["1p", "0.01 GBP", "a penny"])
def test_a_penny_is_not_counted_twice(coin):
    assert MoneyWords((), read_coin(coin)).coins(12) == "12p"
