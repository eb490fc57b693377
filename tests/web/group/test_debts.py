"""A group's one debt, and the payments that clear it."""

import html
import re

import pytest

from tests.support import nazareen
from tests.web.club import OWED, Club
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
    asked = club.press("/settle", "Save the payment", payer="Ben", payee="Cat", amount="60")
    assert (club.get()["owed"], "Did Ben really hand Cat 60" in words(asked)) == (OWED, True)
    club.press(asked, "Save it")
    assert club.get()["owed"]["Ben"] == 54


@pytest.mark.parametrize("amount", ["50p", "0.50", "£0.50", "£.5", "50 pence", "5 coins", " 0,50 "])
def test_part_of_a_line_is_paid_in_money_or_coins(club, amount):
    club.set_coin("10p")
    club.press("/settle", "Paid this", "part-0-2", amount=amount)
    assert "Ann pays Cat 30p left of 80p" in words(club.page("/settle"))


@pytest.mark.parametrize(("answer", "left"), [("50p", -3), ("£5.00", 42)])
def test_a_bare_number_is_asked_about(club, answer, left):
    club.set_coin("10p")
    asked = club.press("/settle", "Paid this", "part-0-2", amount="50")
    assert ("How much is “50”?" in words(asked), club.get()["owed"]) == (True, OWED)
    club.visitor.agree(club.press(asked, answer))
    assert club.get()["owed"]["Ann"] == left


def test_an_amount_that_is_refused_stays_in_its_form(club):
    club.set_coin("10p")
    refused = club.press("/settle", "Paid this", "part-0-2", amount="15p")
    assert "“15p” is not a whole number of coins, at 10p each" in words(refused)
    assert refused.text.count('value="15p"') == 1


def test_a_debt_is_forgiven_in_part_or_whole_and_is_never_coins_paid(club):
    club.press("/settle", "Let this off", "part-0-2", amount="3")
    club.press("/settle", "Let off all", "forgive-1-2")
    assert club.get()["owed"] == {"Ann": -5, "Ben": 0, "Cat": 10, "Dan": -5}
    assert [paid["forgiven"] for paid in club.get()["payments"]] == [True, True]
    assert "Cat lets Ben off 6 coins" in words(club.page("/history"))
    assert len(club.page("/payments.csv").text.splitlines()) == 1


def test_payments_are_dated_and_listed_oldest_first_with_those_at_tables(club):
    club.press("/settle", "Paid this", "part-0-2", amount="3", day="2026-04-01")
    club.pay("Ben", "Cat", 1, date="2026-03-01", forgiven=True)
    club.enter(0, "Dan pays Cat 2")
    assert [tuple(paid.values()) for paid in club.get()["payments"]] == [
        ("Ben", "Cat", 1, "2026-03-01", True),
        ("Dan", "Cat", 2, "2026-03-14", False),
        ("Ann", "Cat", 3, "2026-04-01", False),
    ]
    for bad in ({"date": "1 March"}, {"date": 5}, {"forgiven": "yes"}):
        assert club.pay("Ben", "Cat", 1, **bad).status_code == 422
    later = club.press("/settle", "Paid this", "part-0-2", amount="1", day="2999-01-01")
    assert "still to come" in words(later)


def test_an_id_is_not_used_again_to_forgive_what_it_paid(club):
    club.pay("Ben", "Cat", 1, id="a")
    assert club.pay("Ben", "Cat", 1, id="a", forgiven=True).status_code == 409


@pytest.mark.parametrize(
    ("screen", "label"), [("/history", "Take back"), ("/settle", "Dan pays Cat")]
)
def test_a_payment_at_a_table_is_shown_and_taken_back_in_the_group(club, screen, label):
    club.enter(0, "Dan pays Cat 5")
    assert "Dan pays Cat 5 coins. 14 March 2026, at Queen Nazareen" in words(club.page("/history"))
    club.press(screen, label)
    assert (club.get()["owed"], club.get()["payments"]) == (OWED, [])
    assert club.client.get(f"/api/tables/{club.tables[0]['key']}").json["owed"] == OWED


