"""What the play screen, the score sheet and the Referee say, in a family's words."""

import re

import pytest
from bs4 import BeautifulSoup

from tests.support import FOUR, TALLY, hearts, nazareen
from tests.web.visitor import text_of

COINS = "stakes=coins"
FALSE_STOP = "Ben 4D KS KH, Ben 2C, Dan 3C 5D"
HAND = "scores: Ann 25, Ben 1, Cat 0, Dan 0\n"


def shown(visitor, selector, screen=""):
    page = BeautifulSoup(visitor.get(visitor.at + screen).text, "html.parser")
    return [text_of(str(part)) for part in page.select(selector)]


def test_hearts_shows_the_race_the_leader_and_who_is_near_the_end(visitor):
    visitor.create(hearts(HAND * 3 + "scores: Ann 3, Ben 13, Cat 10, Dan 0"))
    assert shown(visitor, "h1 .heading")[0] == "Hand 5 · pass left Ann deals · ends at 100"
    assert shown(visitor, ".tile") == [
        "Ann 22 to go 78 +3",
        "Ben 16 +13",
        "Cat 10 +10",
        "Dan winning 0",
    ]
    assert re.findall(r'<rect width="(\d+)%"', visitor.get(visitor.at).text) == "78 16 10 0".split()


def test_the_end_of_a_match_shows_the_winner_and_the_places_and_not_the_last_hand(visitor):
    visitor.create(hearts(HAND * 3 + "scores: Ann 25, Ben 0, Cat 1, Dan 0"))
    assert shown(visitor, ".winner :is(h2, p)") == ["Dan wins", "by 1 point"]
    assert shown(visitor, ".tile .tag") == ["1st", "2nd", "3rd", "4th"]
    assert shown(visitor, ".tile .name") == ["Dan", "Cat", "Ben", "Ann"]
    assert shown(visitor, ".news") == []


@pytest.mark.parametrize(
    ("record", "first", "result"),
    [
        (nazareen(), "Five cards each. Ben leads.", TALLY),
        (hearts(players=FOUR[:3]), "Take out two of diamonds.", "scores: Ann 15, Ben 6, Cat 5"),
        (hearts(rules="deck=36"), "Take out the 2s", "scores: Ann 7, Ben 3, Cat 3, Dan 2"),
    ],
)
def test_how_to_deal_is_said_once(visitor, record, first, result):
    assert first in shown(visitor.create(record), ".news")[0]
    visitor.tap(text=result)
    assert first not in visitor.read()


def test_coins_stay_on_the_players_through_a_foul_and_its_ruling_until_the_next_hand(visitor):
    visitor.create(nazareen(FALSE_STOP, COINS)).tap(text="tally: Ann 1, Ben 0, Cat 2, Dan 3")
    amounts = ["pay 1", "gets 6", "pay 2", "pay 3"]
    assert "Dan held back a card" in shown(visitor, ".news > .foul")[0]
    assert shown(visitor, ".coins") == amounts
    visitor.press("/rulings?hand=1", "Let it go")
    visitor.tap(text="Eve joins")
    assert shown(visitor, ".coins") == amounts
    visitor.tap(text="Cat 4S")
    assert shown(visitor, ".coins") == []


def test_a_fine_after_the_result_is_shown_under_the_hands_own_coins(visitor):
    visitor.create(nazareen(FALSE_STOP, COINS)).tap(text="tally: Ann 1, Ben 0, Cat 2, Dan 3")
    visitor.press(visitor.press("/rulings?hand=1", "Fine Dan 1"), "Save correction")
    assert shown(visitor, ".coins") == ["pay 1", "gets 6", "pay 2", "pay 3"]
    assert shown(visitor, ".change") == ["fine: gets 1"] * 3 + ["fine: pay 3"]
    assert "Dan pays everyone 1 coin (3 coins in all) now." in shown(visitor, ".news > .notice")[0]
    visitor.tap(text="undo")
    assert shown(visitor, ".coins") == ["pay 1", "gets 6", "pay 2", "pay 3"]
    assert "Pay Dan 1 coin each now." in shown(visitor, ".news")[0]


