"""What happens at real tables, through the screens' own forms."""

import re

import pytest

from tests.support import FOUR, hearts, nazareen
from tests.web.visitor import words

FIRST = "scores: Ann 15, Ben 6, Cat 4, Dan 1\n"
TALLY = "tally: Ann 1, Ben 0, Cat 2, Dan 3\n"
REVOKE = "Ann 2C 5D KC 3C\nCat 4C 6C 7C 9C\n"
MISSED = "missed-payments=on"


def scores(visitor):
    return [list(hand["scores"].values()) for hand in visitor.summary()["hands"]]


def seats(names):
    return {f"seat-{seat}": name for seat, name in enumerate(names)}


@pytest.mark.parametrize(
    ("count", "told"),
    [
        (3, "Take out two of diamonds. Deal 17 cards each"),
        (5, "Take out two of diamonds and two of clubs. Deal 10 cards each"),
        (6, "and three of clubs. Deal 8 cards each"),
    ],
)
def test_the_cards_to_take_out_are_shown_before_the_deal(visitor, count, told):
    at = visitor.post("/new/hearts", seats([*FOUR, "Eve", "Fay"][:count])).location
    assert told in words(visitor.get(at))


def test_a_new_table_has_the_scorers_date_and_can_carry_on_from_paper(visitor):
    form = {**seats(FOUR), "today": "2031-2-3", "total-0": 40, "total-2": 7, "dealer": 3}
    visitor.go_to(visitor.post("/new/hearts", form).location)
    assert visitor.record().endswith("written: Ann 40, Ben 0, Cat 7, Dan 0\nDan deals\n")
    assert visitor.summary()["date"] == "2031-02-03"
    assert "3 February 2031" in visitor.read("/scores")
    assert "1 as written" in visitor.read("/scores")
    visitor.press("/settings", "Save", day="2031-02-02")
    assert visitor.summary()["date"] == "2031-02-02"


@pytest.mark.parametrize("begun", ["", "dealt, Ben fined 5"])
def test_a_refused_result_can_be_kept_as_written(visitor, begun):
    visitor.create(hearts(begun))
    refused = visitor.press("?mode=result", "Save", p0=7, p1=7, p2=6, p3=6)
    assert refused.status_code == 422
    kept = visitor.press(refused, "Save it anyway")
    if begun:
        visitor.press(kept, "Save correction")
    assert [hand["checked"] for hand in visitor.summary()["hands"]] == [False]
    assert scores(visitor) == [[7, 12 if begun else 7, 6, 6]]


def test_typed_points_that_are_refused_can_be_kept_too(visitor):
    refused = visitor.create(hearts()).press(
        "?mode=type", "Go", text="scores: Ann 7, Ben 7, Cat 6, Dan 6"
    )
    visitor.press(refused, "Save it anyway")
    assert scores(visitor) == [[7, 7, 6, 6]]


@pytest.mark.parametrize(
    ("answer", "points"), [("others get", [0, 26, 26, 26]), ("takes off", [-26, 0, 0, 0])]
)
def test_the_shooter_is_asked_at_the_grand_slam_and_can_think_again(visitor, answer, points):
    asked = visitor.create(hearts(rules="slam=choose")).tap(
        text="tally: Ann 13 QS, Ben 0, Cat 0, Dan 0"
    )
    assert scores(visitor) == []
    visitor.press(asked, answer)
    assert scores(visitor) == [points]
    visitor.press(visitor.press("/hands/1?view=more", "instead"), "Save correction")
    assert sorted([points, *scores(visitor)]) == [[-26, 0, 0, 0], [0, 26, 26, 26]]


# A ruling lands on the hand that people mean.


def test_between_hands_a_forfeit_is_for_the_hand_being_played(visitor):
    visitor.create(hearts(FIRST)).press("/rulings", "Ben forfeits")
    assert scores(visitor) == [[15, 6, 4, 1], [0, 26, 0, 0]]


