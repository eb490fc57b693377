"""Every screen is accessible and fits, with ten names of 30 characters."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.scenes import LONG_NAMES, scenes, visit
from tests.support import hearts

PARTS = 4
SMALL_CONTROLS = """() => [...document.querySelectorAll("a,button,input,select,textarea,summary")]
  .filter(control => control.checkVisibility() && !control.closest('.pad'))
  .map(control => [control.outerHTML.slice(0, 90), control.getBoundingClientRect()])
  .filter(([, box]) => box.width < 43.9 || box.height < 43.9)
  .map(([html, box]) => `${box.width} x ${box.height}: ${html}`)"""
SIDEWAYS = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"
UNFOLD = "() => document.querySelectorAll('details').forEach(fold => fold.open = true)"


def violations(page, scheme, **options):
    page.emulate_media(color_scheme=scheme)
    found = Axe().run(page, options={"resultTypes": ["violations"], **options})
    return [
        f"{scheme} {fault['id']}: {[node['html'][:120] for node in fault['nodes'][:2]]}"
        for fault in found.response["violations"]
    ]


def misfits(page, width, text):
    page.set_viewport_size({"width": width, "height": 700})
    page.evaluate("size => document.documentElement.style.fontSize = `${size}%`", text)
    found = [f"{width}: {control}" for control in page.evaluate(SMALL_CONTROLS)[:2]]
    return found + [f"{width}: {px} px too wide" for px in [page.evaluate(SIDEWAYS)] if px]


@pytest.mark.parametrize("part", range(PARTS))
def test_axe_finds_nothing_controls_are_44_px_and_nothing_scrolls_sideways(new_phone, server, part):
    phone, found = new_phone(reduced_motion="reduce"), {}
    page = phone.page
    for name, scene in list(scenes(server, LONG_NAMES).items())[part::PARTS]:
        page.set_viewport_size({"width": 360, "height": 560})
        visit(phone, scene)
        page.evaluate(UNFOLD)
        # Tall enough for nothing to be scrolled out of axe's sight.
        page.set_viewport_size({"width": 360, "height": 2400})
        faults = violations(page, "dark", runOnly=["color-contrast"]) + violations(page, "light")
        for width, text in ((320, 100), (1280, 100), (360, 200)):
            faults += misfits(page, width, text)
        found |= {name: faults} if faults else {}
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
    expect(page.locator(".news")).to_contain_text("Ann 15, Ben 6, Cat 4, Dan 1")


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
