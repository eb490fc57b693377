"""Draws the app's icons from icon.svg, and takes the README's screenshots of the demo tables.

The screenshots have an Android phone's fonts, whichever fonts the machine has.
"""

import os
import re
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, expect, sync_playwright

from tests.browser.fonts import configure_fonts
from tests.browser.phones import Phone, launch, new_context
from tests.servers import Server

CHECKOUT = Path(__file__).parent.parent
ICONS = CHECKOUT / "companion" / "static" / "icons"
PICTURES = CHECKOUT / "docs" / "pictures"
ICON_COLOURS = 64
"""In full colour the icons would be a quarter of a first visit."""


def draw_icons(browser: Browser) -> None:
    for size in (180, 192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((ICONS / "icon.svg").resolve().as_uri())
        icon = Image.open(BytesIO(page.screenshot()))
        icon.quantize(ICON_COLOURS).save(ICONS / f"icon-{size}.png", optimize=True)


def take_screenshots(browser: Browser, demo: Server) -> None:
    nazareen, hearts = re.findall(r"/t/\w+", demo.said())
    phone = Phone(new_context(browser, reduced_motion="reduce", device_scale_factor=2), demo)

    def shoot(name: str) -> None:
        phone.let_pass(1)
        expect(phone.page.locator(":active")).to_have_count(0)
        phone.page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")

    phone.open(nazareen).press("Cat", "#follow")
    shoot("nazareen")
    phone.open(f"{nazareen}/settle").tap(phone.page.locator(".payment").first)
    shoot("settle")
    phone.open(hearts).card("9C")
    shoot("revoke")
    phone.page.emulate_media(color_scheme="dark")
    demo.enter(phone.key, "void hand 6")
    demo.enter(phone.key, "scores: Ann 1, Ben 0, Cat 8, Dan 17")
    phone.open(f"{hearts}?mode=result")
    phone.keys(2, 19)
    shoot("hearts")


def main() -> None:
    command = [sys.executable, "-m", "companion", "demo"]
    with TemporaryDirectory() as folder:
        # The browser gets the environment as it is when Playwright starts.
        os.environ["FONTCONFIG_FILE"] = str(configure_fonts(Path(folder)))
        with sync_playwright() as playwright, Server(Path(folder, "data"), command=command) as demo:
            browser = launch(playwright)
            draw_icons(browser)
            take_screenshots(browser, demo)


if __name__ == "__main__":
    main()
