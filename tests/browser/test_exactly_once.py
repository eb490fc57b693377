"""On bad wifi, a tap is recorded once and in its turn. `tests/js/` has the variations."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.wifi import SlowWifi, deliver, entries
from tests.forks import ForkedServer
from tests.support import hearts, nazareen


def test_a_double_tap_is_two_cards_from_one_player_but_one_undo(seated, server):
    phone = seated(nazareen("Ben 4D"))
    phone.button("Dan", "#follow").dblclick()
    phone.settle()
    assert entries(server, phone)[1:] == ["Dan plays 5D", "Dan plays 6D"]
    phone.let_pass(1)
    phone.button("Undo").dblclick()
    phone.settle()
    assert entries(server, phone)[1:] == ["Dan plays 5D"]


def test_quick_taps_land_once_each_and_in_order_though_a_reply_is_lost(seated, server):
    phone = seated(hearts("Ann 2C"))
    wifi = SlowWifi(phone)
    for card in ("5C", "KC", "3C"):
        phone.tap(f'#pad [value="{card}"]', wait=False, after=0.1)
    expect(phone.page.locator(".pending")).to_have_count(3)
    first = wifi.next_tap()
    assert deliver(phone, first).headers["tap-outcome"] == "recorded"
    first.abort()
    phone.page.unroute_all()
    phone.settle()
    assert entries(server, phone)[1:] == ["Ben plays 5C", "Cat plays KC", "Dan plays 3C"]
    expect(phone.page.locator("#status")).to_be_hidden()


def test_unsent_taps_are_shown_with_the_reason_and_survive_a_reload(seated, server):
    phone = seated(hearts("Ann 2C"))
    wifi, unsent = SlowWifi(phone), phone.page.locator("#unsent")
    phone.card("5C", wait=False)
    phone.card("KC", wait=False)
    wifi.next_tap().fulfill(status=503, headers={"Words": quote("The database is locked.")})
    expect(unsent).to_contain_text("The database is locked.")
    phone.page.reload()
    wifi.next_tap().abort()
    expect(unsent).to_contain_text("Still sending. What you entered is safe on this phone.")
    expect(unsent.locator("li")).to_have_text(["king of clubs", "five of clubs"])
    phone.page.unroute_all()
    phone.settle()
    expect(unsent).to_be_hidden()
    assert entries(server, phone)[1:] == ["Ben plays 5C", "Cat plays KC"]


def test_a_killed_server_loses_nothing_and_phones_return_by_themselves(new_phone, tmp_path):
    with ForkedServer(tmp_path / "data") as server:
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