def test_a_misdeal_before_anything_is_entered_wipes_nothing(visitor):
    visitor.create(hearts(FIRST)).press("/rulings", "Deal hand 2 again")
    assert scores(visitor) == [[15, 6, 4, 1]]
    assert "Hand 2 · pass right Ben deals".replace(" ", "") in visitor.read().replace(" ", "")


def test_an_older_hand_is_ruled_on_by_name_as_a_correction(visitor):
    shown = visitor.create(hearts(FIRST * 3)).press("/rulings?hand=1", "Ben forfeits")
    assert scores(visitor)[0] == [15, 6, 4, 1]
    visitor.press(shown, "Save correction")
    assert scores(visitor) == [[0, 26, 0, 0], [15, 6, 4, 1], [15, 6, 4, 1]]


def test_coins_are_claimed_after_the_next_lead_by_one_who_has_left(visitor):
    body = "tally: Ann 1, Ben 1, Cat 2, Dan 3, Eve 0\nEve leaves\nCat 4D"
    visitor.create(nazareen(body, "stakes=coins", [*FOUR, "Eve"]))
    shown = visitor.press("/claim?hand=1", "Claim the coins", player=4, other=3, amount=3)
    assert "Does everyone agree that Dan has not handed Eve 3 coins?" in words(shown)
    visitor.press(shown, "Save correction")
    assert visitor.summary()["settlement"] == [{"from": "Dan", "to": "Eve", "coins": 3}]
    assert " now." not in visitor.read()


def test_an_unproven_challenge_says_so_and_offers_the_rulings(visitor):
    visitor.create(hearts(FIRST)).press("/claim", "Ask the referee", player=0, other=1)
    assert [claim["hand"] for claim in visitor.summary()["claims"]] == [2]
    assert "The app cannot tell" in visitor.read()
    assert "/rulings?hand=2" in visitor.get(visitor.at).text


def test_a_proven_foul_stays_in_view_and_is_ruled_on_later(visitor):
    visitor.create(hearts(REVOKE + FIRST * 2))
    assert "Ben did not follow suit nine of clubs proves it in hand 1" in visitor.read()
    visitor.press(visitor.press("/rulings?hand=1", "Fine Ben 5"), "Save correction")
    assert scores(visitor)[0] == [15, 11, 4, 1]
    assert "did not follow suit" not in visitor.read()


@pytest.mark.parametrize(("answer", "count"), [("being played", 2), ("is over", 1)])
def test_a_typed_ruling_between_hands_is_asked_about(visitor, answer, count):
    visitor.press(visitor.create(hearts(FIRST)).tap(text="Ben forfeits"), answer)
    assert scores(visitor)[count - 1 :] == [[0, 26, 0, 0]]


def test_a_claim_for_coins_finds_the_hand_in_which_they_were_due(visitor):
    visitor.create(nazareen(TALLY, "stakes=coins"))
    asked = visitor.press("/claim", "Claim the coins", player=1, other=3, amount=3)
    visitor.press(asked, "Save it")
    assert [(c["hand"], c["reason"]) for c in visitor.summary()["claims"]] == [(1, "due")]


def test_a_substitute_takes_the_leavers_place_in_the_hand(visitor):
    visitor.create(nazareen("Cat collects QD, Ann leaves"))
    asked = visitor.press("/players", "Join", newcomer="Eve")
    visitor.press(visitor.press(asked, "dealt to Ben, Cat, Dan and Eve"), "Save correction")
    assert visitor.summary()["totals"] == {"Ann": 0, "Ben": -3, "Cat": 9, "Dan": -3, "Eve": -3}
    assert "Eve leaves" not in visitor.record()


@pytest.mark.parametrize(
    "screen", ["", "/scores", "/players", "/settle", "/rulings", "/tv", "/again", "/menu"]
)
def test_a_table_that_everyone_has_left_still_opens(visitor, screen):
    visitor.create(nazareen(TALLY + "\n" + "\n".join(f"{name} leaves" for name in FOUR)))
    assert visitor.get(visitor.at + screen).status_code == 200


def test_a_total_from_paper_needs_its_player(visitor):
    refused = visitor.post("/new/hearts", {**seats(FOUR), "total-4": 30})
    assert "a total but no name" in words(refused)


