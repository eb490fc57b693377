"""Every question has its answers, and a correction is never taken for a new hand."""

import pytest

from companion.english.interpreter import interpret, read_as_record
from companion.english.topics.scene import Unclear
from tests.english.cases import check_question, corrected_scores
from tests.support import TALLY, hearts, log_of, nazareen, totals

HEARTS = hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1")
TWO_HANDS = HEARTS + "\nscores: Ann 0, Ben 3, Cat 3, Dan 20"
NAZAREEN = nazareen("tally: Ann 5, Ben 4, Cat 0, Dan 2")


def question_about(record, said, speaker=0):
    log = log_of(record)
    with pytest.raises(Unclear) as raised:
        interpret(log, said, speaker)
    check_question(raised.value, log)
    return raised.value


@pytest.mark.parametrize(
    ("record", "said", "question", "labels", "first"),
    [
        (
            hearts(),
            "Ann 3 hearts, Ben 4 hearts, Cat 6 hearts",
            "Who took Q♠?",
            "Ann Ben Cat Dan",
            "tally: Ann 3 QS, Ben 4, Cat 6, Dan 0",
        ),
        (
            hearts(),
            "I got 20 and Ann 6",
            "Who is “I”?",
            "Ben Cat Dan",
            "tally: Ann 6, Ben 7 QS, Cat 0, Dan 0",
        ),
        (
            nazareen(),
            "Cat out, Ben 2, Ann 1",
            "How many cards has Dan left?",
            "1 2 3 4 5",
            "tally: Ann 1, Ben 2, Cat 0, Dan 1",
        ),
        (
            hearts(),
            "Ben took all the hearts but not the queen",
            "Who took Q♠?",
            "Ann Cat Dan",
            "tally: Ann 0 QS, Ben 13, Cat 0, Dan 0",
        ),
        (NAZAREEN, "Cat was paid 3", "Who paid?", "Ann Ben Dan", "Ann pays Cat 3"),
        (
            nazareen(),
            "Eve joins next to Ben",
            "On which side of Ben?",
            "Left Right",
            "Eve joins after Ben",
        ),
        (nazareen(), "Ben leads a seven", "Which seven?", "7♣ 7♦ 7♠ 7♥", "Ben plays 7C"),
    ],
)
def test_a_missing_fact_has_a_button_for_each_answer_that_the_rules_accept(
    record, said, question, labels, first
):
    asked = question_about(record, said, speaker=None)
    assert str(asked) == question
    assert [choice.label for choice in asked.choices] == labels.split()
    assert asked.choices[0].entries == first


@pytest.mark.parametrize(
    "said",
    [
        "Ben shot the moon",
        "Ben shot the moon, well done everyone",
        "Ben shot the moon and the rest of us got nothing",
        "Ann gave Ben the moon",
    ],
)
def test_a_shooter_who_may_choose_is_asked_which_way(said):
    asked = question_about(hearts(rules="slam=choose"), said)
    assert str(asked) == "How is the moon scored?"
    assert [(c.label, totals(hearts(c.entries, "slam=choose"))) for c in asked.choices] == [
        ("The others get 26", [26, 0, 26, 26]),
        ("The shooter takes off 26", [0, -26, 0, 0]),
    ]


@pytest.mark.parametrize(
    ("said", "points"),
    [
        ("Ben shot the moon, everyone else gets 26", [26, 0, 26, 26]),
        ("Ben shot the moon and takes 26 off", [0, -26, 0, 0]),
    ],
)
def test_a_shooter_who_has_chosen_is_not_asked(said, points):
    entries = interpret(log_of(hearts(rules="slam=choose")), said, 0)
    assert totals(hearts(entries, "slam=choose")) == points


def test_a_worse_reading_does_not_win_by_having_nothing_to_ask():
    # Dictation writes `and` for `Ann`, who would then have the queen.
    asked = question_about(hearts(rules="slam=choose"), "Ben took all the hearts and the queen")
    assert asked.choices[0].entries == "tally: Ann 0, Ben 13 QS, Cat 0, Dan 0"


def test_a_special_card_that_may_not_have_been_played_is_asked_about():
    asked = question_about(nazareen(), "Cat out, Ben 2 with the queen, Ann 1, Dan 3")
    tally = "tally: Ann 1, Ben 2, Cat 0, Dan 3"
    assert [choice.entries for choice in asked.choices] == [f"Ben collects QD\n{tally}", tally]


@pytest.mark.parametrize("record", [hearts(), HEARTS, nazareen(), NAZAREEN])
@pytest.mark.parametrize(
    "said", ["the second one", "hand 1", "hand 2", "hand 4", "yes", "Ben", "2"]
)
def test_a_typed_reply_records_nothing_and_fills_in_nothing(record, said):
    asked = question_about(record, said)
    assert (asked.choices, asked.part) == ((), None)


