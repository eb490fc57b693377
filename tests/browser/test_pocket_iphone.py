"""A phone alone in WebKit, with an iPhone's user agent and without what an iPhone lacks."""

import subprocess
from pathlib import Path

import psutil
import pytest

from tests.browser.pocket import START_SECONDS
from tests.browser.webkit import mini_browser, webkit
from tests.pocket.built import file_in, publish_with
from tests.pocket.requests import post, start
from tests.support import FOUR

pytestmark = [
    pytest.mark.soak,
    pytest.mark.xdist_group("pocket"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium"),
]

COUNT_WAKE_LOCKS = """{
  const { request } = WakeLock.prototype;
  window.locksHeld = 0;
  WakeLock.prototype.request = function (type) {
    return request.call(this, type).then((lock) => (window.locksHeld++, lock));
  };
}"""


def run_first(site, script):
    """Publishes a release whose top page runs a script, since WebKit lets a test add none."""
    content = (
        file_in(site.folder, "check-browser.js") + Path(__file__).with_name(script).read_bytes()
    )
    publish_with(site.folder, "check-browser.js", content)


def test_from_a_safari_tab_to_the_home_screen_with_the_share_sheet(site, tmp_path):
    run_first(site, "iphone.js")
    with webkit(site, tmp_path, is_proxy=False) as iphone:
        driver = iphone.driver

        def open_app(url):
            driver.get(url)
            driver.switch_to.frame(iphone.find("iframe"))

        def answer(title, button):
            driver.switch_to.default_content()
            iphone.find("dialog", title)
            iphone.find("dialog button", button).click()
            driver.switch_to.frame(iphone.find("iframe"))

        open_app(site.url)
        iphone.tap("a", "Fewest points")
        for seat, name in enumerate(FOUR):
            iphone.find(f"[name=seat-{seat}]").send_keys(name)
        iphone.tap("button", "Start")
        iphone.find(".play")
        driver.execute_script(COUNT_WAKE_LOCKS)
        iphone.keys(15, 6, 4)
        iphone.tap("button", "Save")
        iphone.find(".news", "Hand 1")
        assert iphone.run("locksHeld") == 1
        iphone.tap("a", "Menu")
        iphone.tap("summary", "may delete your games")
        iphone.find("li", "Add to Home Screen")

        iphone.run("localStorage.isIcon = 'yes'")
        open_app(iphone.run("location.href"))  # The app's own address, with no top page around it.
        iphone.tap("a", "Home")
        iphone.find("#at-risk", "keep a backup")
        iphone.run("top.shareOutcomes.push('NotAllowedError', 'AbortError')")
        iphone.tap("#backup a")
        answer("Your file is ready", "Save or send it")
        answer("Nothing was saved", "Close")
        iphone.find("#backup", "No backup yet")
        iphone.tap("#backup a")
        answer("Backed up 1 game", "Close")
        iphone.find("#backup", "Last backed up")
        [backup] = iphone.run("top.shared")
    assert b"Restored 1 game" in post(start(), "/import", text=backup)[2]


def test_when_webkit_drops_its_storage_the_waiting_hands_are_kept(site, tmp_path):
    run_first(site, "dropped_storage.js")
    with (
        mini_browser(tmp_path) as (command, environment),
        subprocess.Popen([*command, site.url], env=environment) as browser,
    ):
        try:
            assert site.reports.get(timeout=START_SECONDS) == "waiting"
            children = psutil.Process(browser.pid).children(recursive=True)
            [network] = (child for child in children if "Network" in child.name())
            network.kill()
            assert site.reports.get(timeout=START_SECONDS) == "35,8,7,2"
        finally:
            browser.terminate()
