"""The main journeys of both games in WebKit, which every iPhone's browser is."""

import re
from pathlib import Path

import pytest

import companion
from tests.browser.webkit import webkit
from tests.forks import ForkedServer
from tests.support import FOUR, hearts

pytestmark = [
    pytest.mark.xdist_group("webkit"),  # One worker starts the browser and its server.
    # Selenium's own WebKitGTK driver calls what Selenium has deprecated.
    pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium"),
]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("webkit") / "data") as server:
        yield server


@pytest.fixture(scope="module")
def iphone(host, tmp_path_factory):
    with webkit(host, tmp_path_factory.mktemp("gtk")) as phone:
        yield phone


def set_up(iphone, game, names):
    iphone.open("/").tap(f'a[href="/new/{game}"]')
    for seat, name in enumerate(names):
        iphone.find(f'[name="seat-{seat}"]').send_keys(name)
    iphone.tap("button", "Start")
    iphone.find(".play")


def test_hearts_by_result_card_by_card_and_corrected(iphone, host):
    set_up(iphone, "hearts", FOUR)
    assert iphone.run("[isSecureContext, 'popover' in document.body]") == [False, False]
    iphone.keys(15, 6, 4)
    assert iphone.fits()
    iphone.tap("button", "Save")
    iphone.tap("a", "By card")
    iphone.tap("#opening button", "Ann")
    for card in "5D KC 3C 4C 6C 7C 9C".split():
        iphone.tap(f'.pad [value="{card}"]')
    iphone.find(".foul", "did not follow suit")
    assert iphone.fits()
    iphone.tap("a", "Decide")
    iphone.tap("button", "Ben forfeits")
    iphone.tap("a", "Edit")
    iphone.tap("a", "More")
    iphone.tap("button", "Remove this hand")
    iphone.tap("button", "Save correction")
    iphone.find(".notice", "Hand 2 removed")
    assert host.summary(iphone.key)["totals"] == {"Ann": 15, "Ben": 6, "Cat": 4, "Dan": 1}


def test_queen_nazareen_from_the_deal_to_all_square(iphone, host):
    set_up(iphone, "queen-nazareen", FOUR)
    assert iphone.run("document.querySelector('dialog').offsetHeight") == 0
    iphone.tap('[href$="ask=who-QD"]')
    iphone.tap("#who-QD button", "Cat")
    iphone.keys(1, "out", 2, 3)
    assert iphone.fits()
    iphone.tap("button", "Save")
    iphone.tap("a", "By card")
    iphone.tap('.pad [value="4D"]')
    iphone.tap("#follow button", "Dan")
    assert iphone.fits()
    iphone.tap("button", "Undo")
    iphone.tap("a", "Scores")
    iphone.tap("a", "Settle up")
    for _ in host.summary(iphone.key)["settlement"]:
        iphone.tap(".payment:not(.paid)")
    iphone.find(".state", "All square")
    assert host.summary(iphone.key)["totals"] == {"Ann": -4, "Ben": 3, "Cat": 7, "Dan": -6}


def test_back_shows_a_current_home_page_and_menu(iphone, host):
    key = host.create(hearts("title: Tonight"))["key"]
    iphone.open(f"/t/{key}").open("/").tap("a", "Tonight")
    iphone.keys(15, 6, 4)
    iphone.tap("button", "Save")
    iphone.driver.back()
    iphone.find(f'a[href="/t/{key}"]', "Tonight, hand 2")
    iphone.open(f"/t/{key}/menu").tap("summary", "Whose phone")
    iphone.tap("button", "Cat")
    iphone.find(".tile.me")
    iphone.driver.back()
    iphone.find("summary", "Whose phone is this? Cat")


def test_nothing_is_used_that_ios_16_lacks():
    """WebKitGTK is newer, so it would not notice these."""
    lacks = (
        r"popover|align-content|color-mix|light-dark|text-wrap|subgrid|@starting-style|\(width [<>]"
        r"|checkVisibility|toSorted|toReversed|groupBy|AbortSignal\.any|withResolvers|canParse"
        r"|importmap|\(\?<[=!]|^\s+&"
    )
    root = Path(companion.__file__).parent
    files = [*root.glob("static/[cj]s*/**/*.*"), *root.glob("templates/**/*.html")]
    assert len(files) > 40
    assert [path.name for path in files if re.search(lacks, path.read_text(), re.M)] == []