@pytest.mark.parametrize(
    ("said", "coins"),
    [
        ("Cat let Ben off 2", 2),
        ("Cat forgave Ben 2", 2),
        ("I let Ben off 20p", 2),
        ("Cat lets Ben off the rest", 4),
        ("Cat has forgiven Ben what he owes", 4),
    ],
)
def test_letting_a_debt_go_is_not_a_payment(said, coins):
    assert interpret(log_of("coin: 10p\n" + NAZAREEN), said, 2) == f"Cat forgives Ben {coins}"


@pytest.mark.parametrize(
    "said",
    [
        "Cat let Ben off",
        "Cat waived Ben's debt",
        "Ben was forgiven 2 by Cat",
        "Cat didn't let Ben off 2",
        "Cat let Ben off half",
        "Cat forgave Ben for the revoke",
        "Cat let Ben and Dan off 2",
        "should Cat let Ben off 2?",
    ],
)
def test_a_debt_is_not_let_go_on_a_guess(said):
    assert not any(" pays " in choice.entries for choice in question_about(NAZAREEN, said).choices)


def test_a_claim_between_hands_for_a_card_that_was_missed_stays_a_claim():
    record = nazareen(f"Cat misses QD\n{TALLY}", rules="missed-payments=on")
    assert interpret(log_of(record), "Cat claims the queen", 0) == "Cat claims QD"


def test_a_heading_alone_is_not_an_entry():
    with pytest.raises(Unclear):
        read_as_record(log_of(HEARTS), "hand 2")


@pytest.mark.parametrize(
    ("record", "said", "number", "scores"),
    [
        (HEARTS, "oops I meant Ann 3, Ben 2, Cat 4, Dan 17", 1, [3, 2, 4, 17]),
        (HEARTS, "scratch that, Ann 14, Ben 7, Cat 4, Dan 1", 1, [14, 7, 4, 1]),
        (HEARTS, "no that's wrong, Ben 20, Cat 6", 1, [0, 20, 6, 0]),
        (HEARTS, "swap Ben and Cat", 1, [15, 4, 6, 1]),
        (HEARTS, "Ben had the queen, not Ann", 1, [2, 19, 4, 1]),
        (HEARTS, "take one off Ben and give it to Cat", 1, [15, 5, 5, 1]),
        (TWO_HANDS, "hand 1 should be Ben 5 and Cat 5", 1, [15, 5, 5, 1]),
        (TWO_HANDS, "we miscounted, Ben 4, Cat 2", 2, [0, 4, 2, 20]),
        (NAZAREEN, "Ben had 3 not 4", 1, [-5, -3, 10, -2]),
        (NAZAREEN, "change Ben from 4 to 1", 1, [-5, -1, 8, -2]),
    ],
)
def test_a_sure_correction_has_one_choice(record, said, number, scores):
    [choice] = question_about(record, said).choices
    assert choice.corrects == number
    assert list(corrected_scores(log_of(record), number, choice.entries).values()) == scores


@pytest.mark.parametrize(
    "said",
    [
        "sorry, Ann 2, Ben 20, Cat 4",
        "butterfingers! Ann 14, Ben 7, Cat 4, Dan 1",
        "Ann 15, Ben 4, Cat 6, Dan 1",
    ],
)
def test_what_may_be_a_correction_is_offered_first_and_then_as_a_new_hand(said):
    assert [choice.corrects for choice in question_about(HEARTS, said).choices] == [1, None]


def test_a_correction_that_does_not_add_up_asks_who_makes_up_the_difference():
    asked = question_about(HEARTS, "Ben had 5 not 6")
    assert [(c.label, c.corrects) for c in asked.choices] == [("Ann", 1), ("Cat", 1), ("Dan", 1)]


def test_a_correction_cannot_give_cards_to_someone_who_joined_later():
    asked = question_about(NAZAREEN + "\nEve joins", "correction, Eve had 3")
    assert str(asked) == "The players in that hand are Ann, Ben, Cat and Dan."


def test_with_no_recorded_hand_there_is_nothing_to_correct():
    said = interpret(log_of(hearts()), "oops I meant Ann 3, Ben 2, Cat 4, Dan 17", 0)
    assert said == "tally: Ann 3, Ben 2, Cat 4, Dan 4 QS"


def test_scratch_that_alone_is_an_undo():
    assert interpret(log_of(HEARTS), "scratch that", 0) == "undo"


def test_a_corrected_payment_is_not_added_to_the_first():
    asked = question_about(NAZAREEN + "\nBen pays Cat 3", "sorry, Ben paid Cat 2")
    assert str(asked) == "Is that another payment?"
