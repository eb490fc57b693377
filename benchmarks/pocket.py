"""The app inside a phone: its download, its start and its taps, in Chromium."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.common import Result, hearts_hands, hearts_table, ms, p95
from scripts.pocket.site import build
from tests.browser.pocket import Host, LonePhone

ROUNDS = 5
BARE = {
    "bare.html": """<script>
        new Worker("bare.js", {type: "module"}).onmessage = () => (window.up = clock.realNow());
    </script>""",
    "bare.js": """import { loadPyodide } from "./pyodide/pyodide.mjs";
        postMessage(Boolean(await loadPyodide()));""",
}
WHEN_SHOWN = """if (top === self) new MutationObserver(() => {
  if (document.querySelector("iframe")?.hidden === false) window.up ??= clock.realNow();
}).observe(document, { attributes: true, subtree: true });"""
TAP = """code => new Promise(resolve => {
  const start = clock.realNow();
  const drawn = () => resolve(clock.realNow() - start);
  document.getElementById("app").addEventListener("screenshown", drawn, { once: true });
  document.querySelector(`.pad [value="${code}"]`).click();
})"""


def inside_a_phone(folder: Path) -> Iterator[Result]:
    size = build(folder / "site")
    for name, text in BARE.items():
        (folder / "site" / name).write_text(text)
    host, cards = Host(folder / "site").start(), hearts_hands(6)
    starts: dict[str, list[float]] = {"": [], "bare.html": []}
    with sync_playwright() as playwright:
        phone = LonePhone(playwright, folder / "profile").switch_on()
        try:
            phone.start_app(host.url).unfold("More")
            phone.follow("Bring in")
            phone.page.fill("textarea", hearts_table(cards[:261]))
            phone.press("Read it")
            phone.page.wait_for_selector(".pad")
            phone.page.wait_for_load_state()
            taps = []
            for entry in cards[261:311]:
                taps.append(phone.page.evaluate(TAP, entry.split()[-1]) / 1000)
                phone.let_pass(0.4)
                phone.top.wait_for_timeout(400)
            for page in [*starts] * ROUNDS:
                phone.kill()
                phone.switch_on().top.add_init_script(WHEN_SHOWN)
                phone.top.wait_for_timeout(1500)
                phone.top.goto(host.url + page)
                while not (shown := phone.top.evaluate("window.up")):
                    phone.top.wait_for_timeout(500)
                starts[page].append(shown / 1000)
        finally:
            phone.kill()
            host.stop()
    app, bare = map(median, starts.values())
    yield Result(
        "A phone alone: the download", f"{size / 1e6:.1f} MB", "", "under 9.5 MB", size < 9.5e6
    )
    yield Result(
        "A phone alone: a cold start, to the table",
        f"{app:.2f} s, {app / bare:.1f} times",
        f"{bare:.2f} s, the bare runtime",
        "at most 2.5 times",
        app <= 2.5 * bare,
    )
    measured = f"median {ms(median(taps))}, p95 {ms(p95(taps))}"
    yield Result(
        "A phone alone: a tap, stored and drawn", measured, "", "within 100 ms", median(taps) <= 0.1
    )
