"""The app inside a phone, as it is built and published."""

import gzip
import json
import shutil

import pytest
from playwright.sync_api import expect

from scripts.pocket import site
from tests.browser.phones import HOST, attempts
from tests.browser.pocket import Host, LonePhone
from tests.browser.webkit import webkit
from tests.sheets.layouts import as_workbook
from tests.support import FOUR

pytestmark = pytest.mark.xdist_group("pocket")

NO_ROOM = """() => {
  const put = IDBObjectStore.prototype.put;
  self.makeRoom = () => (IDBObjectStore.prototype.put = put);
  IDBObjectStore.prototype.put = function (value, key) {
    if (key === "head") throw new DOMException("", "QuotaExceededError");
    return put.call(this, value, key);
  };
}"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("building the app for a phone needs Node.js and npm")
    folder = tmp_path_factory.mktemp("pocket") / "site"
    assert site.build(folder) < 9_500_000
    return folder


@pytest.fixture
def host(built, tmp_path):
    host = Host(shutil.copytree(built, tmp_path / "site")).start()
    yield host
    host.stop()


@pytest.fixture
def alone(playwright, browser, tmp_path):
    phone = LonePhone(playwright, tmp_path / "profile").switch_on()
    yield phone
    phone.kill()
    assert phone.errors == []


def publish_another(folder, changed="app/static/css/base.css", line=b":root { --release: next }"):
    """Publishes a release with one more line in a file, and returns that file's digest."""
    release = json.loads((folder / "release.json").read_bytes())
    [file] = (file for file in release["files"] if file["path"] == changed)
    content = gzip.decompress((folder / "files" / f"{file['sha256']}.bin").read_bytes()) + line
    file |= site.write_file(folder, changed, content)
    (folder / "release.json").write_bytes(site.release_json(release["files"]))
    return file["sha256"]


def is_updated(phone):
    return bool(
        phone.page.evaluate("getComputedStyle(document.body).getPropertyValue('--release')")
    )


def is_fetched(phone):
    """Whether a new release is waiting, after the app's next hourly look for one."""
    for _ in attempts(lambda: "The app is still at its last look for a release"):
        if phone.top.evaluate("clock.hasTimerBeyond(3_000_000)"):
            break
    phone.let_pass_outside(3600)
    return phone.top.evaluate("async () => (await import('./releases.js')).isWaiting()")


def set_up(phone, game):
    phone.follow(f"{game} ")
    for seat, name in enumerate(FOUR):
        phone.page.fill(f"[name=seat-{seat}]", name)
    phone.press("Start")
    phone.page.wait_for_selector(".play")


def hand(phone, *keys):
    phone.keys(*keys)
    phone.press("Save")


def test_from_one_visit_to_flight_mode_a_kill_an_update_and_a_server(alone, host, phone, tmp_path):
    alone.start_app(host.url)
    host.stop()
    expect(alone.page.locator("main")).to_contain_text("on this phone only")
    set_up(alone, "Queen Nazareen")
    hand(alone, 1, "out", 2, 3)
    alone.follow("Say it")
    alone.page.fill("#type [name=text]", "Anne's out and everyone else has two")
    alone.press("Go")
    alone.press("Save")
    alone.follow("Scores")
    alone.follow("Play again")
    alone.press("Play Hearts")
    alone.page.wait_for_selector(".racing")
    hand(alone, 15, 6, 4)
    alone.kill()

    alone.switch_on().start_app(host.url)
    assert alone.totals() == {"Ann": 15, "Ben": 6, "Cat": 4, "Dan": 1}
    alone.follow("Menu")
    expect(alone.page.locator("main")).not_to_contain_text("Invite")
    alone.top.evaluate("history.back()")
    alone.page.wait_for_selector(".play")

    host.withheld = [publish_another(host.folder)]
    host.start()
    assert not is_fetched(alone)
    host.withheld = []
    assert is_fetched(alone)
    host.stop()
    alone.top.reload()
    assert not is_updated(alone.start_app())  # A match is on.
    for _ in range(4):
        hand(alone, "@1", "Moon")
    # The first table has no end, so it counts as in play until the evening is over.
    alone.top.workers[0].evaluate(
        "() => { const now = Date.now; Date.now = () => now() + 7 * 3600e3; }"
    )
    alone.follow("Menu")
    with alone.top.expect_navigation(url=host.url):
        alone.page.get_by_role("link", name="Home").click()
    assert is_updated(alone.start_app())

    with alone.top.expect_download() as saving:
        alone.follow("Back up")
    saving.value.save_as(file := tmp_path / saving.value.suggested_filename)
    for words in ("It is new here", "All of it was here already"):
        phone.open("/import").page.set_input_files("[type=file]", file)
        phone.press("Read it")
        expect(phone.page.locator("main")).to_contain_text(words)
    phone.follow("Open it")
    expect(phone.page.locator("main")).to_contain_text("Ben won the night · 2 games")
    phone.follow("Settle up")
    expect(phone.page.locator(".payment")).to_have_count(2)
    host.start()


def test_a_broken_release_a_workbook_full_storage_and_a_second_tab(alone, host, tmp_path):
    alone.start_app(host.url)
    publish_another(host.folder, "worker.js", b"postMessage({ failure: 'Broken' });")
    assert is_fetched(alone)
    alone.top.reload()
    assert not is_fetched(alone.start_app())

    rows = [["14 March 2026"], FOUR, *[[25, 1, 0, 0]] * 4]
    (file := tmp_path / "Old.xlsx").write_bytes(as_workbook(Hearts=rows))
    alone.unfold("More")
    alone.follow("Bring in")
    alone.page.set_input_files("[type=file]", file)
    alone.press("Read it")
    alone.press("Add 1 game")
    alone.follow("See the standings")
    expect(alone.page.locator(".ranked")).to_contain_text("Cat")
    alone.follow("Back")
    alone.follow("Play tonight")
    alone.press("Start Hearts")
    alone.page.wait_for_selector(".play")

    alone.top.workers[0].evaluate(NO_ROOM)
    alone.keys(15, 6, 4)
    alone.press("Save", wait=False)
    expect(alone.page.locator("#unsent")).to_contain_text("storage is full")
    alone.top.workers[0].evaluate("() => void makeRoom()")
    alone.settle()

    first, alone.top = alone.top, alone.new_tab()
    alone.top.goto(host.url)
    alone.let_pass_outside(1)
    alone.top.get_by_role("button", name="Use it here").click()
    assert alone.start_app().totals()["Ann"] == 15
    expect(first.locator("#words")).to_contain_text("opened in another tab")


def test_a_browser_that_cannot_run_it_is_told(phone, host):
    phone.page.goto(host.url.replace("127.0.0.1", HOST))
    expect(phone.page.locator("#words")).to_contain_text("only from an https address")


@pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")
def test_it_starts_and_scores_a_hand_in_webkit(host, tmp_path):
    with webkit(host, tmp_path, is_proxy=False) as phone:
        phone.driver.get(host.url)
        phone.driver.switch_to.frame(phone.find("iframe"))
        phone.tap("a", "Fewest points")
        for seat, name in enumerate(FOUR):
            phone.find(f"[name=seat-{seat}]").send_keys(name)
        phone.tap("button", "Start")
        phone.keys(15, 6, 4)
        phone.tap("button", "Save")
        phone.find(".news", "Hand 1")
        assert phone.run("document.querySelector('.tile .total').textContent") == "15"
