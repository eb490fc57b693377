"""The app inside a phone, as it is built and published."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import HOST, attempts
from tests.browser.pocket import LonePhone
from tests.pocket.built import file_in, publish_with
from tests.sheets.layouts import as_workbook
from tests.support import FOUR

pytestmark = [pytest.mark.soak, pytest.mark.xdist_group("pocket")]

FAIL_TO_STORE = """name => {
  const put = IDBObjectStore.prototype.put;
  self.storeAgain = () => (IDBObjectStore.prototype.put = put);
  IDBObjectStore.prototype.put = function (value, key) {
    if (key === "head") throw new DOMException("", name);
    return put.call(this, value, key);
  };
}"""
HOLD_PYTHON = """if (top === self) {
  const RealWorker = Worker;
  window.Worker = function (...given) {
    const worker = { terminate() {} };
    window.startPython = () => {
      const real = new RealWorker(...given);
      real.onmessage = (event) => worker.onmessage(event);
      worker.postMessage = real.postMessage.bind(real);
    };
    return worker;
  };
}"""
NEXT_FORMAT = """
import pathlib, companion.scoring.formats.rows as rows
rows.FORMAT += 1
versions = pathlib.Path("/app/companion/storage/migrations/versions")
last = max(file.name[:4] for file in versions.glob("0*.py"))
(versions / "9999_next.py").write_text(
    f"from alembic import op; revision, down_revision = '9999', '{last}'; "
    "upgrade = lambda: op.execute('CREATE TABLE next_format (id INTEGER)')"
)
"""
BROKEN = "import companion.web.site.home as home; home.render_template = None"


@pytest.fixture
def alone(playwright, browser, tmp_path):
    phone = LonePhone(playwright, tmp_path / "profile").switch_on()
    yield phone
    phone.kill()
    assert phone.errors == []


def fetch_release(phone):
    """Brings on the app's hourly look for a release, and returns the id of the last that it has."""
    for _ in attempts(lambda: "The app is still at its last look for a release"):
        if phone.top.evaluate("clock.hasTimerBeyond(3_000_000)"):
            break
    phone.let_pass_outside(3600)
    return phone.note("next")


def restart(phone, hours_later=0):
    phone.wait_until_kept()
    phone.top.evaluate("ms => clock.setDate(Date.now() + ms)", hours_later * 3600e3)
    phone.top.reload()
    return phone.start_app()


def fill_in(phone, game):
    """Types the names for a new game, and gives its Start button."""
    phone.follow(f"{game} {3 if game == 'Hearts' else 4} to")
    for seat, name in enumerate(FOUR):
        phone.page.fill(f"[name=seat-{seat}]", name)
    return phone.button("Start")


def set_up(phone, game):
    phone.tap(fill_in(phone, game))
    phone.page.wait_for_selector(".play")


def test_from_a_bad_first_download_to_flight_mode_a_kill_and_a_server(alone, site, phone, tmp_path):
    lock = publish_with(site.folder, "licences.txt", b"One small file, which fails first.")
    for site.withheld, site.stalled, words in [
        (["shell.js"], [], "cut off"),
        ([lock], [], "A file is missing"),
        ([], [lock], "cut off"),
    ]:
        alone.top.goto(site.url)
        if site.stalled:
            expect(alone.top.locator("#words")).to_contain_text("Downloading")
            site.wait_until_stalled()
            alone.let_pass_outside(31)
        expect(alone.top.locator("#words")).to_contain_text(words)
    site.stalled = []
    alone.top.get_by_role("button", name="Try again").click()
    alone.start_app()
    site.stop()

    set_up(alone, "Queen Nazareen")
    alone.save(1, "out", 2, 3)
    alone.follow("Say it")
    alone.page.fill("#type [name=text]", "Anne's out and everyone else has two")
    alone.press("Go")
    alone.press("Save")
    alone.follow("Scores")
    alone.follow("Play again")
    alone.press("Play Hearts")
    alone.page.wait_for_selector(".racing")
    alone.save(15, 6, 4)
    alone.wait_until_kept()
    alone.kill()

    # The table is back, and takes hands, before Python has begun to start.
    alone.switch_on().top.add_init_script(HOLD_PYTHON)
    assert alone.start_app(site.url).totals() == {"Ann": 15, "Ben": 6, "Cat": 4, "Dan": 1}
    for _ in range(4):
        alone.save("@1", "Moon", wait=False)
    alone.let_pass(1)
    expect(alone.page.locator("#unsent")).to_contain_text("4 hands are safe on this phone")
    alone.tap(
        alone.page.get_by_role("link", name="Scores"), wait=False
    )  # It overtakes three hands.
    expect(alone.top.locator("#waiting")).to_be_visible()
    alone.top.evaluate("startPython()")
    expect(alone.page.locator("main")).to_contain_text("Ben wins")
    alone.follow("Back")
    assert alone.totals() == {"Ann": 119, "Ben": 6, "Cat": 108, "Dan": 105}
    alone.follow("Menu")
    alone.top.evaluate("history.back()")

    with alone.top.expect_download() as saving:
        alone.tap("#backup a")
    expect(alone.top.get_by_role("dialog")).to_contain_text("Backed up 1 group with 2 games")
    expect(alone.page.locator("#backup")).to_have_count(0)
    saving.value.save_as(file := tmp_path / saving.value.suggested_filename)
    phone.open("/import").page.set_input_files("[type=file]", file)
    phone.press("Read it")
    phone.follow("Open it")
    expect(phone.page.locator("main")).to_contain_text("Ben won the night · 2 games")
    phone.follow("Settle up")
    expect(phone.page.locator(".payment")).to_have_count(2)
    site.start()


