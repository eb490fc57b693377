"""Chromium as a phone on the wifi: a touch screen, and an origin that is not secure."""

import os
import shutil
import time

HOST = "table.test"
DOUBLE_TAP_SECONDS = 0.4
IDLE = """() => !Object.keys(localStorage).some(key => key.startsWith('outbox:'))
    && !document.querySelector('.htmx-request, [inert]')"""


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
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
    def __init__(self, browser, server, width=390, height=844, **options):
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, has_touch=True, **options
        )
        self.context.set_default_timeout(15_000)
        self.page = self.context.new_page()
        self.origin = f"http://{HOST}:{server.port}"
        self.local = f"http://127.0.0.1:{server.port}"
        self.scripted = options.get("java_script_enabled", True)
        self.taps = 0
        self.loads = 0
        self.errors = []
        self._last = (0, -99, -99)
        self.page.on("load", self._loaded)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)

    def _loaded(self, _):
        self.loads += 1

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def open(self, path):
        self.page.goto(self.origin + path)
        return self

    @property
    def key(self):
        return self.page.url.split("/t/")[1].split("/")[0].split("?")[0]

    def tap(self, target, wait=True):
        """One counted tap, at a human pace where it falls on the same spot as the last."""
        target = self.page.locator(target) if isinstance(target, str) else target
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        then, last_x, last_y = self._last
        if abs(x - last_x) < 25 and abs(y - last_y) < 25:
            time.sleep(max(0, then + DOUBLE_TAP_SECONDS - time.monotonic()))
        target.tap()
        self._last = (time.monotonic(), x, y)
        self.taps += 1
        if wait:
            self.settle()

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

    def card(self, code, wait=True):
        self.tap(f'.pad button[value="{code}"]', wait)

    def totals(self):
        """As shown at the top of the table."""
        rows = self.page.locator(".totals li").all()
        return {
            row.locator("bdi").text_content(): int(
                row.locator("b").text_content().replace("−", "-")
            )
            for row in rows
        }

    def counting(self):
        taps, self.taps = self.taps, 0
        return taps


def fill_tally(phone, *left):
    for seat, count in enumerate(left):
        phone.choose(f"p{seat}", count)
