"""The play screen fits the 360 x 560 px that a small phone's browser leaves."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import LONG_NAMES, SHORT_NAMES, WHOLE_NAMES, quickest_order, scenes, visit
from tests.support import hearts, nazareen

MISFITS = """scrolls => {
  const found = [];
  document.getAnimations().forEach((movement) => movement.finish());
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) found.push("scrolls sideways");
  if (!scrolls && page.scrollHeight > innerHeight) found.push(`${page.scrollHeight} px high`);
  for (const control of document.querySelectorAll("main a, main button, main input, .bar a")) {
    if (!control.checkVisibility()) continue;
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const least = control.closest(".pad") ? 32.9 : 43.9;
    if (width < 43.9 || height < least) found.push(`small: ${control.outerHTML.slice(0, 70)}`);
    for (const [across, down] of [[.5, .5], [.15, .15], [.85, .85]]) {
      const top = document.elementFromPoint(x + width * across, y + height * down);
      if (!control.contains(top)) found.push(`${top?.className} covers ${control.outerHTML}`);
    }
  }
  for (const box of document.querySelectorAll(".other-news .notice, .news, .felt, .tile")) {
    if (box.scrollWidth > box.clientWidth + 1) found.push(`clipped: ${box.className}`);
    if (box.scrollHeight > box.clientHeight + 1) found.push(`cut: ${box.className}`);
  }
  const overlap = (...parts) => {
    const [a, b] = parts.map((part) => part.getBoundingClientRect());
    const across = a.right > b.left + 1 && b.right > a.left + 1;
    return across && a.bottom > b.top + 2 && b.bottom > a.top + 2;
  };
  for (const tile of document.querySelectorAll(".tile")) {
    const parts = [...tile.querySelectorAll(".name, .tag, .total, .coins, .change, .count, .laid")]
      .filter((part) => part.checkVisibility());
    parts.forEach((part, index) => {
      const other = parts.slice(0, index).find((earlier) => overlap(earlier, part));
      if (other) found.push(`${part.className} lies on ${other.className}`);
    });
  }
  return found;
}"""
CUT_NAMES = """() => [...document.querySelectorAll(".name, .heading small, .prompt")]
  .filter((text) => text.checkVisibility())
  .filter((it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 4)
  .map((text) => `cut: ${text.textContent} in ${text.parentElement.className}`)"""
PLACES = """() => [...document.querySelectorAll(".tile input, .keys button, .dock .tool")]
  .filter((control) => control.checkVisibility())
  .map((control) => control.getBoundingClientRect().y).join()"""


def hearts_stories(names):
    def rows(*points):
        return ", ".join(map("{} {}".format, names, [*points, 0, 0, 0, 0, 0]))

    opening = {5: "3C", 6: "4C"}.get(len(names), "2C")
    revoke = f"{names[0]} {opening} 5D, {names[1]} shows 9C"
    moon = f"tally: {rows('13 QS JD')}"
    stories = ["", revoke, moon, "rules: target=150", "undo", f"scores: {rows(5, 11)}"]
    record = hearts(f"written: {rows(98, 76, 5)}", "target=110, jack-of-diamonds=on", names)
    near_the_end = hearts(f"written: {rows(98, 76, 75, 77, 78, 79)}", players=names)
    endings = ["", f"tally: {rows(13, '0 QS')}", f"tally: {rows('13 QS')}"]
    return [*((record, s) for s in stories), *((near_the_end, ending) for ending in endings)]


def nazareen_stories(names):
    rows = ", ".join(f"{name} {min(seat, 1 + seat % 5)}" for seat, name in enumerate(names))
    stories = [
        "",
        f"tally: {rows}",
        f"{names[2]} 4D 8S, {names[3]} 9S 5D, stop",
        f"{names[2]} JC, {names[0]} QC KC, {names[2]} claims JC",
        f"{names[2]} 9D 10D, {names[0]} JD QD KD",
        f"{names[2]} collects JC, {names[3]} collects QD",
        f"{names[2]} 4D, {names[0]} challenges {names[3]}",
        f"tally: {rows} then {names[2]} fined 2",
        "undo",
    ]
    rules = "stakes=coins, missed-payments=on, kiss=on"
    record = nazareen(f"coin: 10p\ntally: {rows}", rules, names)
    return [(record, story) for story in stories]


def misfits(phone, server, stories, scrolls=False, prepare="", whole=False):
    found, places = {}, set()
    for record, story in stories:
        key = server.create(record)["key"]
        for text in filter(None, story.split(" then ")):
            server.enter(key, text)
        for mode in ("result", "cards"):
            page = phone.look_at(f"/t/{key}?mode={mode}").page
            page.evaluate(prepare or "null")
            faults = page.evaluate(
                f"s => [...({MISFITS})(s), ...({CUT_NAMES if whole else 'Array'})()]", scrolls
            )
            found |= {(story[-40:], mode): faults[:3]} if faults else {}
            if whole and mode == "result" and record == stories[0][0]:
                places.add(page.evaluate(PLACES))
    return found | ({"controls moved": places} if len(places) > 1 else {})


@pytest.mark.parametrize(
    ("stories", "counts"),
    [(hearts_stories, range(3, 7)), (nazareen_stories, range(4, 11))],
    ids=["hearts", "nazareen"],
)
def test_every_size_of_table_fits_with_whole_names_and_no_news_moves_a_control(
    phone, server, stories, counts
):
    found = {n: misfits(phone, server, stories(WHOLE_NAMES[:n]), whole=True) for n in counts}
    assert found == {count: {} for count in counts}


def test_the_count_of_hands_leaves_room_for_the_pass(seated):
    page = seated(hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1\n" * 10, "hands=12, target=500")).page
    heading = page.locator(".heading").first
    expect(heading).to_contain_text("Hand 11 of 12 · pass across")
    assert heading.evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_verdict_that_many_cards_could_settle_fits(phone, server):
    first, _, third, _ = names = WHOLE_NAMES[:4]
    record = hearts(f"{first} 2C 5C KC 3C", players=names)
    stories = [(record, f"{third} {card}, {first} challenges {third}") for card in ("2H", "AS")]
    assert misfits(phone, server, stories) == {}


def test_the_fullest_tables_fit_with_the_longest_names(phone, server):
    stories = hearts_stories(LONG_NAMES[:6])[:3] + nazareen_stories(LONG_NAMES)[1:4]
    assert misfits(phone, server, stories) == {}


def test_the_fullest_tables_fit_a_larger_phone(new_phone, server):
    stories = hearts_stories(WHOLE_NAMES[:4])[:3] + nazareen_stories(WHOLE_NAMES)[1:4]
    assert misfits(new_phone(width=390, height=750), server, stories, whole=True) == {}


def test_names_of_12_letters_are_whole_on_every_screen_that_needs_no_tap(phone, server):
    found = {}
    for name, scene in quickest_order(scenes(server, WHOLE_NAMES)):
        if not scene[1]:
            visit(phone, scene)
            phone.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            found |= {name: cut[:2]} if (cut := phone.page.evaluate(CUT_NAMES)) else {}
    assert found == {}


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
    phone.follow("Fix the first one")
    expect(phone.page.locator("h1")).to_contain_text("Ben’s 5")


def test_the_big_screens_totals_fill_it_and_its_arrow_leads_a_scorer_back(new_phone, server):
    tally = ", ".join(f"{name} {min(seat, 5)}" for seat, name in enumerate(SHORT_NAMES[:7]))
    table = server.create(nazareen(f"tally: {tally}", players=SHORT_NAMES[:7]))
    screen = new_phone(width=1280, height=720).open(f"/t/{table['key']}/invite")
    screen.follow("Big screen")
    size = screen.page.locator(".total").first.evaluate("b => getComputedStyle(b).fontSize")
    assert float(size.removesuffix("px")) > 50
    assert screen.page.evaluate("document.documentElement.scrollHeight") == 720
    assert screen.page.locator(".trace text").first.bounding_box()["height"] > 25
    screen.follow("Back")
    screen.page.wait_for_url(f"**/t/{table['key']}")
    watcher = new_phone().open(f"/t/{table['watch_key']}/back")
    assert watcher.key == table["watch_key"]


def test_the_big_screen_follows_play_again(seated, new_phone, server):
    phone = seated(hearts("scores: Ann 25, Ben 1, Cat 0, Dan 0", "target=20"))
    old = server.request("GET", f"/t/{phone.key}/invite")[1].split('/tv"')[0].rpartition("/")[2]
    screen = new_phone(width=1280, height=720).open(f"/t/{old}/tv")
    expect(screen.page.locator("#won")).to_be_visible()
    phone.press("Play again")
    expect(screen.page.locator(".tv h1")).to_contain_text("Hand 1")
    assert screen.key not in (old, phone.key)  # It still has only a link for watching.


@pytest.mark.parametrize("game", ["hearts", "queen-nazareen"])
def test_a_new_table_has_four_seats_and_start_is_always_in_view(phone, game):
    page = phone.open(f"/new/{game}").page
    expect(page.locator(".seat:visible")).to_have_count(4)
    phone.unfold("House rules")
    expect(phone.button("Start")).to_be_in_viewport(ratio=1)


def test_a_refused_field_is_scrolled_into_view(phone):
    page = phone.open("/new/queen-nazareen").page
    for seat, name in enumerate(SHORT_NAMES[:4]):
        page.fill(f'[name="seat-{seat}"]', name)
    phone.unfold("House rules")
    page.fill('[name="coin"]', "lots")
    phone.press("Start")
    expect(page.locator(".problem")).to_be_in_viewport(ratio=1)
    expect(page.locator('[name="coin"][aria-invalid]')).to_be_in_viewport(ratio=1)
