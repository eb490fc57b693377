"""The play screen fits the 360 x 560 px that a small phone's browser leaves."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import LONG_NAMES, SHORT_NAMES
from tests.support import hearts, nazareen

MISFITS = """scrolls => {
  const found = [];
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) found.push("scrolls sideways");
  if (!scrolls && page.scrollHeight > innerHeight) found.push(`${page.scrollHeight} px high`);
  for (const control of document.querySelectorAll("main a, main button, main input, .bar a")) {
    if (!control.checkVisibility()) continue;
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const least = control.closest(".pad") ? 39.9 : 43.9;
    if (width < least || height < least) found.push(`small: ${control.outerHTML.slice(0, 70)}`);
    for (const [across, down] of [[.5, .5], [.15, .15], [.85, .85]]) {
      const top = document.elementFromPoint(x + width * across, y + height * down);
      if (!control.contains(top)) found.push(`${top?.className} covers ${control.outerHTML}`);
    }
  }
  for (const box of document.querySelectorAll(".notice:not([hidden]), .news, .felt, .total")) {
    if (box.scrollWidth > box.clientWidth + 1) found.push(`clipped: ${box.className}`);
    if (box.matches(".total")) continue;
    if (box.scrollHeight > box.clientHeight + 1) found.push(`cut: ${box.className}`);
  }
  return found;
}"""


def hearts_stories(names):
    rows = ", ".join(map("{} {}".format, names, [15, 6, 5, 0, 0, 0]))
    opening = {5: "3C", 6: "4C"}.get(len(names), "2C")
    revoke = f"{names[0]} {opening} 5D, {names[1]} shows 9C"
    rules = "target=30, jack-of-diamonds=on, slam=choose"
    stories = ["", revoke, f"{names[1]} fined 5", "void hand 1", "rules: target=150", "undo"]
    return [(hearts(f"written: {rows}", rules, names), story) for story in stories]


def nazareen_stories(names):
    rows = ", ".join(f"{name} {min(seat, 1 + seat % 5)}" for seat, name in enumerate(names))
    stories = [
        "",
        f"tally: {rows}",
        f"{names[2]} 4D 8S, {names[3]} 9S 5D, stop",
        f"{names[2]} JC, {names[0]} QC KC, {names[2]} claims JC",
        f"{names[2]} 4D, {names[0]} challenges {names[3]}",
        "undo",
    ]
    record = nazareen(f"tally: {rows}", "stakes=coins, missed-payments=on", names)
    return [(record, story) for story in stories]


def misfits(phone, server, stories, scrolls=False, prepare=""):
    found = {}
    for record, story in stories:
        key = server.create(record)["key"]
        if story:
            server.enter(key, story)
        for mode in ("result", "cards"):
            page = phone.look_at(f"/t/{key}?mode={mode}").page
            page.evaluate(prepare or "null")
            notices = page.locator(".notice").count()
            assert notices
            for _ in range(notices):
                if faults := page.evaluate(MISFITS, scrolls):
                    found[story[:40], mode] = faults[:3]
                page.evaluate("document.querySelector('.notice:not([hidden]) .next')?.click()")
    return found


@pytest.mark.parametrize(
    ("stories", "counts"),
    [(hearts_stories, range(3, 7)), (nazareen_stories, range(4, 11))],
    ids=["hearts", "nazareen"],
)
def test_no_size_of_table_needs_a_scroll(phone, server, stories, counts):
    found = {count: misfits(phone, server, stories(LONG_NAMES[:count])) for count in counts}
    assert found == {count: {} for count in counts}


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can the tests choose the fonts")
def test_the_fonts_are_a_phones_whichever_the_machine_has(phone):
    session = phone.open("/").context.new_cdp_session(phone.page)
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    session.send("CSS.enable")

    def font_of(selector):
        node = session.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        return session.send("CSS.getPlatformFontsForNode", node)["fonts"][0]["familyName"]

    assert (font_of("h1"), font_of("p")) == ("Noto Serif", "Roboto")


@pytest.mark.parametrize(
    ("width", "height", "text"), [(320, 480, 100), (667, 320, 100), (360, 560, 200)]
)
def test_smaller_sideways_or_in_large_text_it_scrolls_but_all_is_there(
    new_phone, server, width, height, text
):
    stories = hearts_stories(SHORT_NAMES[:6])[:2] + nazareen_stories(SHORT_NAMES)[1:3]
    prepare = f"document.documentElement.style.fontSize = '{text}%'"
    assert misfits(new_phone(width=width, height=height), server, stories, True, prepare) == {}


def test_on_its_side_the_screen_keeps_clear_of_the_notch(new_phone, server):
    phone = new_phone(width=780, height=340)
    insets = {"insets": {"left": 47, "right": 47, "bottom": 21}}
    phone.context.new_cdp_session(phone.page).send("Emulation.setSafeAreaInsetsOverride", insets)
    for path in ("?mode=result", "?mode=cards", "/scores"):
        page = phone.look_at(f"/t/{server.create(hearts('Ann 2C'))['key']}{path}").page
        boxes = page.locator(":is(a, button, input):visible").evaluate_all(
            "all => all.map(control => control.getBoundingClientRect().toJSON())"
        )
        assert min(box["left"] for box in boxes) >= 47
        assert max(box["right"] for box in boxes) <= 780 - 47


def test_an_error_covers_no_control_and_links_to_its_remedy(seated):
    phone = seated(hearts("Ann 2C 5C"))
    phone.card("5C")
    expect(phone.page.locator(".problem")).to_contain_text("Ben already played")
    assert phone.page.evaluate(MISFITS, False) == []
    phone.follow("Correct the earlier card")
    expect(phone.page.locator("h1")).to_contain_text("Ben's 5")


def test_names_that_begin_alike_are_told_apart_wherever_they_are_cut(seated):
    names = ["Alexander Brown", "Alexander King", *SHORT_NAMES[2:]]
    rows = ", ".join(f"{name} {min(seat, 1)}" for seat, name in enumerate(names))
    phone = seated(nazareen(f"tally: {rows}\nCat 4D", players=names))
    first_letters = """all => all.filter(part => part.checkVisibility()).map(part =>
      part.clientWidth > 12 && part.textContent[0])"""

    def telling(place):
        return phone.page.locator(f"{place} .name > :nth-child(2)").evaluate_all(first_letters)

    assert telling(".tiles") == telling("#follow") == ["B", "K"]
    phone.follow("Scores")
    assert telling(".score-sheet") == ["B", "K"]
    expect(phone.page.locator(".chart")).to_contain_text("Alexand…B")
    expect(phone.page.locator(".chart")).to_contain_text("Alexand…K")


def test_the_big_screens_totals_fill_it_and_its_arrow_leads_a_scorer_back(new_phone, server):
    table = server.create(nazareen("Cat collects QD", players=SHORT_NAMES[:7]))
    screen = new_phone(width=1280, height=720).open(f"/t/{table['key']}/invite")
    screen.follow("Big screen")
    size = screen.page.locator(".total").first.evaluate("b => getComputedStyle(b).fontSize")
    assert float(size.removesuffix("px")) > 70
    assert screen.page.evaluate("document.documentElement.scrollHeight") == 720
    screen.follow("Back")
    screen.page.wait_for_url(f"**/t/{table['key']}")
    watcher = new_phone().open(f"/t/{table['watch_key']}/back")
    assert watcher.key == table["watch_key"]


def test_a_refused_field_is_scrolled_into_view(phone):
    page = phone.open("/new/queen-nazareen").page
    for seat, name in enumerate(SHORT_NAMES[:4]):
        page.fill(f'[name="seat-{seat}"]', name)
    phone.unfold("House rules")
    page.fill('[name="coin"]', "lots")
    phone.press("Start")
    expect(page.locator(".problem")).to_be_in_viewport(ratio=1)
    expect(page.locator('[name="coin"][aria-invalid]')).to_be_in_viewport(ratio=1)
