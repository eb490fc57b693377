"""Every screen is accessible and fits, with ten names of 30 characters."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.scenes import LONG_NAMES, quickest_order, scenes, visit
from tests.support import hearts

PARTS = 3
SCHEMES = ("dark", "light")
HEIGHT = 2800  # Nothing is then scrolled out of axe's sight.
AUDIT = Axe().axe_script + ";\n" + (Path(__file__).parent / "audit.js").read_text()
UNFOLD = "() => document.querySelectorAll('details').forEach(fold => fold.open = true)"


@pytest.fixture(scope="module")
def all_scenes(server):
    return scenes(server, LONG_NAMES)


@pytest.fixture(scope="module")
def looks_that_passed():
    return set()


def contrast_faults(page, scheme, looks_that_passed):
    """The contrast of one text of each look that has not yet passed, on this screen or another."""
    page.emulate_media(color_scheme=scheme)
    found = page.evaluate("known => audit.contrastOfNewLooks(known)", [*looks_that_passed])
    looks_that_passed.update(found["passed"])
    return [f"{scheme} {fault}" for fault in found["faults"]]


def visited(phone, chosen_scenes):
    """Gives the name of each scene once it is on the phone, unfolded and ready to be audited."""
    page = phone.page
    page.emulate_media(reduced_motion="reduce")
    for name, scene in chosen_scenes:
        page.set_viewport_size({"width": 360, "height": HEIGHT})
        visit(phone, scene)
        page.evaluate(UNFOLD)
        if not page.evaluate("'audit' in window"):
            page.evaluate(AUDIT)
        yield name


def misfits(page, width, text_size):
    page.set_viewport_size({"width": width, "height": 700})
    return [f"{width}: {misfit}" for misfit in page.evaluate(f"audit.misfits({text_size})")]


@pytest.mark.parametrize("part", range(PARTS))
def test_axe_finds_nothing_controls_are_44_px_and_in_reach_and_nothing_scrolls_sideways(
    phone, all_scenes, looks_that_passed, part
):
    page, found = phone.page, {}
    for name in visited(phone, quickest_order(all_scenes)[part::PARTS]):
        faults = page.evaluate("audit.allButContrast()") + page.evaluate("audit.covered()")
        for scheme in SCHEMES:
            faults += contrast_faults(page, scheme, looks_that_passed)
        for width, text_size in ((360, 200), (320, 100), (1280, 100)):
            faults += misfits(page, width, text_size)
        found |= {name: faults} if faults else {}
    assert found == {}
    assert looks_that_passed


@pytest.mark.soak
@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_text_has_enough_contrast(phone, server, scheme):
    phone.page.emulate_media(color_scheme=scheme)
    found = {
        name: faults
        for name in visited(phone, quickest_order(scenes(server, LONG_NAMES)))
        if (faults := phone.page.evaluate("audit.contrastOfEveryText()"))
    }
    assert found == {}


def test_a_hand_can_be_scored_by_keyboard_alone(seated):
    page = seated(hearts()).page

    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    for seat, points in enumerate(("15", "6", "4")):
        tab_to(f"[name=p{seat}]")
        page.keyboard.type(points)
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Ann 15, Ben 6, Cat 4, Dan 1")


def test_nothing_is_told_by_colour_alone(seated):
    page = seated(hearts("Ann 2C 5C")).page
    shapes = page.eval_on_selector_all(
        "#pad [value^='9'] use",
        "uses => uses.map(use => document.querySelector(use.getAttribute('href')).innerHTML)",
    )
    assert len(set(shapes)) == 4
    border = "key => getComputedStyle(key).borderStyle"
    played, fresh = (
        page.eval_on_selector(f"#pad [value='{c}'] .key", border) for c in ("5C", "6C")
    )
    assert played != fresh


def test_moments_respect_reduced_motion(seated):
    page = seated(hearts("tally: Ann 13 QS, Ben 0, Cat 0, Dan 0")).page
    expect(page.locator(".moment .card").first).not_to_have_css("animation-name", "none")
    page.emulate_media(reduced_motion="reduce")
    expect(page.locator(".moment .card").first).to_have_css("animation-name", "none")


def test_the_printed_results_have_no_controls(seated):
    page = seated(hearts("tally: Ann 2 QS, Ben 6, Cat 4, Dan 1"), "/scores").page
    page.emulate_media(media="print")
    expect(page.locator("button:visible, textarea:visible")).to_have_count(0)
    expect(page.locator(":is(.chart, .score-sheet):visible")).to_have_count(2)
