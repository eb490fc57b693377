import html
import io
import re

import pytest

from companion import score
from tests.support import FOUR, GOOD_RECORDS, TALLY, hearts, nazareen, quick_then_soak
from tests.web.visitor import Visitor, words

NOT_FOLLOWED = r"hands/\d+/[^Q]|hands/([3-9]|\d\d)|/copy$"  # More of the same, and a gzip file.
# Between them, these worked games show nearly all that the others do.
VARIED = """hearts-36-cards hearts-as-written hearts-five-players hearts-queen-on-the-first-trick
    hearts-ruling-on-the-hand-being-played hearts-shooter-chooses nazareen-cards-shown
    nazareen-comings-and-goings nazareen-fewest-payments nazareen-late-claim
    nazareen-rule-switched-on nazareen-whole-evening""".split()
SEATS = {f"seat-{seat}": name for seat, name in enumerate(FOUR)}


def crawl(visitor, start):
    """Every page of a table or a group that can be reached by its links."""
    pages, waiting = {}, [start]
    while waiting:
        if (path := waiting.pop()) not in pages:
            pages[path] = visitor.get(path)
            links = map(html.unescape, re.findall(rf'href="({start}[^"#]*)"', pages[path].text))
            waiting += [link for link in links if not re.search(NOT_FOLLOWED, link)]
    return pages


@pytest.mark.parametrize(
    "path",
    quick_then_soak(sorted(GOOD_RECORDS, key=lambda path: path.stem not in VARIED), len(VARIED)),
    ids=lambda path: path.stem,
)
def test_every_screen_of_a_worked_game_opens_and_a_watcher_never_gets_the_key(app, visitor, path):
    visitor.create(path.read_bytes())
    assert {page.status_code for page in crawl(visitor, visitor.at).values()} == {200}
    for page in crawl(Visitor(app), f"/t/{visitor.table['watch_key']}").values():
        assert page.status_code == 200
        assert visitor.table["key"] not in page.text


def test_names_stay_text_on_every_screen(visitor):
    a, b = "<script>x</script>", '""><img src=x>{{7*7}}\'%s{0}'
    body = f'title: <b>&\n"{b}" 4D 8S, Cat 9S 5D, Cat claims QD, Dan pays "{a}" 2, Cat fined 1'
    visitor.create(nazareen(body, players=[a, f'"{b}"', "Cat", "Dan"]))
    pages = crawl(visitor, visitor.at) | {
        "home": visitor.get("/"),
        "tv": visitor.get(visitor.at + "/tv"),
    }
    for path, page in pages.items():
        if page.mimetype == "text/html":
            assert not re.search("<script>|<img|<b>&[^a-z#]", page.text), path
    assert a in words(pages["home"])


@pytest.mark.parametrize(
    "record",
    [hearts("Ann 2C 5D KC 3C, 4C 6C 7C 9C"), nazareen("Ben JD, Cat QD, Dan collects JC")],
    ids=["hearts", "nazareen"],
)
def test_no_form_fails_on_missing_or_odd_values(visitor, record):
    visitor.create(record)
    pages = "".join(page.text for page in crawl(visitor, visitor.at).values())
    forms = set(re.findall(r"<form[^>]+data-tap.*?</form>", pages, re.S))
    assert len(forms) > 15
    for form in sorted(forms):
        screen = re.search(r'action="/t/\w+([^"]*)"', form)[1]
        fixed = dict(re.findall(r'name="(do|remedy|from|about)" value="([^"]+)"', form))
        names = set(re.findall(r' name="([^"]+)"', form)) - {
            "csrf_token",
            "version",
            "hand",
            "back",
        }
        for value in ("", "-1", "9" * 5000, "99", "0", "QD", "\x00"):
            status = visitor.tap(screen, **dict.fromkeys(names, value) | fixed).status_code
            assert status in (200, 303, 422), (fixed, value)
            if status == 303:
                visitor.create(record)


def test_setting_up_takes_a_dealer_and_house_rules(visitor):
    form = {
        **SEATS,
        "seat-4": " ",
        "seat-5": "Eve",
        "dealer": 5,
        "today": "2026-03-14",
        "option-stakes": "coins",
        "coin": "0,05 €",
    }
    at = visitor.post("/new/queen-nazareen", form).location
    record = visitor.get(f"{at}/files/record.txt").text
    assert record.endswith("kiss=off, stakes=coins\ncoin: €0.05\nEve deals\n")


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"seat-3": "ann"}, "Two players would be called ann"),
        ({"seat-3": "", "seat-2": ""}, "for 3 to 6 players, not 2"),
        ({"option-target": "lots"}, "a whole number from 1 to 10000"),
        ({"dealer": 9}, "seat is empty"),
    ],
)
def test_a_bad_set_up_keeps_what_was_typed(visitor, change, problem):
    answer = visitor.post("/new/hearts", {**SEATS, "title": "Friday", **change})
    assert (answer.status_code, problem in words(answer)) == (422, True)
    assert all(f'value="{typed}"' in answer.text for typed in ("Ben", "Friday"))


