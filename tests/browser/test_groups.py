"""A group, week after week."""

import json
from datetime import datetime

from playwright.sync_api import expect

from tests.browser.wifi import offline
from tests.support import nazareen


def new_night(phone, day, game, toggle=(), newcomer=None):
    phone.set_date(datetime.fromisoformat(f"{day}T20:00"))
    phone.open("/").counting()
    phone.follow("Play tonight")
    for name in toggle:
        phone.tap(f'[name="here-{name}"]')
    if newcomer:
        phone.page.fill('[name="new-0"]', newcomer)
    phone.press(f"Start {game}")
    phone.page.wait_for_selector(".play")


def hand(phone, *keys):
    phone.keys(*keys)
    phone.press("Save")


def test_three_nights_of_both_games_with_a_changing_roster_end_all_square(server, new_phone):
    phone, other = new_phone(), new_phone()
    first = "date: 2026-03-06\ncoin: 10p\n" + nazareen()
    phone.open(f"/t/{server.create(first)['key']}")
    hand(phone, 1, "out", 2, 3)
    phone.follow("Menu")
    phone.follow("Make a group")
    phone.page.fill("[name=name]", "Fridays")
    phone.press("Make the group")
    phone.page.wait_for_url("**/g/*")
    group = phone.page.url.removeprefix(phone.origin)

    new_night(phone, "2026-03-13", "Hearts")
    assert phone.counting() == 2
    for _ in range(4):
        hand(phone, "@0", "Moon")
    phone.follow("Switch game")
    phone.press("Play Queen Nazareen")
    expect(phone.page.locator(".news")).to_contain_text("Earlier debts carry over")
    hand(phone, "out", 1, 1, 4)

    other.open(group + "/settle")
    new_night(phone, datetime.now().astimezone().date(), "Queen", ["Ben", "Ann", "Ann"], "Eve")
    expect(phone.page.locator(".tile .name")).to_have_text(["Cat", "Dan", "Ann", "Eve"])
    hand(phone, 2, "out", 1, 5)
    expect(other.page.locator(".payment", has_text="Eve").first).to_be_visible()
    other.follow("Back")
    other.follow("Join")
    other.page.wait_for_selector(".play")
    totals = phone.page.locator(".total").all_text_contents()
    expect(other.page.locator(".total")).to_have_text(totals)

    phone.open(group)
    expect(phone.page.locator("#in-play")).to_contain_text("Continue")
    expect(phone.page.locator("#told")).to_be_hidden()
    places = phone.page.locator(".ranked").first.locator(".place")
    expect(places).to_have_count(5)
    expect(places.last).to_be_in_viewport(ratio=1)

    phone.open(group + "/nights/2026-03-13")
    expect(phone.page.locator(".state")).to_contain_text("Ann won the night")
    phone.follow("Settle up")
    other.follow("Scores")
    other.follow("Settle up")
    expect(other.page.locator(".payment").first).to_contain_text("0p")
    with offline(other):
        other.tap(other.page.locator(".payment").first)
        phone.tap(phone.page.locator(".payment").first)
    expect(other.page.locator("#told")).to_contain_text("has already saved")
    while phone.page.locator(".payment:not(.paid)").count():
        phone.tap(phone.page.locator(".payment:not(.paid)").first)
    expect(other.page.locator("#all-square")).to_be_visible()
    assert (
        '"owed": {"Ann": 0, "Ben": 0, "Cat": 0, "Dan": 0, "Eve": 0}'
        in (server.request("GET", f"/api/groups/{group[3:]}")[1])
    )


def test_part_of_a_line_is_paid_offline_and_a_tables_screen_shows_it_live(server, new_phone):
    phone, other = new_phone(), new_phone()
    group = json.loads(server.request("POST", "/api/groups", '{"name": "Fridays"}')[1])["key"]
    record = "coin: 10p\n" + nazareen("tally: Ann 5, Ben 3, Cat 0, Dan 2")
    table = json.loads(server.request("POST", f"/api/groups/{group}/tables", record)[1])["key"]
    other.open(f"/t/{table}/players")
    phone.open(f"/g/{group}/settle")
    with offline(phone):
        phone.tap(phone.page.locator(".listed summary").first)
        phone.page.locator("[name=amount]").first.fill("20")
        phone.tap(phone.page.locator(".listed .primary").first)
    phone.press("20p", "#answer")
    expect(phone.page.locator(".payment").first).to_contain_text("30p left of 50p")
    expect(other.page.locator(".seated").first).to_contain_text("owes 30p")
