"""WebKitGTK as an iPhone on the wifi: 360 x 560, no popovers, and an origin that is not secure."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.webkitgtk.service import Service

from tests.browser.phones import HOST

TOOLBAR = 38
IDLE = """() => Object.keys(localStorage).filter(key => key.startsWith('outbox:'))
      .every(key => JSON.parse(localStorage[key])[0].held)
    && !document.querySelector('.htmx-request, [inert]')"""
SHOWN = """return [...document.querySelectorAll(arguments[0])]
  .find(element => element.offsetHeight && element.innerText.includes(arguments[1]))"""


@contextmanager
def webkit(server, folder, is_proxy=True):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKit needs Debian's webkit2gtk-driver and xvfb")
    # The toolbar's buttons would keep the window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "gtk.css").write_text("button, entry {min-width: 0; padding: 0}")
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x800x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as display:
        try:
            number = display.stdout.readline().decode().strip()
            own = {"DISPLAY": f":{number}", "XDG_CONFIG_HOME": str(folder), "SE_OFFLINE": "true"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(browser)
            # As the browser's proxy, the app answers for a name that is not localhost.
            proxy = {"proxyType": "manual", "httpProxy": f"127.0.0.1:{server.port}"}
            options.set_capability("proxy", proxy if is_proxy else {"proxyType": "direct"})
            for argument in ("--automation", "--features=-PopoverAttribute"):
                options.add_argument(argument)
            service = Service(shutil.which("WebKitWebDriver"), env=os.environ | own)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                driver.set_window_size(360, 560 + TOOLBAR)
                yield IPhone(driver)
        finally:
            display.terminate()


class IPhone:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path):
        self.driver.get(f"http://{HOST}{path}")
        return self

    @property
    def key(self):
        return self.driver.current_url.split("/t/")[1].split("/")[0].split("?")[0]

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def wait(self, condition, seconds=15):
        deadline = time.monotonic() + seconds
        while True:
            try:
                if found := condition():
                    return found
            except WebDriverException:  # Another page is loading.
                pass
            assert time.monotonic() < deadline, self.run("document.body.innerText")
            time.sleep(0.03)

    def find(self, selector, text="", seconds=15):
        def shown():
            return self.driver.execute_script(SHOWN, selector, text)

        return self.wait(shown, seconds)

    def tap(self, selector, text=""):
        """One tap, at a human pace."""
        self.wait(lambda: not self.run("document.querySelector('[data-unsettled]')"))
        self.find(selector, text).click()
        time.sleep(0.05 if ".keys" in selector else 0.4)
        self.wait(lambda: self.run(f"({IDLE})()"))

    def keys(self, *values):
        for value in values:
            self.tap(f'.keys [value="{value}"]')

    def fits(self):
        page = "document.documentElement"
        return self.run(f"[{page}.scrollWidth, {page}.scrollHeight]") == [360, 560]
