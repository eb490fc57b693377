"""On bad wifi and with many scorers, a tap is recorded once or held."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.wifi import deliver, entries, on_taps
from tests.servers import Server
from tests.support import TALLY, hearts, nazareen


def test_a_double_tap_records_one_entry(seated, server):
    phone = seated(nazareen("Ben 4D, Dan 5D"))
    phone.button("Undo").dblclick(delay=60)
    phone.settle()
    assert entries(server, phone) == ["Ben plays 4D"]


def test_a_retry_after_a_lost_reply_records_one_entry(seated, server):
    phone, tries = seated(nazareen("Ben 4D")), []

    def lose_the_first_reply(route):
        tries.append(deliver(phone, route))
        route.abort() if len(tries) == 1 else route.fulfill(response=tries[-1])

    on_taps(phone, lose_the_first_reply)
    phone.press("Dan", "#follow")
    assert [reply.status for reply in tries] == [200, 200]
    assert entries(server, phone) == ["Ben plays 4D", "Dan plays 5D"]
    expect(phone.page.locator("#status")).to_be_hidden()


def test_two_phones_entering_one_hand_record_it_once_and_the_slower_is_told(two_phones, server):
    quick, slow = two_phones(nazareen())
    slow.keys(1, "out", 2, 4)
    quick.keys(1, "out", 2, 3)
    quick.press("Save")
    expect(slow.page.locator("h1")).to_contain_text("Hand 2")
    slow.press("Save")
    expect(slow.page.locator("#held")).to_contain_text("Hand 1: Ann 1, Ben out, Cat 2, Dan 4")
    assert entries(server, slow) == [TALLY]


@pytest.mark.parametrize(
    ("record", "buttons", "recorded"),
    [
        (
            hearts("Ann 2C"),
            [f'#pad [value="{card}"]' for card in ("5C", "KC", "3C", "4S", "9S")],
            ["Ben plays 5C", "Cat plays KC", "Dan plays 3C", "Cat plays 4S", "Dan plays 9S"],
        ),
        (
            nazareen("Ben 4D"),
            [f'#follow [name="player"][value="{seat}"]' for seat in (2, 3, 0, 1, 2)],
            ["Cat plays 5D", "Dan plays 6D", "Ann plays 7D", "Ben plays 8D", "Cat plays 9D"],
        ),
    ],
    ids=["hearts", "nazareen"],
)
def test_five_quick_taps_on_a_slow_server_all_land_in_order(
    seated, server, record, buttons, recorded
):
    phone = seated(record)
    link = phone.context.new_cdp_session(phone.page)
    link.send("Network.enable")
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    link.send("Network.emulateNetworkConditions", slow)
    boxes = [phone.page.locator(button).bounding_box() for button in buttons]
    for box in boxes:
        phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert phone.page.locator(".pending").count() > 1
    phone.settle()
    assert entries(server, phone)[1:] == recorded


def test_an_offline_tap_is_shown_as_unsent_survives_a_reload_and_is_sent(seated, server):
    phone = seated(hearts("Ann 2C"))
    on_taps(phone, lambda route: route.abort())
    phone.card("5C", wait=False)
    phone.card("KC", wait=False)
    expect(phone.page.locator("#unsent li")).to_have_text(["king of clubs", "five of clubs"])
    phone.page.reload()
    expect(phone.page.locator("#unsent li")).to_have_text(["king of clubs", "five of clubs"])
    phone.page.unroute_all(behavior="wait")
    phone.settle()
    expect(phone.page.locator("#unsent")).to_be_hidden()
    assert entries(server, phone)[1:] == ["Ben plays 5C", "Cat plays KC"]


def test_offline_taps_are_held_if_someone_else_played_another_card(seated, server):
    phone = seated(hearts("Ann 2C"))
    phone.context.set_offline(True)
    expect(phone.page.locator("#out-of-touch")).to_be_visible()
    phone.card("5C", wait=False)
    phone.card("KC", wait=False)
    server.enter(phone.key, "9C")
    phone.context.set_offline(False)
    phone.settle()
    expect(phone.page.locator("#held")).to_contain_text("got in first: Ben plays 9")
    expect(phone.page.locator("#held")).to_contain_text("it would be: Cat plays 5")
    expect(phone.page.locator("#unsent")).to_contain_text("king of clubs")
    assert entries(server, phone)[1:] == ["Ben plays 9C"]
    phone.press("Discard", "#held")
    expect(phone.page.locator("#held")).to_contain_text("Held: king of clubs")
    phone.press("Record anyway")
    assert entries(server, phone)[1:] == ["Ben plays 9C", "Cat plays KC"]


def test_taps_behind_a_refused_one_wait_for_its_owner(seated, server):
    phone = seated(hearts("Ann 2C"))
    phone.context.set_offline(True)
    phone.card("2C", wait=False)
    phone.card("KC", wait=False)
    phone.context.set_offline(False)
    phone.settle()
    expect(phone.page.locator("#held")).to_contain_text("Ann already played")
    phone.page.reload()
    assert entries(server, phone) == ["Ann plays 2C"]
    phone.press("Discard", "#held")
    assert entries(server, phone) == ["Ann plays 2C", "Ben plays KC"]


def test_a_killed_server_loses_nothing_and_phones_return_by_themselves(new_phone, tmp_path):
    with Server(tmp_path / "data") as server:
        phone = new_phone(server).open(f"/t/{server.create(hearts('Ann 2C'))['key']}")
        phone.card("5C")
        server.kill()
        expect(phone.page.locator("#out-of-touch")).to_be_visible()
        phone.card("KC", wait=False)
        server.start()
        phone.settle()
        phone.let_pass(2)
        expect(phone.page.locator(".for-cards .prompt")).to_contain_text("Dan plays")
        expect(phone.page.locator("#out-of-touch")).to_be_hidden()
        assert entries(server, phone)[1:] == ["Ben plays 5C", "Cat plays KC"]
        assert server.stop() == 0
        assert "timeout graceful shutdown" not in server.said()


def test_a_locked_database_is_explained_and_the_tap_waits(new_phone, tmp_path):
    with Server(tmp_path / "data") as server:
        phone = new_phone(server).open(f"/t/{server.create(hearts('Ann 2C'))['key']}")
        with closing(sqlite3.connect(server.data / "companion.sqlite3")) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            phone.card("5C", wait=False)
            expect(phone.page.locator("#unsent")).to_contain_text("locked by another program")
            assert entries(server, phone) == ["Ann plays 2C"]
        phone.settle()
        expect(phone.page.locator(".for-cards .prompt")).to_contain_text("Cat plays")
        assert entries(server, phone) == ["Ann plays 2C", "Ben plays 5C"]


def test_an_entry_typed_again_later_is_not_taken_for_a_double_tap(seated, server):
    phone = seated(nazareen("Ben 4D"), "?mode=type")
    phone.context.set_offline(True)
    for text in ("stop", "8S", "stop"):
        phone.page.fill("#type [name=text]", text)
        phone.page.keyboard.press("Enter")
    phone.context.set_offline(False)
    phone.settle()
    assert entries(server, phone)[1:] == ["stop", "Ben plays 8S", "stop"]


def test_a_correction_to_a_hand_that_has_gone_is_held(seated, server):
    phone = seated(nazareen(TALLY), "/hands/1")
    phone.unfold("The dealer")
    phone.choose("player", 2, "#dealer")
    phone.press("Preview", "#dealer")
    server.enter(phone.key, "undo")
    phone.press("Save correction")
    expect(phone.page.locator("#held")).to_contain_text("The correction of hand 1")


def test_taps_left_unsent_by_the_first_release_are_sent(seated, server):
    phone = seated(hearts("Ann 2C"))
    taps = [
        {"id": card, "at": 1, "url": f"/t/{phone.key}?mode=cards", "form": "pad", "says": card}
        | {"version": version, "fields": [["do", "text"], ["hand", "1"], ["text", card]]}
        for card, version in (("5C", "1"), ("KC", None))
    ]
    phone.page.evaluate(
        "([key, taps]) => localStorage.setItem(`outbox:/t/${key}`, JSON.stringify(taps))",
        [phone.key, taps],
    )
    phone.page.reload()
    phone.settle()
    assert entries(server, phone)[1:] == ["Ben plays 5C", "Cat plays KC"]