def test_a_workbook_storage_that_fails_and_other_tabs(alone, site, tmp_path):
    rows = [["14 March 2026"], ["Оля", "小明", "Cat", "Dan"], *[[25, 1, 0, 0]] * 4]
    (file := tmp_path / "Old.xlsx").write_bytes(as_workbook(Hearts=rows))
    alone.start_app(site.url).unfold("More")
    alone.follow("Bring in")
    restart(alone).page.set_input_files("[type=file]", file)
    alone.press("Read it")
    alone.press("Add 1 game")
    alone.follow("See the standings")
    alone.follow("Back")
    alone.follow("Home")

    # The first failure reloads the page, with the names. If that does not help, the app says so.
    alone.top.workers[0].evaluate(FAIL_TO_STORE, "UnknownError")
    with alone.top.expect_navigation(url=site.url):
        fill_in(alone, "Hearts").click()
    expect(alone.start_app().top.get_by_role("dialog")).to_contain_text("may not have been saved")
    alone.top.get_by_role("button", name="Close").click()
    alone.wait_until_kept()
    alone.top.workers[0].evaluate(FAIL_TO_STORE, "UnknownError")
    alone.press("Start")
    expect(alone.page.locator("main")).to_contain_text("not storing anything")
    alone.top.workers[0].evaluate("() => void storeAgain()")
    alone.follow("Home")
    set_up(alone, "Hearts")

    alone.top.workers[0].evaluate(FAIL_TO_STORE, "QuotaExceededError")
    alone.save(15, 6, 4, wait=False)
    expect(alone.page.locator("#unsent")).to_contain_text("storage is full")
    alone.top.workers[0].evaluate("() => void storeAgain()")
    alone.settle()

    first, table = alone.top, alone.page.url.split("?")[0]
    second = alone.top = alone.new_tab()
    with second.expect_download() as saving:
        alone.start_app(f"{table}/files/record.txt")
    assert "Ann 2 QS, Ben 6" in saving.value.path().read_text("utf-8")
    alone.top = first
    first.get_by_role("button", name="Use it here").click()
    expect(second.locator("#words")).to_contain_text("opened in another tab")
    second.close()
    alone.start_app().save(15, 6, 4)
    assert alone.totals()["Ann"] == 30


def test_an_update_and_its_rollback_across_a_change_of_the_stored_format(alone, site):
    worker, path_is_set = file_in(site.folder, "worker.js"), b"sys.path.insert(0, '/app')"

    def publish(*python):
        run_first = f"; exec(bytes.fromhex('{''.join(python).encode().hex()}'))" if python else ""
        changed = worker.replace(path_is_set, path_is_set + run_first.encode())
        return publish_with(site.folder, "worker.js", changed)

    def runs_and_takes_a_hand(release, ann):
        alone.save(15, 6, 4)
        assert (alone.note("current"), alone.totals()["Ann"]) == (release, ann)

    set_up(alone.start_app(site.url), "Hearts")
    runs_and_takes_a_hand(old := alone.note("current"), 15)

    site.withheld = [publish(NEXT_FORMAT, BROKEN)]
    assert fetch_release(alone) == old  # Not all of it has come.
    site.withheld = []
    broken = fetch_release(alone)
    alone.follow("Menu")
    alone.follow("How to play")
    expect(restart(alone).page.locator("h1")).to_contain_text("How to play")
    assert alone.note("current") == old != broken  # A match is on.
    alone.follow("Back")
    restart(alone, hours_later=7)  # It migrates the games and then fails, so the old one is back.
    assert alone.note("broken") == broken
    runs_and_takes_a_hand(old, 30)

    publish(NEXT_FORMAT)
    new = fetch_release(alone)
    restart(alone, hours_later=7)
    runs_and_takes_a_hand(new, 45)

    publish()  # Its owner goes back to a release that cannot read what the phone now has.
    assert fetch_release(alone) == old
    restart(alone, hours_later=7)
    runs_and_takes_a_hand(new, 60)
    alone.errors = [error for error in alone.errors if not re.search("NoneType", error)]


def test_a_browser_that_cannot_run_it_is_told(phone, site):
    phone.page.goto(site.url.replace("127.0.0.1", HOST))
    expect(phone.page.locator("#words")).to_contain_text("only from an https address")