def test_coins_that_have_been_claimed_as_a_debt_are_not_to_be_handed_over_as_well(visitor):
    visitor.create(nazareen(rules=COINS)).tap(text="tally: Ann 1, Ben 0, Cat 2, Dan 3")
    visitor.agree(visitor.press(visitor.tap(text="Ben claims 3 from Dan"), "Hand 1"))
    assert shown(visitor, ".coins") == ["pay 1", "gets 3", "pay 2"]
    assert "now" not in shown(visitor, ".news")[0]


def test_later_news_repeats_only_the_coins_of_someone_who_has_no_tile(visitor):
    visitor.create(nazareen(rules=COINS, players=[*FOUR, "Eve"]))
    visitor.tap(text="tally: Ann 1, Ben 0, Cat 2, Dan 3, Eve 4")
    visitor.press(visitor.tap(text="Fay joins"), "plays hand")
    assert "pays" not in shown(visitor, ".news")[0]
    visitor.press(visitor.tap(text="Eve leaves"), "before hand")
    assert shown(visitor, ".news > .notice p") == [
        "Eve leaves For hand 1, if not done yet: Eve pays Ben 4 coins."
    ]


@pytest.mark.parametrize("change", ["Eve joins", "Dan leaves"])
def test_the_coins_stay_through_a_change_of_seats_and_its_undo(visitor, change):
    visitor.create(nazareen(rules=COINS)).tap(text="tally: Ann 1, Ben 0, Cat 2, Dan 3")
    visitor.press(visitor.tap(text=change), change[:3], "answer")
    assert visitor.tap(text="undo").status_code < 400
    assert shown(visitor, ".coins") == ["pay 1", "gets 6", "pay 2", "pay 3"]


def test_undoing_a_newcomer_with_their_first_hand_gives_the_coins_back(visitor):
    visitor.create(nazareen(rules=COINS))
    visitor.tap(text="Eve joins\ntally: Ann 1, Ben 0, Cat 2, Dan 3, Eve 4")
    visitor.tap(text="undo")
    assert shown(visitor, ".coins") == ["gets 1", "pay 10", "gets 2", "gets 3"]


def test_a_foul_that_waits_is_counted_on_the_referee_and_hides_no_kiss(visitor):
    visitor.create(nazareen(FALSE_STOP + " JC", "kiss=on")).tap(text="Dan 10D, Ann JD, Cat QD")
    assert "The Kiss" in shown(visitor, ".news > .notice")[0]
    assert shown(visitor, "[data-fouls='1']") == ["Referee"]
    visitor.tap(text="Ann KD")
    assert "Dan held back a card" in shown(visitor, ".news > .notice")[0]
    visitor.press("/rulings", "Let it go")
    assert shown(visitor, "[data-fouls]") == []


def test_a_leader_who_is_near_the_end_is_marked_as_both(visitor):
    visitor.create(hearts("written: Ann 80, Ben 90, Cat 82, Dan 84"))
    assert shown(visitor, ".tile")[:2] == ["Ann winning 20 to go 80", "Ben 10 to go 90"]


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ("scores: Ann 0, Ben 26, Cat 26, Dan 26", "shot the moon"),
        ("dealt, Ben forfeits", "forfeit"),
    ],
)
def test_the_winners_screen_says_if_a_moon_or_a_forfeit_ended_the_game(visitor, last, words):
    visitor.create(hearts("written: Ann 10, Ben 90, Cat 20, Dan 30")).tap(text=last)
    assert shown(visitor, ".winner h2") == ["Ann wins"]
    assert words in shown(visitor, ".news")[0]


def test_a_first_hand_that_was_saved_unchecked_is_not_taken_for_paper_totals(visitor):
    visitor.create(hearts()).tap(text="written: Ann 7, Ben 7, Cat 7, Dan 7")
    assert shown(visitor, ".news")[0].startswith("Hand 1")
    assert shown(visitor, ".change") == ["+7"] * 4