def test_home_lists_only_this_browsers_tables(app, visitor):
    visitor.post("/new/hearts", {**SEATS, "title": "Mine"})
    assert "Mine" in words(visitor.get("/"))
    assert "Mine" not in words(Visitor(app).get("/"))


def test_a_browser_can_keep_many_tables_in_its_cookie(visitor):
    for _ in range(60):
        cookie = visitor.post("/new/hearts", SEATS).headers["Set-Cookie"]
    assert len(cookie) < 4000


def test_an_upload_from_windows_becomes_a_table_and_a_bad_one_stays_in_the_box(visitor):
    def upload(text):
        file = io.BytesIO(text.replace("\n", "\r\n").encode("utf-16"))
        return visitor.post("/import", {"file": (file, "game.txt")})

    good = nazareen("Zoë joins\n")
    assert score(visitor.get(upload(good).location + "/files/record.txt").data) == score(good)
    refused = words(upload(good + "Cat 4D"))
    assert "Line 5: Ann deals, so Ben leads first" in refused
    assert "Zoë joins Cat 4D" in refused


def test_the_same_form_sent_twice_is_one_tap(app, visitor):
    visitor.create(nazareen())
    form = {"do": "result", "version": 1, "p0": 1, "p1": 0, "p2": 2, "p3": 3}
    assert [visitor.post(visitor.at, form).status_code for _ in range(2)] == [303, 303]
    assert "has already saved" in words(Visitor(app).post(visitor.at, form))
    assert "Use mine" in visitor.post(visitor.at, form | {"p0": 4}).text
    assert len(visitor.summary()["hands"]) == 1


def test_real_coins_say_who_hands_what_to_whom(visitor):
    visitor.create(nazareen(rules="stakes=coins")).tap(text=TALLY)
    assert "Ben went out Pay Ben now." in visitor.read()
    assert "All square" in visitor.read("/settle")


def test_a_balance_opens_to_its_hands_cards_fines_and_payments(visitor):
    visitor.create(nazareen(f"Cat collects QD\n{TALLY}\nDan fined 1, Dan pays Cat 2"))
    page = visitor.read("/settle/3")
    for line in (
        "Owes 7 coins",
        "Dan pays Cat 2 coins",
        "queen of diamonds: 3",
        "cards left: 3",
        "a fine: 3",
    ):
        assert line in page


def test_hearts_offers_to_finish_once_all_that_counts_is_taken(visitor):
    tricks = "Ann 2C 3C 4C 5C, 2H 3H 4H 5H, 6H 7H 8H 9H, 10H JH QH KH, AH QS 2S 3S"
    assert "play on to catch any foul" in visitor.create(hearts(tricks)).read("?mode=cards")
    text = re.search(r'value="(tally[^"]+)"', visitor.get(visitor.at).text)[1]
    visitor.tap(text=text)
    assert visitor.summary()["totals"] == {"Ann": 18, "Ben": 4, "Cat": 4, "Dan": 0}


def test_the_pad_dims_played_cards_unless_the_table_says_no(visitor):
    visitor.create(hearts("Ann 2C"))
    assert 'class="played"' in visitor.get(visitor.at).text
    visitor.tap("/settings", do="describe", title="Friday")
    assert 'class="played"' not in visitor.get(visitor.at).text
    assert visitor.summary()["title"] == "Friday"


def test_the_target_and_a_name_can_be_changed_and_undone(visitor):
    visitor.create(hearts("scores: Ann 25, Ben 1, Cat 0, Dan 0"))
    visitor.tap("/house-rules", do="options", **{"option-target": 25})
    visitor.tap("/players", do="rename", player=2, **{"new-name": "Kit"})
    assert visitor.summary()["winners"] == ["Kit", "Dan"]
    assert "the fewest wins.25" in visitor.read("/rules")
    visitor.tap(text="undo")
    assert visitor.summary()["winners"] == ["Cat", "Dan"]


def test_playing_again_keeps_the_seats_and_asks_when_there_are_too_many(visitor):
    visitor.create(nazareen("Eve joins after Ann, Fay joins, Gus joins", "kiss=on"))
    again = visitor.post(visitor.at + "/again", {"game": "queen-nazareen"}).location
    assert (
        "Ann, Eve, Ben, Cat, Dan, Fay, Gus\nrules: missed-payments=off, kiss=on"
        in visitor.get(again + "/files/record.txt").text
    )
    form = visitor.get(visitor.post(visitor.at + "/again", {"game": "hearts"}).location)
    assert re.search('name="seat-4"[^>]* value="Dan"', form.text)


