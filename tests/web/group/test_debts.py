"""A group's one debt: its payments, and the value of its coin."""

import html

from tests.support import nazareen
from tests.web.club import NIGHT, OWED
from tests.web.visitor import Visitor, words


def test_a_payment_is_made_exactly_once(club):
    version = club.get()["version"]
    first, again = (club.pay("Ben", "cat", 6, id="a", version=version) for _ in range(2))
    assert (first.json["owed"]["Ben"], again.json) == (0, first.json)
    assert club.pay("Ben", "Cat", 5, id="a").status_code == 409
    assert club.pay("Ann", "Cat", 8, version=version).status_code == 409
    for bad in (
        ("Ben", "Ben", 1),
        ("Ben", "Zed", 1),
        ("Ben", "Cat", 0),
        ("Ben", "Cat", 10**7),
        ("Ben", "Cat", True),
    ):
        assert club.pay(*bad).status_code == 422
    assert club.get() == first.json


def test_a_groups_coins_have_one_value(club):
    assert club.add("coin: 10p\n" + NIGHT).status_code == 201
    assert club.add("coin: 0.1 gbp\n" + NIGHT).status_code == 201
    assert club.add("coin: £0.20\n" + NIGHT).json["code"] == "other-coin"
    club.visitor.go_to(f"/t/{club.tables[0]['key']}")
    assert "worth 10p, not €1" in words(club.visitor.press("/settings", "Save", coin="€1"))
    assert "Ben pays Cat £1.80 (18 coins)" in words(club.page("/settle"))


def test_two_phones_that_tick_one_payment_pay_it_once_and_it_can_be_taken_back(app, club):
    other = Visitor(app)
    theirs = other.get(club.at + "/settle")
    club.press("/settle", "Ben pays Cat")
    assert "has already saved" in words(other.press(theirs, "Ben pays Cat"))
    assert club.get()["owed"]["Ben"] == 0
    assert '"Ben","Cat",6' in club.page("/payments.csv").text
    club.press("/settle", "Ben pays Cat")
    assert club.get()["owed"] == OWED
    assert "Ben pays Cat 6 coins (taken back)" in words(club.page("/history"))


def test_a_payment_of_more_than_is_owed_is_asked_about(club):
    asked = club.press("/settle", "Save the payment", payer="Ben", payee="Cat", coins=60)
    assert (club.get()["owed"], "Did Ben really hand Cat 60" in words(asked)) == (OWED, True)
    club.press(asked, "Save it")
    assert club.get()["owed"]["Ben"] == 54


def test_a_parent_settles_for_two_children(club):
    for child in ("Ben", "Dan"):
        club.press(f"/balance?name={child}", "Save", by="Ann")
    assert club.get()["settlement"] == [{"from": "Ann", "to": "Cat", "coins": 19}]
    club.press("/settle", "Ann pays Cat")
    assert set(club.get()["owed"].values()) == {0}


def test_a_debt_can_be_sent_with_a_link_to_watch_that_outlasts_a_rename(app, club):
    message = html.unescape(
        club.page("/balance?name=Ben").text.split('id="debt"')[1].split("</")[0]
    )
    assert "Ben owes 6 coins from Fridays. To settle, pay Cat 6." in message
    club.press("/person?name=Ben", "Rename", new_name="Benjy")
    shared = Visitor(app).get(message.split()[-1])
    assert (club.made["watch_key"] in message, "Benjy Owes 6 coins" in words(shared)) == (
        True,
        True,
    )


def test_the_groups_coin_is_changed_in_one_place_and_outlasts_its_table(club):
    club.tables.append(club.add("coin: 10p\n" + NIGHT).json)
    club.visitor.go_to(f"/t/{club.tables[2]['key']}")
    club.visitor.press("/settings", "take it out")
    assert "Ben pays Cat 60p" in words(club.page("/settle"))
    club.add("coin: 10p\n" + NIGHT)
    club.press("/settings", "Save the value", coin="20p")
    assert "Ben pays Cat £2.40" in words(club.page("/settle"))
    assert [club.add(f"coin: {coin}\n{NIGHT}").status_code for coin in ("10p", "£0.20")] == [
        422,
        201,
    ]


def test_a_payment_typed_at_a_table_is_asked_about_if_the_group_has_had_it(club):
    club.pay("Dan", "Cat", 5)
    club.visitor.go_to(f"/t/{club.tables[0]['key']}")
    assert "In the whole group, Dan owes nothing" in words(club.visitor.tap(text="Dan pays Cat 5"))


def test_a_debt_from_another_night_is_paid_at_a_table_with_no_question(club):
    club.tables.append(club.add(nazareen()).json)
    club.visitor.go_to(f"/t/{club.tables[2]['key']}")
    club.visitor.tap(text="Dan pays Cat 5")
    assert club.get()["owed"]["Dan"] == 0


def test_a_tables_own_figures_are_not_shown_as_debts(club):
    club.pay("Dan", "Cat", 5)
    club.visitor.go_to(f"/t/{club.tables[0]['key']}")
    page = club.visitor.read("/players")
    assert ("Down 5 coins here" in page, "owes" in page) == (True, False)


def test_a_payment_keeps_the_value_that_it_had(club):
    club.pay("Dan", "Cat", 1)
    for coin, coins in (("10p", 2), ("20p", 3)):
        club.press("/settings", "Save the value", coin=coin)
        club.pay("Ben", "Cat", coins)
    for screen in ("/history", "/settle", "/balance?name=Cat"):
        for said in ("Dan pays Cat 10p", "Ben pays Cat 20p (2", "Ben pays Cat 60p"):
            assert said in words(club.page(screen))
    amounts = [row.split(",")[-2] for row in club.page("/payments.csv").text.splitlines()[1:]]
    assert list(map(float, amounts)) == [0.1, 0.2, 0.6]


def test_a_part_payment_is_taken_back_where_it_was_made(club):
    club.pay("Dan", "Cat", 2)
    club.press("/settle", "Take back")
    assert club.get()["owed"] == OWED


def test_a_groups_table_gives_out_no_settlement_of_its_own(club):
    assert club.client.get(f"/t/{club.tables[0]['key']}/files/settlement.csv").status_code == 409


def test_money_is_asked_about_at_a_table_whose_group_has_another_value(club):
    table = club.add("coin: 10p\n" + NIGHT).json

    def said(key):
        body = {"text": "Dan paid Cat 60p"}
        return club.client.post(f"/api/tables/{key}/interpret", json=body).json

    assert said(table["key"])["entries"] == "Dan pays Cat 6"
    club.press("/settings", "Save the value", coin="20p")
    choices = [choice["entries"] for choice in said(table["key"])["choices"]]
    assert choices == ["Dan pays Cat 6", "Dan pays Cat 3"]
    assert said(club.tables[0]["key"])["entries"] == "Dan pays Cat 3"