def test_what_the_app_cannot_tell_is_decided_about_the_accused_alone(visitor):
    visitor.create(hearts()).tap(text="dealt, Ann challenges Ben")
    offers = shown(visitor, "main section .offer b", "/rulings?hand=1")
    assert offers == [
        "Ben forfeits the hand",
        "Fine Ben 5",
        "Fine Ben 10",
        "Deal hand 1 again",
        "Let it go",
    ]


@pytest.mark.parametrize(
    ("cards", "proof"),
    [
        ("Ann 2C 5C 5D", "a club"),
        ("Ann 2C 5C KC 3C, Cat 2H", "a club, diamond or spade"),
        ("Ann 2C 5C 5H", "a card such as three of clubs"),
    ],
)
def test_the_many_cards_that_would_prove_a_foul_are_not_listed(visitor, cards, proof):
    visitor.create(hearts(cards, "ace-ban=off")).tap(text="Ann challenges Cat")
    assert f"that Cat holds: {proof} proves a foul." in shown(visitor, ".verdict")[0]


def test_a_ruling_is_previewed_in_money(visitor):
    visitor.create(nazareen("coin: 10p\nCat collects QD"))
    assert "Ann +30p, Ben +30p, Cat −90p, Dan +30p" in visitor.read("/claim")


def test_a_newcomer_is_confirmed_beside_the_form(visitor):
    visitor.create(nazareen()).press(visitor.tap(text="Eve joins"), "plays hand 1")
    assert shown(visitor, "[role=status].done", "/players") == ["Eve joins."]


def test_after_a_second_payment_in_a_hand_the_players_show_it_beside_the_whole_hand(visitor):
    visitor.create(nazareen("coin: 1p\nCat collects QD", COINS)).tap(text="Dan fined 2")
    assert shown(visitor, ".coins") == ["gets 2p", "gets 2p", "gets 2p", "pay 6p"]
    assert shown(visitor, ".change") == [f"whole hand {n}p" for n in ("−1", "−1", "+11", "−9")]
    assert shown(visitor, ".news > .notice p") == ["A fine: Dan pays everyone 2p (6p in all)"]


@pytest.mark.parametrize(
    "story",
    [
        "Cat collects QD",
        TALLY,
        "dealt, Dan fined 2",
        "Ben JC, Ben claims JC",
        "Ben QD, Ben claims QD, undo",
    ],
)
def test_on_a_tab_nothing_sounds_like_paying_now(visitor, story):
    visitor.create(nazareen("coin: 1p", "missed-payments=on"))
    for text in re.split(", (?=undo)", story):
        assert visitor.tap(text=text).status_code == 303
    [felt] = shown(visitor, ".felt")
    assert not re.search(r"(?i)\b(pays?|now|hand over|gets)\b", felt)


@pytest.mark.parametrize(
    ("rules", "words"), [("", "3p each goes on the tab."), (COINS, "Pay Cat 3p each now.")]
)
def test_a_special_card_says_what_to_do_about_the_coins(visitor, rules, words):
    visitor.create(nazareen("coin: 1p", rules)).tap(text="Cat collects QD")
    assert shown(visitor, ".moment p") == [f"Cat played the Queen Nazareen {words}"]


@pytest.mark.parametrize("story", ["Ben collects QD, Cat misses JC", "Ben JC 10D, Cat JD QD"])
def test_the_kiss_comes_first_even_if_its_card_is_not_paid(visitor, story):
    visitor.create(nazareen(story, "kiss=on, missed-payments=on"))
    assert "The Kiss" in shown(visitor, ".news > .moment")[0]


def test_after_a_forfeit_the_hand_is_said_to_be_over(visitor):
    visitor.create(hearts("Ann 2C 5D")).press("/rulings", "Ben forfeits")
    assert shown(visitor, ".news > .notice p") == ["Hand 1 is over Ben forfeited it."]