def test_a_deleted_table_is_gone(visitor):
    visitor.create(nazareen("title: Doomed")).read()
    visitor.post(visitor.at + "/delete")
    assert visitor.get(visitor.at).status_code == 404
    assert "Doomed" not in words(visitor.get("/"))


def test_a_hand_that_was_undone_gives_way_to_the_table(visitor):
    visitor.create(nazareen(TALLY)).tap(text="undo")
    assert visitor.client.get(visitor.at + "/hands/1").location == visitor.at


def test_paying_more_than_is_owed_is_asked_about_first(visitor):
    form = {"do": "pay", "payer": 3, "payee": 1, "coins": 30}
    asked = visitor.create(nazareen(TALLY)).tap("/settle", **form)
    assert "Dan owes Ben at most 3 coins. Did Dan really hand Ben 30 coins?" in words(asked)
    visitor.agree(asked)
    assert visitor.summary()["owed"]["Dan"] == 27


def test_the_kiss_and_a_tie_being_played_off_are_announced(visitor):
    visitor.create(nazareen("Ben collects QD, Cat collects JC", "kiss=on"))
    assert "Cat may kiss Ben Cat played jack of clubs. 2 coins each goes on" in visitor.read()
    visitor.create(hearts("scores: Ann 25, Ben 1, Cat 0, Dan 0", "target=20, tie=play-on"))
    assert "The lead is tied" in visitor.read()


@pytest.mark.parametrize("holder", ["Cat", "Dan"])
def test_said_in_time_pays_the_hand_that_the_claim_was_about(visitor, holder):
    body = f"Ben QD\n{TALLY}\nCat JD, Ben claims QD, {holder} QD"
    page = visitor.get(visitor.create(nazareen(body, "missed-payments=on")).at + "/claim").text
    remedy = re.search(r'name="remedy" value="([^"]+)"', page)[1]
    visitor.agree(visitor.tap("/claim", do="remedy", remedy=remedy, player=1, card="QD"))
    assert [hand["scores"]["Ben"] for hand in visitor.summary()["hands"]] == [15, 0]


def test_a_special_card_recorded_on_its_own_is_mended_on_its_hands_page(visitor):
    visitor.create(nazareen(f"Cat collects QD\n{TALLY}"))
    assert visitor.client.get(visitor.at + "/hands/1/QD").location == visitor.at + "/hands/1"
    visitor.agree(visitor.tap("/hands/1", do="correct-special", card="QD", player=3))
    assert visitor.summary()["totals"]["Dan"] == 6


def test_a_correction_shows_the_verdicts_that_it_changes(visitor):
    visitor.create(nazareen(f"{TALLY}\nBen claims 3 from Dan", "stakes=coins"))
    asked = visitor.tap("/hands/1", do="correct-result", keep="", p0=1, p1=0, p2=2, p3=2)
    assert re.search("Ben claims 3 from Dan.*Ben claims 2 from Dan", words(asked))


def test_a_new_coin_at_a_table_says_first_what_it_makes_of_the_debts(visitor):
    visitor.create("coin: 10p\n" + nazareen("tally: Ann 5, Ben 3, Cat 0, Dan 2"))
    asked = visitor.press("/settings", "Save", coin="20p")
    assert "Ann owes Cat 50p, which becomes £1.00" in words(asked)
    assert "coin: 10p" in visitor.record()
    visitor.agree(asked)
    assert "coin: 20p" in visitor.record()


def test_part_of_a_line_is_let_off_and_a_player_is_shown_their_lines_of_the_one_list(visitor):
    paying = "Dan pays Ann 2, Eve pays Ben 4, Eve pays Fay 14, Dan pays Fay 1, Dan pays Cat 10"
    owing = re.sub(r"(\w+) pays (\w+)", r"\2 pays \1", paying)
    visitor.create(nazareen(owing, players=["Ann", "Ben", "Cat", "Dan", "Eve", "Fay"]))
    lines = [
        tuple(line.values()) for line in visitor.summary()["settlement"] if line["from"] == "Eve"
    ]
    page = visitor.read("/settle/4")
    assert re.findall(r"Eve pays (\w+) (\d+)", page) == [(to, str(n)) for _, to, n in lines]
    assert re.findall(r"pay (\w+) (\d+) coin", page) == [(to, str(n)) for _, to, n in lines]
    visitor.press("/settle/4", "Let this off", amount="1")
    assert f"{lines[0][1]} forgives Eve 1" in visitor.record()