# Anything can be corrected.


def test_a_hand_is_removed_and_a_forgotten_one_put_in(visitor):
    visitor.create(nazareen(TALLY * 2))
    shown = visitor.press("/forgotten-hand/2", "Save as hand", p0=0, p1=5, p2=5, p3=5)
    visitor.agree(visitor.press(shown, "went by the app"))
    asked = visitor.press("/hands/1?view=more", "Remove this hand")
    visitor.agree(visitor.press(asked, "went by the app"))
    assert scores(visitor) == [[15, -5, -5, -5], [-1, 6, -2, -3]]
    assert "Hand 1 removed" in visitor.read()


def test_a_skipped_card_goes_in_and_a_stray_one_comes_out(visitor):
    visitor.create(hearts("Ann 2C KC 9H 3C"))
    visitor.press(visitor.press("/hands/1/KC?skipped=1", "five of clubs"), "Save correction")
    visitor.press(visitor.press("/hands/1/9H", "never played"), "Save correction")
    assert visitor.record().endswith("Ben plays 5C\nCat plays KC\nDan plays 3C\n")


@pytest.mark.parametrize(("answer", "count"), [("plays hand 1", 5), ("waits for hand 2", 4)])
def test_a_late_join_may_apply_to_the_hand_that_has_begun(visitor, answer, count):
    asked = visitor.create(nazareen("Cat collects QD")).press("/players", "Join", newcomer="Eve")
    answered = visitor.press(asked, answer)
    if count == 5:
        visitor.press(answered, "Save correction")
    assert (len(scores(visitor)[0]), visitor.summary()["totals"]["Cat"]) == (count, 3 * (count - 1))


def test_a_late_leave_may_apply_to_the_hand_unless_they_have_played_in_it(visitor):
    visitor.create(nazareen("Cat collects QD", players=[*FOUR, "Eve", "Fay"]))
    visitor.press(visitor.press(visitor.tap(text="Eve leaves"), "before hand 1"), "Save correction")
    assert visitor.tap(text="Cat leaves").status_code == 303
    assert visitor.summary()["totals"]["Cat"] == 12


def test_who_played_an_old_hand_is_changed(visitor):
    visitor.create(nazareen(TALLY * 2 + "Eve joins"))
    shown = visitor.press(
        "/hands/1?view=more", "Check the change", form="correct-players", p3="no", p4="5"
    )
    visitor.press(shown, "Save correction")
    assert visitor.summary()["totals"] == {"Ann": -2, "Ben": 14, "Cat": -4, "Dan": -3, "Eve": -5}


def test_the_seats_are_reordered_and_a_phone_stays_its_owners(visitor):
    visitor.create(hearts(FIRST)).post(visitor.at + "/me", {"me": 1})
    shown = visitor.press("/players", "Check the change", **{"seat-1": 2, "seat-2": 1})
    visitor.press(shown, "Save correction")
    assert visitor.summary()["players"] == ["Ann", "Cat", "Ben", "Dan"]
    assert (
        re.search(
            r'aria-pressed="true"><bdi class="name c\d">(\w+)',
            visitor.get(visitor.at + "/menu").text,
        )[1]
        == "Ben"
    )


def test_a_name_that_never_played_is_removed(visitor):
    shown = visitor.create(nazareen(TALLY + "Evf joins")).press(
        "/players", "Evf", form="remove-name"
    )
    visitor.press(shown, "Save correction")
    assert visitor.summary()["players"] == FOUR


def test_later_hands_are_listed_by_hand_and_kept_if_the_table_says(visitor):
    big = "scores: Ann 25, Ben 1, Cat 0, Dan 0\n"
    visitor.create(hearts(big + FIRST + "Ann 2C, 3C, Ben fined 1", "target=50"))
    asked = visitor.tap("/hands/2", do="rewrite", text=big)
    assert (
        "Cat and Dan share the win after 2 hands. But play went on:Hand 3: being played."
        in words(asked)
    )
    assert "three of clubs" not in words(asked)
    visitor.press(visitor.press(asked, "Keep hand 3"), "Save correction")
    assert "rules: target=51\n\nhand 3" in visitor.record()


