"""Sentences that have the words of an entry, and mean something else."""

import pytest

from companion.english.interpreter import interpret
from companion.english.topics.scene import Choice, Unclear
from tests.english.cases import outcome
from tests.support import TALLY, hearts, log_of, nazareen

HEARTS = hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1")
WITH_JACK = hearts(rules="jack-of-diamonds=on")
NAZAREEN = "coin: 10p\n" + nazareen(TALLY)
NOT_ENTRIES = {
    HEARTS: """Ben failed to shoot the moon|Ben missed the moon|Ben blew the moon|
        we stopped Ben shooting the moon|Ben stopped Cat from shooting the moon|
        Ben blocked Cat's moon|Ben botched the moon|I saved us from Ben's moon|Ben is over the moon|
        Ben was one short of the moon|Ben avoided the queen, Cat 13, Dan the rest|
        Ben sidestepped the queen, Cat 13, Dan the rest|Ben took everything except the queen|
        Ben is shooting the moon|Ben nearly shot the moon, Cat stopped him|Ben 20, Cat 6, I think|
        If Ben shoots the moon we all get 26|Ben 14, Cat 3, still waiting on the rest|
        go on Ben, shoot the moon|let Ben shoot the moon|Ben 20, Cat 6, or was it Dan|
        Ben shot the moon, sorry Cat old chap|
        Ben took everything going spare except two hearts, one went to Cat and one to Dan|
        from my left 1 2 3 20|let's play till ten|Ben 20, the two of us split the rest|
        that's fine Ben won|26 0 0 0|Ben revoked, he takes 26|Ben gets 26 for the revoke|
        Ben gets 26 and everyone else nothing|Ben revoked so he takes all the points|
        Ben forfeits hand 3|actually last hand was 15 6 4 1|previous hand was Ann 2 Dan 24|
        no it was Dan who shot the moon|Ben forfeits the hand before last|
        Ann 13 Ben 5 Cat 4 Dan 4 no wait swap Ann and Ben|
        Ben has 2 more than Ann|Ben got the same as Ann|
        change the last hand to 14 7 4 1|correction 14 7 4 1|
        last hand was wrong, it was 14 7 4 1|fix the last hand: Ann 14 Ben 7 Cat 4 Dan 1""",
    WITH_JACK: "Ben shot the moon except for the jack|Ben shot the moon but missed the jack",
    hearts(players=["Mum", "Dad", "May", "Joe"]): "Dad may have shot the moon",
    NAZAREEN: """Ben got stuck with the queen|Ben paid for Dan|Dan paid Ben 5 and left|
        Dan paid Cat 2 dollars|Dan paid Ann and Cat 3|Ann and Ben paid Cat and Dan 2 each|
        Ben promised to pay Cat 3|Ben, pay Cat 3|Ben borrowed 3 from Cat|Ben paid Cat 30|
        Ben to pay Cat 3|Ben please give Cat 3|Ben settle up with Cat|
        Ben paid Cat most of what he owes|Ben has the queen|Cat beat Ben out, everyone else two|
        Cat went out, Ben shed two, Ann 2, Dan 2|Cat out, Ben has all but one, Ann 1, Dan 3|
        Ann 2, Cat 1, Dan 2, Ben was left with the queen""",
}


@pytest.mark.parametrize(
    ("record", "said"),
    [
        pytest.param(record, said.strip(), id=said.strip())
        for record, sentences in NOT_ENTRIES.items()
        for said in sentences.split("|")
    ],
)
def test_what_did_not_happen_is_asked_about(record, said):
    with pytest.raises(Unclear):
        interpret(log_of(record), said, 0)


@pytest.mark.parametrize(
    "said",
    [
        "Cat went out, Ben was left with the queen, everyone has two",
        "Cat went out and Ben's still holding the queen, everyone else has two",
        "Cat's out, Ben has two left including the queen, Ann 2, Dan 2",
        "Cat out, Ann 2, Dan 2, Ben 2 with the knave still in his hand",
    ],
)
def test_a_special_card_left_in_the_hand_pays_nothing(said):
    assert interpret(log_of(nazareen()), said, 0) == "tally: Ann 2, Ben 2, Cat 0, Dan 2"


