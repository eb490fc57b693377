"""Chromium as a phone on the wifi: a touch screen, and an origin that is not secure."""

import os
import re
import shutil
import time
from pathlib import Path

from playwright.sync_api import Error

HOST = "table.test"
PAGE_SCRIPTS = "\n".join(
    (Path(__file__).parent / name).read_text() for name in ("clock.js", "requests.js", "finger.js")
)
# On the phone's clock. The first is just too slow for a double tap.
SECONDS_BETWEEN_TAPS, SECONDS_BETWEEN_KEYS = 0.4, 0.2
# On the real clock. Only a test that is failing waits this long.
PATIENCE_SECONDS = 60
SWAP_SCREEN = """async path => {
  const app = document.getElementById("app");
  const suits = app?.dataset.table[1] === path[1]; // A group's page has a stylesheet more.
  if (suits) await htmx.ajax("GET", path, { source: app, target: app });
  return suits;
}"""


def attempts(describe_failure):
    """Goes round until its caller has what it waits for, and fails if that never comes."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        yield
    raise AssertionError(describe_failure())


def is_from_a_page_that_left(error):
    return re.search("context was destroyed|Cannot find context|different document", str(error))


def find_chromium():
    """The headless shell is the same engine without a browser's windows, and so is quicker."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=find_chromium(),
        args=[
            f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
            "--no-proxy-server",
            "--disable-quic",
        ],
    )


def new_context(browser, **options):
    context = browser.new_context(has_touch=True, **options)
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    context.add_init_script(PAGE_SCRIPTS)
    return context


class Phone:
    """Its clock moves only before a tap, in `let_pass`, and when `settle` waits for a retry."""

    def __init__(self, context, server, width=360, height=560, scripted=True):
        self.context = context
        self.page = context.new_page()
        self.page.set_viewport_size({"width": width, "height": height})
        self.origin = f"http://{HOST}:{server.port}"
        self.local = f"http://127.0.0.1:{server.port}"
        self.scripted = scripted
        self.taps = 0
        self.is_offline = False
        self.loads = 0
        self.errors = []
        self.page.on("load", self._loaded)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)

    def _loaded(self, _):
        self.loads += 1

    def _logged(self, message):
        # htmx catches what is thrown while it swaps a screen, and only logs it.
        if re.search(r"Content Security Policy|^\w*Error: ", message.text):
            self.errors.append(message.text)

    def open(self, path):
        self.page.goto(self.origin + path)
        return self

    def look_at(self, path):
        """Shows any table's or group's screen, not to be tapped. It spares loading a page."""
        if not self.page.evaluate(SWAP_SCREEN, path):
            self.open(path)
        return self

    def wipe(self):
        """Clears what an earlier phone left in this context, but for the files that it cached."""
        stored = {"origin": self.origin, "storageTypes": "cookies,local_storage"}
        self.context.new_cdp_session(self.page).send("Storage.clearDataForOrigin", stored)
        self.set_offline(False)

    @property
    def key(self):
        return self.page.url.split("/t/")[1].split("/")[0].split("?")[0]

    def let_pass(self, seconds):
        """Moves the phone's clock on, and rings the timers that fall due."""
        self.page.evaluate("ms => clock.pass(ms)", seconds * 1000)

    def set_date(self, moment):
        self.page.evaluate("ms => clock.setDate(ms)", moment.timestamp() * 1000)

    def tap(self, target, wait=True, after=SECONDS_BETWEEN_TAPS):
        """One counted tap, `after` so many seconds and the time to react to a changed screen."""
        target = self.page.locator(target) if isinstance(target, str) else target
        self.taps += 1
        if not self.scripted:
            target.tap()
            return
        self.touch(*self._aim(target, after))
        if wait:
            self.settle()
        else:
            self._wait_until("tapped")

    def _aim(self, target, seconds):
        for _ in attempts(lambda: f"{target} is hidden, covered or disabled"):
            try:
                if point := target.evaluate("(it, ms) => finger.aim(it, ms)", seconds * 1000):
                    return point
                seconds = 0
            except Error as error:
                if not is_from_a_page_that_left(error):
                    raise
        return None

    def touch(self, x, y):
        self.page.touchscreen.tap(x, y)

    def set_offline(self, is_offline):
        self.context.set_offline(is_offline)
        self.is_offline = is_offline

    def settle(self):
        """Waits for the screen or page that is due and, if online, for every tap to be answered."""
        if self.scripted:
            self._wait_until("answered" if self.is_offline else "sent")

    def _wait_until(self, stage):
        doing = "loading a page"
        for _ in attempts(lambda: f"The phone is still {doing}"):
            try:
                if not (doing := self.page.evaluate("stage => finger.wait(stage)", stage)):
                    return
            except Error as error:
                if not is_from_a_page_that_left(error):
                    raise

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name).first

    def press(self, name, within="body", wait=True):
        self.tap(self.button(name, within), wait)

    def follow(self, name):
        self.tap(self.page.get_by_role("link", name=name).first)

    def unfold(self, summary):
        self.tap(self.page.locator("summary", has_text=summary))

    def choose(self, name, value, within="body"):
        self.tap(f'{within} input[name="{name}"][value="{value}"]', wait=False)

    def keys(self, *keys):
        """Taps the keypad: numbers, marks, words and `clear`, or `@2` for the third tile."""
        for key in map(str, keys):
            if key.startswith("@"):
                self.tap(f'.tile [name="p{key[1:]}"]', wait=False)
            elif key == "Moon" or " " in key:
                self.tap(self.page.locator(".keys button", has_text=key), wait=False)
            else:
                value = (
                    f'[value="{key}"], [data-mark="{key}"]' if key != "clear" else "[data-clear]"
                )
                self.tap(
                    f".keypad button:is({value}):not([data-choice])",
                    wait=False,
                    after=SECONDS_BETWEEN_KEYS,
                )

    def save(self, *keys, wait=True):
        self.keys(*keys)
        self.press("Save", wait=wait)

    def special(self, card, name):
        self.tap(f'[data-opens="who-{card}"]')
        self.press(name, f"#who-{card}")

    def numbers(self):
        """What the tiles' fields hold."""
        return self.page.locator(".tile input").evaluate_all("all => all.map(tile => tile.value)")

    def card(self, code, wait=True):
        self.tap(f'.pad :is([value="{code}"], [data-card="{code}"])', wait)

    def totals(self):
        """As shown at the top of the table."""
        rows = self.page.locator(".tile").all()
        return {
            row.locator("bdi").text_content(): int(
                row.locator(".total").text_content().replace("−", "-")
            )
            for row in rows
        }

    def counting(self):
        taps, self.taps = self.taps, 0
        return taps
