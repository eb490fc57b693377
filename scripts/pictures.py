"""Draws the app's icons from icon.svg, and takes the README's screenshots of the demo tables."""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from tests.browser.phones import Phone, launch
from tests.servers import Server

CHECKOUT = Path(__file__).parent.parent
ICONS = CHECKOUT / "companion" / "static" / "icons"
PICTURES = CHECKOUT / "docs" / "pictures"


def draw_icons(browser: Browser) -> None:
    for size in (180, 192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((ICONS / "icon.svg").resolve().as_uri())
        page.screenshot(path=ICONS / f"icon-{size}.png")


def take_screenshots(browser: Browser, demo: Server) -> None:
    nazareen, hearts = re.findall(r"/t/\w+", demo.said())
    phone = Phone(browser, demo, reduced_motion="reduce")

    def shoot(name: str) -> None:
        phone.page.wait_for_timeout(400)
        phone.page.screenshot(path=PICTURES / f"{name}.png")

    phone.open(nazareen).press("Cat", "#follow")
    phone.press("Claim", ".claim")
    shoot("nazareen")
    phone.open(f"{nazareen}/settle").tap(phone.page.locator(".payment").first)
    shoot("settle")
    phone.open(hearts).card("9C")
    shoot("revoke")
    phone.page.emulate_media(color_scheme="dark")
    demo.enter(phone.key, "void hand 6")
    phone.open(f"{hearts}?mode=result")
    for name, value in (("QS", 2), ("p0", 2), ("p1", 6), ("p2", 1)):
        phone.choose(name, value)
    shoot("hearts")


def main() -> None:
    command = [sys.executable, "-m", "companion", "demo"]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright)
        draw_icons(browser)
        with Server(Path(folder) / "data", command=command) as demo:
            take_screenshots(browser, demo)


if __name__ == "__main__":
    main()
