"""Chromium as a phone on the wifi: a touch screen, and an origin that is not secure."""

import os
import re
import shutil
import time

HOST = "table.test"
DOUBLE_TAP_SECONDS = 0.4
IDLE = """() => Object.keys(localStorage).filter(key => key.startsWith('outbox:'))
      .every(key => JSON.parse(localStorage[key])[0].held)
    && !document.querySelector('.htmx-request, [inert]')"""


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


class Phone:
    def __init__(self, browser, server, width=360, height=560, **options):
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, has_touch=True, **options
        )
        self.context.set_default_timeout(15_000)
        self.page = self.context.new_page()
        self.origin = f"http://{HOST}:{server.port}"
        self.local = f"http://127.0.0.1:{server.port}"
        self.scripted = options.get("java_script_enabled", True)
        self.taps = 0
        self.is_offline = False
        self.loads = 0
        self.errors = []
        self._last = (0, -99, -99)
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

    @property
    def key(self):
        return self.page.url.split("/t/")[1].split("/")[0].split("?")[0]

    def tap(self, target, wait=True, paced=True):
        """One counted tap, at a human pace where it falls on the same spot as the last."""
        target = self.page.locator(target) if isinstance(target, str) else target
        while self.scripted and self.page.locator("[data-unsettled]").count():
            self.page.wait_for_timeout(20)  # Nobody reacts to a change within a second.
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        then, last_x, last_y = self._last
        if abs(x - last_x) < 25 and abs(y - last_y) < 25:
            time.sleep(max(0, then + DOUBLE_TAP_SECONDS - time.monotonic()))
        self.touch(target)
        self._last = (time.monotonic(), x, y) if paced else (0, -99, -99)
        self.taps += 1
        if wait and not self.is_offline:
            self.settle()

    def touch(self, target):
        target.tap()

    def set_offline(self, is_offline):
        self.context.set_offline(is_offline)
        self.is_offline = is_offline

    def settle(self):
        deadline = time.monotonic() + 10
        while self.scripted and not self._is_idle():
            assert time.monotonic() < deadline, "the phone is still sending"
            self.page.wait_for_timeout(5)

    def _is_idle(self):
        from playwright.sync_api import Error

        try:
            return self.page.evaluate(IDLE)
        except Error:  # Another page is loading.
            return False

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
        """Taps the keypad: numbers, marks and `clear`, or `@2` for the third player's tile."""
        for key in map(str, keys):
            if key.startswith("@"):
                self.tap(f'.tile [name="p{key[1:]}"]', wait=False)
            elif key.startswith("Moon"):
                self.tap(self.page.locator(".keys button", has_text=key), wait=False)
            else:
                value = (
                    f'[value="{key}"], [data-mark="{key}"]' if key != "clear" else "[data-clear]"
                )
                self.tap(f".keys :is({value})", wait=False, paced=False)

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