@pytest.mark.parametrize(
    ("said", "points"),
    [
        ("everyone except me got two, I got the rest", "Ann 20, Ben 2, Cat 2, Dan 2"),
        ("everybody but Ben got three and he took the rest", "Ann 3, Ben 17, Cat 3, Dan 3"),
        ("everyone but Ann and Ben got two, Ann 15, Ben 7", "Ann 15, Ben 7, Cat 2, Dan 2"),
    ],
)
def test_everyone_but_someone_leaves_them_out(said, points):
    log = log_of(hearts())
    assert outcome(log, interpret(log, said, 0)) == outcome(log, f"scores: {points}")


@pytest.mark.parametrize(
    ("said", "entries"),
    [
        ("Ben forfeits this hand", "dealt\nBen forfeits"),
        ("Ben forfeits the hand we are playing", "dealt\nBen forfeits"),
        ("Ben forfeits hand 2", "dealt\nBen forfeits"),
        ("Ben forfeits the next hand", "dealt\nBen forfeits"),
        ("Ben forfeits the first hand", "Ben forfeits"),
        ("Ben forfeits hand 1", "Ben forfeits"),
        ("Ben forfeits the last hand", "Ben forfeits"),
        ("Ben revoked in this hand, fine him five", "dealt\nBen fined 5"),
        ("fine Ben five for the last hand", "Ben fined 5"),
    ],
)
def test_a_ruling_between_hands_goes_to_the_hand_that_it_names(said, entries):
    assert interpret(log_of(HEARTS), said, 0) == entries


@pytest.mark.parametrize("hand", ["the last hand", "the first hand", "the next hand", "hand 1"])
def test_a_ruling_on_another_hand_never_lands_on_the_open_one(hand):
    with pytest.raises(Unclear, match="hand"):
        interpret(log_of(HEARTS + "\ndealt"), f"Ben forfeits {hand}", 0)


@pytest.mark.parametrize(
    "said",
    [
        "Dan paid Ann and Cat 3 each",
        "Dan paid 3 each to Ann and Cat",
        "Ann and Cat got three each from Dan",
    ],
)
def test_one_player_pays_several(said):
    assert interpret(log_of(NAZAREEN), said, 0) == "Dan pays Ann 3\nDan pays Cat 3"


def test_a_sentence_that_begins_with_and_for_ann_is_hers():
    said = interpret(log_of(hearts()), "and took the queen Ben has 5 cat 8", 0)
    assert said == "tally: Ann 0 QS, Ben 5, Cat 8, Dan 0"


FAMILY = ["Mum", "Dad", "Sophie", "Tom"]


@pytest.mark.parametrize("opening", ["oops I meant", "scratch that,"])
def test_a_result_that_is_said_again_corrects_the_hand_and_adds_none(opening):
    log = log_of(hearts("scores: Mum 17, Dad 2, Sophie 4, Tom 3", players=FAMILY))
    with pytest.raises(Unclear) as raised:
        interpret(log, f"{opening} Mum 3, Dad 2, Sophie 4, Tom 17", 0)
    assert raised.value.choices == (Choice("scores: Mum 3, Dad 2, Sophie 4, Tom 17", corrects=1),)


@pytest.mark.parametrize(
    ("record", "said", "entries"),
    [
        (
            nazareen(players=FAMILY),
            "Sophie won, Dad had the queen and two other cards left, the rest had one",
            "tally: Mum 1, Dad 3, Sophie 0, Tom 1",
        ),
        (
            nazareen("tally: Mum 1, Dad 4, Sophie 0, Tom 1", players=FAMILY),
            "Dad paid Sophie half of what he owes",
            "Dad pays Sophie 2",
        ),
        (
            hearts(players=["Will", "Sue", "Art", "May"]),
            "Sue will take 20, Art 6",
            "tally: Will 0, Sue 7 QS, Art 6, May 0",
        ),
    ],
)
def test_a_small_word_changes_what_is_recorded(record, said, entries):
    assert interpret(log_of(record), said, 0) == entries
