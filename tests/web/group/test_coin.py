"""What a coin is worth in a group, and changing that."""

import time

from companion.storage.log_store import StoredAction, group_store
from tests.processes import transaction
from tests.web.club import NIGHT, Club
from tests.web.visitor import words


def test_a_groups_coins_have_one_value(club):
    assert club.add("coin: 10p\n" + NIGHT).status_code == 201
    assert club.add("coin: 0.1 gbp\n" + NIGHT).status_code == 201
    assert club.add("coin: £0.20\n" + NIGHT).json["code"] == "other-coin"
    club.visitor.go_to(f"/t/{club.tables[0]['key']}")
    assert "all have one value" in words(club.visitor.tap("/settings", do="describe", coin="€1"))
    assert "Ben pays Cat £1.80 (18 coins)" in words(club.page("/settle"))


def test_the_groups_coin_is_changed_in_one_place_and_outlasts_its_table(club):
    club.tables.append(club.add("coin: 10p\n" + NIGHT).json)
    club.visitor.go_to(f"/t/{club.tables[2]['key']}")
    club.visitor.press("/settings", "take it out")
    assert "Ben pays Cat 60p" in words(club.page("/settle"))
    club.add("coin: 10p\n" + NIGHT)
    club.set_coin("20p")
    assert "Ben pays Cat £2.40" in words(club.page("/settle"))
    assert [club.add(f"coin: {coin}\n{NIGHT}").status_code for coin in ("10p", "£0.20")] == [
        422,
        201,
    ]


def test_a_change_of_coin_says_what_it_does_and_reaches_every_page_whatever_is_undone(club):
    club.set_coin("10p")
    club.enter(0, "Dan pays Cat 1")
    asked = club.press("/settings", "Save the value", coin="20p")
    assert "Ben owes Cat 60p, which becomes £1.20" in words(asked)
    club.visitor.agree(asked)
    table = f"/t/{club.tables[0]['key']}"
    pages = [
        club.at + screen for screen in ("", "/nights/2026-03-14", "/season", "/balance?name=Cat")
    ]
    for step in ("undo", "redo"):
        club.enter(0, step)
        for page in (*pages, table, f"{table}/scores", f"{table}/settle/2"):
            said = words(club.visitor.get(page))
            assert ("£3.80" in said, "£1.90" in said) == (True, False), page
    for csv in (f"{table}/files/payments.csv", f"{club.at}/payments.csv"):
        assert '"Dan","Cat",1,0.10,"GBP"' in club.visitor.get(csv).text


def test_a_payment_keeps_the_value_that_it_had(club):
    club.pay("Dan", "Cat", 1)
    for coin, coins in (("10p", 2), ("20p", 3)):
        club.set_coin(coin)
        club.pay("Ben", "Cat", coins)
    for screen in ("/history", "/settle", "/balance?name=Cat"):
        for said in ("Dan pays Cat 10p", "Ben pays Cat 20p (2", "Ben pays Cat 60p"):
            assert said in words(club.page(screen))
    amounts = [row.split(",")[-2] for row in club.page("/payments.csv").text.splitlines()[1:]]
    assert list(map(float, amounts)) == [0.1, 0.2, 0.6]


def test_a_sentence_at_a_table_settles_the_groups_line_at_the_groups_coin(club):
    club.add(NIGHT)
    club.set_coin("20p")

    def said(text):
        url = f"/api/tables/{club.tables[0]['key']}/interpret"
        return club.client.post(url, json={"text": text}).json["entries"]

    assert said("Dan paid Cat 60p") == "Dan pays Cat 3"
    assert said("Dan settled up with Cat") == "Dan pays Cat 10"


def test_a_ticked_line_shows_the_money_that_was_paid(club):
    club.set_coin("10p")
    club.pay("Dan", "Cat", 5)
    club.pay("Ann", "Cat", 3)
    club.set_coin("20p")
    page = words(club.page("/settle"))
    assert ("Dan pays Cat 50p 5 coins" in page, "Ann pays Cat £1.00 left Part" in page) == (
        True,
        True,
    )


def test_a_table_whose_group_changed_its_coin_in_format_2_is_shown_at_that_coin(app, visitor):
    club = Club(visitor, "coin: 10p\n" + NIGHT)
    row = StoredAction(3, time.time(), '{"format":2,"action":"value","coin":["20","p"]}')
    with transaction(app):
        group_store.append(group_store.find(club.made["key"]), [row])
    assert "Cat +£3.80" in words(club.page(f"/nights/{club.get()['tables'][0]['date']}")).replace(
        "\u2060", ""
    )
    for screen in ("", "/scores", "/settle/2", "/history"):
        assert "£1.90" not in words(visitor.get(f"/t/{club.tables[0]['key']}{screen}"))
    assert "£3.80" in words(visitor.get(f"/t/{club.tables[0]['key']}"))
