"""Mending slips on the screens: a result, a card, and the deal after a hand comes or goes."""

import random

import pytest
from bs4 import BeautifulSoup

from companion.reports.games import reporter_of
from tests.simulator import hearts_deal
from tests.slips import follow
from tests.support import FOUR, TALLY, hearts, nazareen
from tests.web.visitor import text_of, words

HAND = "scores: Ann 15, Ben 6, Cat 4, Dan 1\n"
FINED = "Ben 4D 8S, Cat 9S 2H, Dan 3H 5D, Dan fined 1, Ben 6D KS KH"
DEAL = hearts_deal(random.Random(3), FOUR, {})
SKIPPED = hearts(f"Dan {' '.join(card for _, card in DEAL.plays if card != 'KC')}")
TRUE_RESULT = {f"p{seat}": DEAL.scores[name] for seat, name in enumerate(FOUR)}


def shown(page, selector):
    return [text_of(str(part)) for part in BeautifulSoup(page.text, "html.parser").select(selector)]


def totals(visitor):
    return list(visitor.summary()["totals"].values())


def save(visitor, screen="/hands/1", **filled):
    return visitor.press(screen, "Save hand", **filled)


# The result.


@pytest.mark.parametrize(
    ("seen", "is_saved"),
    [("changes 0:2 1:-2", True), ("changes 0:2 2:-2", False), ("changes", False), ("", False)],
)
def test_one_tap_saves_only_the_totals_that_were_shown(visitor, seen, is_saved):
    answer = save(visitor.create(hearts(HAND * 2)), p0=17, p1=4, shown=seen)
    assert (totals(visitor) == [32, 10, 8, 2]) == is_saved
    assert is_saved or shown(answer, ".changed") == ["Ann 3032", "Ben 1210"]


def test_a_claim_that_would_go_is_named_even_if_the_totals_were_shown(visitor):
    visitor.create(nazareen(f"Cat collects QD, Cat claims QD\n{TALLY}"))
    asked = save(visitor, QD="0", shown="changes 0:12 2:-12")
    assert "Taken out: Cat claims queen of diamonds." in shown(asked, "#answer p")
    visitor.agree(asked)
    assert totals(visitor) == [8, 3, -5, -6]


@pytest.mark.parametrize("record", [hearts(HAND), nazareen(FINED)])
def test_saving_what_is_saved_records_nothing(visitor, record):
    answer = save(visitor.create(record), "/hands/1?view=result", shown="changes")
    assert ("saved already" in words(answer), visitor.summary()["version"]) == (True, 1)


def test_the_shooters_choice_is_changed_without_losing_a_card(visitor):
    deals = (hearts_deal(random.Random(seed), FOUR, {}, shooter="Ben") for seed in range(99))
    deal = next(deal for deal in deals if deal.slam_taker == "Ben")
    cards = f"{deal.plays[0][0]} {' '.join(card for _, card in deal.plays)}"
    visitor.create(hearts(cards, "slam=choose"))
    visitor.agree(save(visitor, "/hands/1?view=result", choice="subtract"))
    assert (totals(visitor), visitor.record().count(" plays ")) == ([0, -26, 0, 0], 52)


def test_the_preview_says_that_coins_move_after_saving(visitor):
    asked = save(visitor.create(nazareen(TALLY, "stakes=coins")), p0="3")
    assert shown(asked, "#answer > p")[-1] == "After saving: Ann pays Ben 2 coins."


@pytest.mark.parametrize(
    ("numbers", "is_checked"), [([49, 31, 12, -4], False), ([15, 6, 4, 1], True)]
)
def test_totals_from_paper_take_any_numbers(visitor, numbers, is_checked):
    visitor.create(hearts("written: Ann 47, Ben 31, Cat 12, Dan 40"))
    visitor.agree(save(visitor, **{f"p{seat}": n for seat, n in enumerate(numbers)}))
    assert (totals(visitor), visitor.summary()["hands"][0]["checked"]) == (numbers, is_checked)


@pytest.mark.parametrize(
    ("record", "view"),
    [
        (hearts(HAND), ".correcting"),
        (hearts("Ann 2C 5C\n" + HAND), ".correcting"),
        (hearts("Ann 2C 5C"), ".tricks"),
        (nazareen(FINED), ".runs"),
        (hearts("dealt, Ben forfeits"), "#remove"),
        (nazareen("Cat collects QD"), "#remove"),
    ],
)
def test_a_hand_opens_as_it_was_entered_and_a_watcher_can_change_nothing(visitor, record, view):
    assert shown(visitor.get(visitor.create(record).at + "/hands/1"), view)
    for query in ("", "?view=result", "?view=cards", "?view=more"):
        page = visitor.get(f"/t/{visitor.table['watch_key']}/hands/1{query}")
        assert (page.status_code, shown(page, "main :is(form, a)")) == (200, [])


