"""Every screen is accessible and fits, with ten names of 30 characters."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.scenes import LONG_NAMES, scenes, visit
from tests.support import hearts

SMALL_CONTROLS = """() => [...document.querySelectorAll("a,button,input,select,textarea,summary")]
  .filter(control => control.checkVisibility())
  .map(control => [control.outerHTML.slice(0, 90), control.getBoundingClientRect()])
  .filter(([, box]) => box.width < 43.9 || box.height < 43.9)
  .map(([html, box]) => `${box.width} x ${box.height}: ${html}`)"""
SIDEWAYS = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"
UNFOLD = "() => document.querySelectorAll('details').forEach(fold => fold.open = true)"


def faults_on_every_screen(phone, server, check):
    found = {}
    for name, scene in scenes(server, LONG_NAMES).items():
        visit(phone, scene)
        phone.page.evaluate(UNFOLD)
        if faults := check(phone.page):
            found[name] = faults
    return found


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violation(new_phone, server, scheme):
    def violations(page):
        # Tall enough for nothing to be scrolled out of axe's sight.
        page.set_viewport_size({"width": 390, "height": 2400})
        found = axe.run(page).response["violations"]
        return [f"{v['id']}: {[node['html'][:120] for node in v['nodes'][:2]]}" for v in found]

    axe, phone = Axe(), new_phone(color_scheme=scheme, reduced_motion="reduce")
    assert faults_on_every_screen(phone, server, violations) == {}


def test_controls_are_44_px_and_nothing_scrolls_sideways_even_at_200_percent(new_phone, server):
    def misfits(page):
        found = []
        for width, text in ((320, 100), (375, 100), (1280, 100), (390, 200)):
            page.set_viewport_size({"width": width, "height": 700})
            page.evaluate("size => document.documentElement.style.fontSize = `${size}%`", text)
            found += [f"{width}: {control}" for control in page.evaluate(SMALL_CONTROLS)[:2]]
            found += [f"{width}: {px} px too wide" for px in [page.evaluate(SIDEWAYS)] if px]
        page.set_viewport_size({"width": 390, "height": 844})
        return found

    assert faults_on_every_screen(new_phone(reduced_motion="reduce"), server, misfits) == {}


def test_a_hand_can_be_scored_by_keyboard_alone(seated):
    page = seated(hearts()).page

    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("[name=QS]")
    page.keyboard.press("Space")
    for seat, count in enumerate((2, 6, 4)):
        tab_to(f"[name=p{seat}]")
        for _ in range(count):
            page.keyboard.press("ArrowRight")
    tab_to(".save .primary")
    page.keyboard.press("Enter")
    expect(page.locator(".news")).to_contain_text("Ann 15 Ben 6 Cat 4 Dan 1")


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


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_moments_respect_reduced_motion(new_phone, server, motion, moves):
    key = server.create(hearts("tally: Ann 13 QS, Ben 0, Cat 0, Dan 0"))["key"]
    page = new_phone(reduced_motion=motion).open(f"/t/{key}").page
    animation = page.eval_on_selector(".moment", "moment => getComputedStyle(moment).animationName")
    assert (animation != "none") == moves


def test_the_printed_results_have_no_controls(seated):
    page = seated(hearts("tally: Ann 2 QS, Ben 6, Cat 4, Dan 1"), "/scores").page
    page.emulate_media(media="print")
    expect(page.locator("button:visible, textarea:visible")).to_have_count(0)
    expect(page.locator(".chart, .score-sheet")).to_have_count(2)
