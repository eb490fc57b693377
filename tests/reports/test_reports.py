import csv
import io
from itertools import pairwise

import pytest

from companion.reports.chart import LABEL_HEIGHT, chart_of
from companion.reports.money import in_money
from companion.reports.spreadsheet import score_sheet_csv, settlement_csv
from companion.reports.wording import chat_text
from companion.scoring.book import Book
from companion.scoring.coin import read_coin
from tests.support import hearts, nazareen


@pytest.mark.parametrize(
    ("coin", "coins", "money"),
    [
        ("0,05 EUR", 3, "€0.15"),
        ("0.1 usd", -3, "−$0.30"),
        ("0.005 GBP", 3, "£0.015"),
        ("10 JPY", 150, "¥1,500"),
        ("€ .10", 3, "0.30 €"),
        ("2 sweets", 4, "8 sweets"),
    ],
)
def test_money_is_exact_in_any_currency(coin, coins, money):
    assert in_money(coins, read_coin(coin)) == money


def cells(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC))


def test_in_a_spreadsheet_names_stay_text_and_scores_stay_numbers():
    body = "coin: 0.05 EUR\ntally: =1+1 1, -Ben 0, @Cat 2, Zoë 3\n"
    book = Book.read(nazareen(body + "+Eve joins", players=["=1+1", "-Ben", "@Cat", "Zoë"]))
    assert cells(score_sheet_csv(book)) == [
        ["Hand", "Dealer", "'=1+1", "'-Ben", "'@Cat", "Zoë", "'+Eve"],
        [1, "'=1+1", -1, 6, -2, -3, ""],
        ["Total", "", -1, 6, -2, -3, 0],
    ]
    assert cells(settlement_csv(book))[1] == ["'=1+1", "'-Ben", 1, 0.05, "EUR"]


def test_the_chat_text_has_standings_facts_and_payments():
    record = nazareen(
        "Cat misses QD\ntally: Ann 1, Ben 0, Cat 2, Dan 3\nAnn pays Ben 1", "missed-payments=on"
    )
    assert chat_text(Book.read(record)).split("\n\n")[1:] == [
        "Ben: +6\nAnn: −1\nCat: −2\nDan: −3",
        "Hands won: Ben 1\nQueen Nazareen played: Cat 1\nPayments forgotten: Cat 1",
        "Cat pays Ben 2 coins\nDan pays Ben 3 coins",
    ]


def test_a_queen_is_credited_only_where_the_scores_leave_no_doubt():
    body = "scores: Ann 13, Ben 13, Cat 0, Dan 0\nscores: Ann 26, Ben 26, Cat 0, Dan 26"
    assert "Grand Slams: Cat 1\nQueens taken: Cat 1\n" in chat_text(Book.read(hearts(body)))


def test_the_chart_marks_the_target_and_keeps_equal_totals_labels_apart():
    chart = chart_of(Book.read(hearts("tally: Ann 13 QS, Ben 0, Cat 0, Dan 0")).table)
    assert chart.target == (100, min(y for _, y in chart.levels))
    heights = sorted(trace.label_y for trace in chart.traces)
    assert all(below - above >= LABEL_HEIGHT - 0.1 for above, below in pairwise(heights))