def test_a_watcher_sees_the_cards_that_were_shown(visitor):
    visitor.create(hearts("Ann 2C 5C, Ben shows 9C"))
    assert "Ben shows nine of clubs" in words(
        visitor.get(f"/t/{visitor.table['watch_key']}/hands/1?view=more")
    )


# The cards.


def test_a_skipped_card_is_asked_about_before_its_fouls_and_is_put_in(visitor):
    news = shown(visitor.get(visitor.create(SKIPPED).at), ".news .notice")
    assert news[0] == "Was king of clubs skipped in trick 4? If not, there are 9 fouls. Check"
    asked = visitor.press("/rulings?hand=1", "Ann’s king of clubs was skipped")
    assert shown(asked, "#answer > p")[0] == "Trick 4: Ann’s king of clubs goes in."
    visitor.agree(asked)
    assert (visitor.summary()["totals"], visitor.summary()["fouls"]) == (DEAL.scores, [])


def test_an_offered_mend_is_refused_once_the_cards_have_changed(visitor):
    page = visitor.get(visitor.create(SKIPPED).at + "/rulings?hand=1")
    visitor.agree(visitor.press(page, "Ann’s king of clubs"))
    visitor.agree(visitor.press(page, "Ben’s king of clubs"))
    assert visitor.summary()["totals"] == DEAL.scores


@pytest.mark.parametrize(("answer", "cards"), [("Ann’s king of clubs", 52), ("Use my numbers", 27)])
def test_the_true_result_is_taken_whatever_the_cards_say(visitor, answer, cards):
    asked = save(visitor.create(SKIPPED), "?mode=result", **TRUE_RESULT)
    visitor.agree(visitor.press(asked, answer))
    assert (visitor.summary()["totals"], visitor.summary()["fouls"]) == (DEAL.scores, [])
    assert visitor.record().count(" plays ") == cards


@pytest.mark.parametrize(("answer", "fouls"), [("Use my numbers", 1), ("keep no cards", 0)])
def test_fouls_among_the_cards_that_fit_a_result_can_go_too(visitor, answer, fouls):
    visitor.create(hearts("Ann 2C 5D KC 3C, 4C 6C 7C 9C, QS 2S 3S 4S"))
    asked = save(visitor, "?mode=result", p0=13, p1=0, p2=13)
    visitor.agree(visitor.press(asked, answer))
    assert (totals(visitor), len(visitor.summary()["fouls"])) == ([13, 0, 13, 0], fouls)


def test_the_wrong_winner_keeps_the_foul_and_its_fine_unasked(visitor):
    visitor.create(nazareen(FINED))
    asked = save(visitor, "/hands/1?view=result", p1="1", p2="out")
    asked = visitor.press(asked, "Use my numbers")
    assert "Run 6: Ben’s king of hearts is taken out." in shown(asked, "#answer > p")
    assert shown(asked, "#answer > p")[-1].startswith("This stays: A fine")
    visitor.agree(asked)
    assert (totals(visitor), len(visitor.summary()["fouls"])) == ([-4, 0, 10, -6], 1)


def test_a_wrong_player_who_explains_the_wrong_winner_is_offered(visitor):
    visitor.create(nazareen("Ben 4D 8S, Cat 9S 2H, Ben 3H KS KH"))
    asked = save(visitor, "/hands/1?view=result", p0="5", p1="3", p2="out", p3="5")
    visitor.agree(visitor.press(asked, "Cat played three of hearts"))
    assert visitor.record().endswith("Cat plays 3H\nCat plays KS\nCat plays KH\n")


@pytest.mark.parametrize(
    ("screen", "card", "change"),
    [
        ("9C", "nine of spades", "Trick 2: nine of clubs becomes nine of spades."),
        ("6C", "seven of clubs", "Trick 2: six of clubs and seven of clubs change places."),
        ("9C", "never played", "Trick 2: Ben’s nine of clubs is taken out."),
        ("9C?skipped=1", "eight of clubs", "Trick 2: Ben’s eight of clubs goes in."),
        ("end", "two of spades", "Trick 3: Ben’s two of spades goes in."),
    ],
)
def test_a_preview_names_the_card_and_its_trick(visitor, screen, card, change):
    visitor.create(hearts("Ann 2C 5C KC 3C, 4C 6C 7C 9C"))
    assert shown(visitor.press(f"/hands/1/{screen}", card), "#answer > p")[0] == change