def test_correcting_a_foul_away_asks_about_its_fine(visitor):
    visitor.create(hearts(REVOKE + "Ben fined 5\n" + FIRST))
    asked = visitor.press("/hands/1/5D", "five of clubs")
    assert "no longer a foul behind this: Ben is fined 5 points" in words(asked)
    visitor.press(visitor.press(asked, "Take it back"), "Save correction")
    assert scores(visitor) == [[15, 6, 4, 1]]


def test_editing_a_grand_slam_starts_from_the_grand_slam(visitor):
    visitor.create(hearts("scores: Ann 26, Ben 0, Cat 26, Dan 26"))
    assert "the scores stay the same" in words(visitor.press("/hands/1", "Save hand"))


@pytest.mark.parametrize("record", [hearts(FIRST), nazareen(TALLY)], ids=["hearts", "nazareen"])
def test_undoing_a_result_puts_its_numbers_back_in_the_form(visitor, record):
    before = scores(visitor.create(record))
    visitor.press("", "Undo")
    assert scores(visitor) == []
    visitor.press("", "Save")
    assert scores(visitor) == before


def test_a_correction_that_moves_only_the_queen_shows_that(visitor):
    visitor.create(hearts("tally: Ann 13, Ben 0 QS, Cat 0, Dan 0"))
    shown = visitor.tap("/hands/1", do="rewrite", text="tally: Ann 0 QS, Ben 13, Cat 0, Dan 0")
    assert re.search("result was.*Ben took queen.*becomes.*Ann took queen", words(shown))


# Claims and coins.


def test_one_tap_claims_only_what_is_certain(visitor):
    def one_tap():
        return re.findall(r'value="(\w+ claims \w+)"', visitor.get(visitor.at).text)

    visitor.create(nazareen("Ben JD, Cat QD, Cat 10C, Dan JC", MISSED))
    assert one_tap() == []
    visitor.post(visitor.at + "/me", {"me": 3})
    assert one_tap() == ["Dan claims JC"]


def test_going_out_on_the_queen_reminds_nobody_and_the_next_hand_does_not_shut_her_out(visitor):
    visitor.create(nazareen("Ben KS KH KC JD QD", MISSED))
    assert "did not claim" not in visitor.read() + visitor.read("/hands/1")
    assert "forgotten" not in visitor.read("/scores")
    visitor.press("/claim", "Ben", form="claim-QD")
    assert [(c["hand"], c["reason"]) for c in visitor.summary()["claims"]] == [(1, "in-time")]


def test_a_special_card_that_the_table_has_paid_is_no_longer_missed(visitor):
    assert "Cat forgot" in visitor.create(nazareen("Cat misses QD", MISSED)).read()
    visitor.tap(text="Cat claims QD in time")
    assert "Cat forgot" not in visitor.read()


def test_an_undo_with_real_coins_says_what_goes_back_and_repeats_nothing(visitor):
    visitor.create(nazareen("Cat collects QD", "stakes=coins")).tap(text=TALLY)
    visitor.tap(text="undo")
    assert re.findall(r"(?:pay|gets) \d", visitor.read())[:4] == [
        "gets 1",
        "pay 6",
        "gets 2",
        "gets 3",
    ]
    assert not re.search("Pay Cat", visitor.read())


def test_a_link_to_a_debt_stays_its_owners_when_the_players_are_renumbered(visitor):
    tally = "Zed leaves\ntally: Ann 0, Ben 1, Cat 3, Dan 2"
    visitor.create(nazareen(tally, players=["Ann", "Zed", "Ben", "Cat", "Dan"]))
    link = re.search(r"Here is why: (\S+)", visitor.read("/settle/2"))[1]
    visitor.press(visitor.press("/players", "Zed", "remove-name"), "Save")
    assert "Zed" not in visitor.record()
    assert "Ben owes 1 coin" in words(visitor.get(link))