def test_a_watcher_has_no_boxes_to_fill(visitor):
    visitor.create(hearts(HAND))
    assert len(shown(visitor, ".count")) == 4
    visitor.go_to(f"/t/{visitor.table['watch_key']}")
    assert shown(visitor, ".count, .panel") == []


def test_the_sheet_marks_moons_forfeits_and_fines_above_the_running_totals(visitor):
    moon = "tally: Ann 0, Ben 0, Cat 13 QS, Dan 0\nDan fined 5\ndealt\nBen forfeits"
    visitor.create(hearts(moon))
    cells = shown(visitor, ".score-sheet tbody td :is(em, span, small)", "/scores")
    assert cells == "26 26 26 26 Moon 0 0 Fined 31 31 0 26 Forfeit 26 52 0 0 0 31".split()


def test_the_sheet_marks_a_fine_in_the_hand_being_played(visitor):
    visitor.create(hearts("dealt, Dan fined 5"))
    assert shown(visitor, ".score-sheet td em", "/scores") == ["Fined"]


def test_with_many_players_the_sheet_has_a_row_for_each_and_every_hand(visitor):
    visitor.create(nazareen(f"{TALLY}, Eve 1\n" * 9, players=[*FOUR, "Eve"]))
    assert shown(visitor, ".across thead a", "/scores") == [f"Hand {n}" for n in range(9, 0, -1)]
    assert shown(visitor, ".across .sum", "/scores") == ["−9", "+63", "−18", "−27", "−9"]


@pytest.mark.parametrize(
    ("record", "offered", "not_offered"),
    [
        (hearts(), ["did not follow suit", "Misdeal", "forfeits"], ["not paid"]),
        (nazareen(), ["held back a card", "Misdeal"], ["not paid", "forfeits"]),
        (nazareen(rules=COINS), ["not paid", "Claim the coins"], ["Who claims"]),
        (nazareen(rules="missed-payments=on"), ["not paid", "Who claims"], ["Claim the coins"]),
    ],
)
def test_the_referee_offers_only_what_the_rules_allow(visitor, record, offered, not_offered):
    page = visitor.create(record).read("/claim")
    assert [words for words in offered + not_offered if words in page] == offered


@pytest.mark.parametrize(
    ("claims", "why"),
    [
        ("Ben claims 3 from Dan", "Dan still owes Ben 30p for hand 1. It is in Settle up."),
        ("Ben claims 30 from Dan", "Ben won only 30p from Dan in hand 1."),
        ("Ann claims 1 from Dan", "Ann won nothing from Dan in hand 1."),
        (
            "Ben claims 2 from Dan, Ben claims 2 from Dan",
            "Ben won 30p from Dan in hand 1, and has claimed 20p already.",
        ),
    ],
)
def test_a_claim_for_coins_is_answered_in_money(visitor, claims, why):
    visitor.create(nazareen(f"coin: 10p\ntally: Ann 1, Ben 0, Cat 2, Dan 3\n{claims}", COINS))
    assert why in visitor.read()
    assert 'placeholder="50p, or 5 coins"' in visitor.get(visitor.at + "/claim").text


def test_the_kiss_names_its_card_and_is_not_repeated_with_the_result(visitor):
    visitor.create(nazareen("Ben collects QD", "kiss=on")).tap(text="Cat collects JC")
    assert "Cat played jack of clubs." in shown(visitor, ".news > .moment")[0]
    visitor.tap(text="tally: Ann 1, Ben 0, Cat 2, Dan 3")
    assert "Kiss" not in " ".join(shown(visitor, ".news"))


def test_the_big_screen_has_a_chart_once_a_hand_has_a_result(visitor):
    assert shown(visitor.create(hearts()), ".chart", "/tv") == []
    visitor.tap(text="scores: Ann 15, Ben 6, Cat 4, Dan 1")
    assert "Ann" in shown(visitor, ".chart", "/tv")[0]