def test_a_tick_that_missed_the_same_payment_at_a_table_does_not_count_twice(club):
    stale = club.page("/settle")
    club.enter(0, "Dan pays Cat 5")
    assert "has already saved" in words(club.press(stale, "Dan pays Cat"))
    assert club.get()["owed"]["Dan"] == 0


def test_use_mine_takes_back_the_payment_that_was_made_at_a_table(club):
    stale = club.page("/settle")
    club.enter(0, "Dan pays Cat 2")
    club.press(club.press(stale, "Dan pays Cat"), "Use mine")
    assert [paid["coins"] for paid in club.get()["payments"]] == [5]


def test_a_debt_can_be_sent_with_a_link_to_watch_that_outlasts_a_rename(app, club):
    message = html.unescape(
        club.page("/balance?name=Ben").text.split('id="debt"')[1].split("</")[0]
    )
    assert "Fridays: Ben owes 6 coins. To settle, pay Cat 6 coins." in message
    club.press("/person?name=Ben", "Rename", new_name="Benjy")
    shared = Visitor(app).get(message.split()[-1])
    assert (club.made["watch_key"] in message, "Benjy Owes 6 coins" in words(shared)) == (
        True,
        True,
    )


def test_a_payment_typed_at_a_table_is_asked_about_if_the_group_has_had_it(club):
    club.pay("Dan", "Cat", 5)
    club.visitor.go_to(f"/t/{club.tables[0]['key']}")
    assert "In the whole group, Dan owes Cat nothing" in words(
        club.visitor.tap(text="Dan pays Cat 5")
    )


def test_a_debt_from_another_night_is_paid_at_a_table_with_no_question(club):
    club.tables.append(club.add(nazareen()).json)
    club.visitor.go_to(f"/t/{club.tables[2]['key']}")
    club.visitor.tap(text="Dan pays Cat 5")
    assert club.get()["owed"]["Dan"] == 0


def test_a_part_payment_is_taken_back_where_it_was_made(club):
    club.pay("Dan", "Cat", 2)
    club.press("/settle", "Take back")
    assert club.get()["owed"] == OWED


@pytest.mark.parametrize("screen", ["/scores", "/players", "/settle/3", "/settings"])
def test_a_tables_screen_that_shows_debts_waits_on_its_group(club, screen):
    url = f"/t/{club.tables[0]['key']}{screen}"
    versions = re.search(
        r'data-version="(\d+)" data-group-version="(\d+)"', club.client.get(url).text
    )
    headers = {
        "HX-Request": "true",
        "After-Version": versions[1],
        "After-Group-Version": versions[2],
    }
    assert club.client.get(url, headers=headers).headers["Wait-On"] == f"-1 {versions[2]}"
    club.pay("Dan", "Cat", 5)
    assert club.client.get(url, headers=headers).status_code == 200


def test_a_new_seat_changes_no_line(visitor):
    tally = "tally: {} 2, {} 2, {} 2, {} 0"
    tables = (["Ann", "Ben", "Dan", "Cat"], ["Eve", "Fay", "Hal", "Gus"])
    club = Club(visitor, *(nazareen(tally.format(*names), players=names) for names in tables))
    before = club.get()["settlement"]
    club.enter(0, "Hal joins after Ann")
    assert club.get()["settlement"] == before


def test_a_group_that_is_made_from_a_table_keeps_the_list_that_people_were_told(visitor):
    body = "tally: Ann 4, Ben 3, Cat 0, Dan 1\ntally: Ann 5, Ben 3, Cat 1, Dan 0\nAnn pays Dan 2"
    told = visitor.create(nazareen(body)).summary()
    assert not told["settlement_is_fewest"]
    group = visitor.press("/group", "Make the group").location
    assert (
        visitor.get(group.replace("/g/", "/api/groups/")).json["settlement"] == told["settlement"]
    )