@pytest.mark.parametrize(("game", "cheating"), [("hearts", 0.03), ("nazareen", 0.3)])
def test_a_real_foul_is_still_shown_and_can_be_ruled_on(visitor, game, cheating):
    hands = (follow(game, seed, None, cheating, to_first_foul=seed % 2) for seed in range(20))
    fouled = [hand for hand in hands if hand.old.hand.fouls][:4]
    assert len(fouled) == 4
    for hand in fouled:
        fouls, say = hand.old.hand.fouls, reporter_of(hand.book)
        [news, *_] = shown(visitor.get(visitor.create(hand.book.record()).at), ".news .foul")
        assert say.foul_title(fouls[-1]) in news or f"there are {len(fouls)} fouls" in news
        page = visitor.get(visitor.at + "/rulings?hand=1")
        assert shown(page, ".foul h2")[0] == say.foul_title(fouls[0])
        assert "Let it go" in shown(page, "button b")


def test_a_double_tap_that_ended_a_hand_is_mended_after_the_next_hand(visitor):
    before = totals(visitor.create(nazareen(f"Ben 6H 3H 4H JC 5H\n{TALLY}")))
    asked = visitor.press("/rulings?hand=1", "Ben did not play four of hearts")
    assert "Its result stays, until you edit it" in words(asked)
    visitor.agree(asked)
    assert (totals(visitor), visitor.summary()["fouls"]) == (before, [])


def test_new_seats_name_the_cards_and_the_fine_that_they_affect(visitor):
    def change_seats(record):
        visitor.create(hearts(record))
        return visitor.press("/players", "Check the change", **{"seat-1": "2", "seat-2": "1"})

    assert "cards of each trick" not in words(change_seats(HAND))
    asked = change_seats("Ann 2C 5D 6C 7C, Dan 8C 9C 10C, Ben fined 5")
    assert shown(visitor.press(asked, "Take it back"), "#answer p")[:2] == [
        "The cards of each trick move to whoever sat in that seat.",
        "Taken out: Ben is fined 5 points.",
    ]


def test_a_typed_result_can_replace_the_cards_too(visitor):
    asked = visitor.create(nazareen("Ben 4D 8S 2C")).tap(
        do="say", text="tally: Ann 0, Ben 4, Cat 2, Dan 3"
    )
    visitor.agree(visitor.press(asked, "Use my numbers"))
    assert totals(visitor) == [9, -4, -2, -3]


# The next deal.


def remove_hand_2(visitor):
    return visitor.press("/hands/2?view=more", "Remove this hand")


def insert_hand_2(visitor):
    return visitor.press("/forgotten-hand/2", "Save as hand", p0=13, p1=13)


@pytest.mark.parametrize("begun", ["", "Ann 2C 5C"])
@pytest.mark.parametrize(
    ("change", "dealer", "way"),
    [
        (remove_hand_2, "Cat", "across"),
        (remove_hand_2, "Dan", "none"),
        (remove_hand_2, "Cat", "none"),
        (insert_hand_2, "Ann", "left"),
        (insert_hand_2, "Dan", "none"),
    ],
)
def test_the_next_dealer_and_pass_are_asked_about(visitor, change, dealer, way, begun):
    asked = visitor.press(change(visitor.create(hearts(HAND * 3 + begun))), f"{dealer} deals")
    visitor.agree(visitor.press(asked, "No pass" if way == "none" else f"Pass {way}"))
    visitor.enter(HAND)
    last = visitor.summary()["hands"][-1]
    assert (last["dealer"], last["pass"]) == (dealer, way)


def test_the_dealer_is_asked_about_again_after_a_second_missed_hand(visitor):
    visitor.create(nazareen(f"{TALLY}\n{TALLY}"))
    for dealer in ("Dan", "Ann"):
        asked = visitor.press("/forgotten-hand/2", "Save as hand", p0=0, p1=1, p2=1, p3=1)
        visitor.agree(visitor.press(asked, f"{dealer} deals"))
    assert "Hand 5 · 5 cards each Ann deals" in visitor.read()


@pytest.mark.parametrize(
    "record",
    [
        hearts(HAND * 2),
        hearts(HAND * 3 + "rules: target=30"),
        nazareen(f"{TALLY}\n{TALLY}\nDan 4D"),
    ],
    ids=["the last hand", "the match is over", "the first lead shows it"],
)
def test_nothing_is_asked_about_a_deal_that_is_in_no_doubt(visitor, record):
    assert shown(remove_hand_2(visitor.create(record)), "#asked") == ["Remove hand 2?"]
