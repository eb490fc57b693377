import csv
import io
from itertools import pairwise

import pytest

from companion.files import read_book
from companion.reports.chart import LABEL_HEIGHT, chart_of
from companion.reports.downloads import score_sheet_csv, settlement_csv
from companion.reports.games import reporter_of
from companion.reports.history import describe
from companion.reports.money import MoneyWords
from companion.scoring.money.coin import read_coin
from tests.support import hearts, log_of, nazareen


@pytest.mark.parametrize(
    ("coin", "coins", "money"),
    [
        ("0,05 EUR", 3, "€0.15"),
        ("0.1 usd", -3, "−$0.30"),
        ("0.005 GBP", 3, "£0.015"),
        ("10 JPY", 150, "¥1,500"),
        ("€ .10", 3, "€0.30"),
        ("1p", 12, "12p"),
        ("10p", -3, "−30p"),
        ("10p", 13, "£1.30"),
        ("£0.10", 14, "£1.40"),
        ("10p", 42, "£4.20"),
        ("$0.25", 3, "$0.75"),
        ("a penny", -3, "−3p"),
        ("1 pen", 3, "3 pens"),
        ("1 pen", 1, "1 pen"),
        ("1 match", 2, "2 matches"),
        ("1 kr", 2, "2 kr"),
        ("2 sweets", 4, "8 sweets"),
    ],
)
def test_money_is_exact_in_any_currency(coin, coins, money):
    assert MoneyWords((), read_coin(coin)).worth(coins) == money


def cells(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC))


def test_in_a_spreadsheet_names_stay_text_and_scores_stay_numbers():
    body = "coin: 0.05 EUR\ntally: =1+1 1, -Ben 0, @Cat 2, Zoë 3\n"
    book = read_book(nazareen(body + "+Eve joins", players=["=1+1", "-Ben", "@Cat", "Zoë"]))
    assert cells(score_sheet_csv(book)) == [
        ["Hand", "Dealer", "'=1+1", "'-Ben", "'@Cat", "Zoë", "'+Eve"],
        [1, "'=1+1", -1, 6, -2, -3, ""],
        ["Total", "", -1, 6, -2, -3, 0],
    ]
    assert cells(settlement_csv(book.table.ledger.settlement.due, book.names, book.header.coin))[
        1
    ] == ["'=1+1", "'-Ben", 1, 0.05, "EUR"]


def test_the_chat_text_has_standings_facts_and_payments():
    record = nazareen(
        "Cat misses QD\ntally: Ann 1, Ben 0, Cat 2, Dan 3\nAnn pays Ben 1", "missed-payments=on"
    )
    assert reporter_of(read_book(record)).chat_text().split("\n\n") == [
        "Cat pays Ben 2 coins\nDan pays Ben 3 coins",
        "Queen Nazareen\nAfter 1 hand",
        "Ben: +6\nAnn: −1\nCat: −2\nDan: −3",
        "Hands won: Ben 1\nQueen Nazareen played: Cat 1\nPayments forgotten: Cat 1",
    ]


def test_a_queen_is_credited_only_where_the_scores_leave_no_doubt():
    body = "scores: Ann 13, Ben 13, Cat 0, Dan 0\nscores: Ann 26, Ben 26, Cat 0, Dan 26"
    text = reporter_of(read_book(hearts(body))).chat_text()
    assert "Moons shot: Cat 1\nQueens taken: Cat 1\n" in text


def test_the_chart_marks_the_target_and_keeps_equal_totals_labels_apart():
    chart = chart_of(read_book(hearts("tally: Ann 13 QS, Ben 0, Cat 0, Dan 0")).table)
    assert chart.target == (100, min(y for _, y in chart.y_ticks))
    heights = sorted(trace.label_y for trace in chart.traces)
    assert all(below - above >= LABEL_HEIGHT - 0.1 for above, below in pairwise(heights))


@pytest.mark.parametrize(
    ("record", "text", "words"),
    [
        (hearts("Ann deals"), "rules: target=150", "The game now ends at 150"),
        (
            hearts(),
            "tally: Ann 2 QS, Ben 6, Cat 4, Dan 1",
            "Hand 1: Ann 15, Ben 6, Cat 4, Dan 1 (Ann took Q♠)",
        ),
        (hearts("Ann 2C"), "Ben fined 5", "Ben is fined 5 points"),
        (hearts("Ann 2C"), "void hand 1", "Hand 1 is dealt again"),
        (nazareen("Ann deals"), "rules: kiss=on", "The house rule “The Kiss” is now on"),
        (nazareen("Ben 4D"), "stop", "The run stops at 4♦"),
        (nazareen(), "Cat collects QD", "Cat wins 3 coins from everyone for Q♦"),
        (nazareen(), "Eve joins after Cat", "Eve joins, on Cat's left"),
    ],
)
def test_the_history_speaks_plainly(record, text, words):
    assert describe(log_of(record, text).last_event) == words
