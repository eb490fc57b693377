import pytest

from companion.reports.games import reporter_of
from tests.support import FOUR, fouls, log_of, nazareen, refusal, scored, totals, verdicts

TEN = [*FOUR, "Eve", "Fay", "Gus", "Hal", "Ida", "Jo"]
TALLY = "tally: Ann 1, Ben 0, Cat 2, Dan 3\n"
MISSED = "missed-payments=on"


def dealers(record):
    return [hand["dealer"] for hand in scored(record)["hands"]]


def test_the_leader_too_can_withhold():
    assert fouls(nazareen("Ben 4D 8S 5D")) == [("Ben", "withheld", "4D", "5D")]


def test_a_special_card_recorded_on_its_own_proves_a_false_stop():
    assert fouls(nazareen("Ben JD 8S, Cat collects QD")) == [("Cat", "withheld", "JD", "QD")]


def test_a_king_or_a_played_successor_makes_no_promise():
    assert verdicts(nazareen("Ben QS KS JS 2D, Ann challenges Cat")) == [("rejected", "clean")]


def test_a_stop_or_a_shown_card_does_not_close_the_window():
    record = nazareen("Ben QD, stop, Cat shows 2H, Ben claims QD", MISSED)
    assert verdicts(record) == [("upheld", "in-time")]


def test_a_special_card_recorded_on_its_own_closes_the_window():
    [claim] = scored(nazareen("Ben QD, Cat collects JC, Ben claims QD", MISSED))["claims"]
    assert (claim["reason"], claim["why"]) == ("late", "Cat had played the next card, J♣.")


def test_a_card_that_ended_the_hand_is_paid_by_those_who_played_it():
    record = "Ben KS KH KC JD QD\nEve joins, Dan leaves\nBen claims QD"
    assert totals(nazareen(record, MISSED)) == [-8, 24, -8, -8, 0]


def test_a_missed_card_can_still_be_allowed():
    assert totals(nazareen("Cat misses JC, Cat claims JC in time", MISSED)) == [-2, -2, 6, -2]


def test_a_claim_for_coins_counts_fines_and_nets_nothing():
    record = nazareen(TALLY + "Dan fined 2, Ben fined 9, Ben claims 5 from Dan", "stakes=coins")
    assert verdicts(record) == [("upheld", "due")]
    assert scored(record)["owed"] == {"Ann": 0, "Ben": 5, "Cat": 0, "Dan": -5}


def test_a_voided_hand_takes_its_debts_and_leaves_payments_and_seats():
    record = TALLY + "Ben claims 3 from Dan, Dan pays Ben 1, Eve joins, void hand 1"
    result = scored(nazareen(record, "stakes=coins"))
    assert (result["hands"], result["claims"]) == ([], [])
    assert result["owed"] == {"Ann": 0, "Ben": -1, "Cat": 0, "Dan": 1, "Eve": 0}


def test_a_voided_hand_keeps_its_named_dealer():
    assert dealers(nazareen("Cat deals\nDan 4D\nvoid hand 1\nDan 5D")) == ["Cat"]


def test_the_deal_passes_from_the_last_dealers_seat():
    five = [*FOUR, "Eve"]
    first = "Ben deals\ntally: Ann 1, Ben 0, Cat 1, Dan 1, Eve 1\nBen leaves\n"
    assert dealers(nazareen(first + "4D", players=five)) == ["Ben", "Cat"]
    assert dealers(nazareen(first + "Ben joins after Dan\n4D", players=five)) == ["Ben", "Cat"]


def test_someone_who_joins_during_a_hand_may_challenge_in_it():
    [claim] = scored(nazareen("Ben 4D, Eve joins, Eve challenges Ben"))["claims"]
    assert claim["player"] == "Eve"


@pytest.mark.parametrize(
    ("body", "rules", "announced"),
    [
        ("Ben collects QD, Cat collects JC", "kiss=on", True),
        ("Ben collects QD, Ben collects JC", "kiss=on", False),
        ("Ben collects QD, Cat collects JC", "", False),
    ],
)
def test_the_kiss_takes_two(body, rules, announced):
    assert bool(log_of(nazareen(body, rules)).table.open_hand.kiss) == announced


def test_a_third_stop_among_ten_players_means_that_someone_holds_a_card():
    def missing(body):
        return [
            c.code for c in log_of(nazareen(body, players=TEN)).table.open_hand.too_many_missing
        ]

    assert missing("Ben 4D 8S 2H") == []
    assert missing("Ben 4D 8S 2H, stop") == ["5D", "9S", "3H"]
    assert missing("Ben 4D 8S 2H, stop, Cat shows 9S") == []


def test_a_lost_payment_is_listed_only_once_the_hand_is_over():
    def remarks(record):
        book = log_of(record).book
        return reporter_of(book).remarks(book.table.hands.last)

    record = nazareen("Cat misses JC\n", MISSED)
    assert remarks(record) == []
    assert remarks(record + TALLY) == ["Cat forgot to claim J♣."]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("stop", "no run"),
        ("dealt, stop", "no run"),
        ("Cat collects QD, Ben 4D", "how many cards each player has left"),
        ("Cat collects QD, stop", "how many cards each player has left"),
        ("Cat misses QD", "always pays"),
        ("Cat collects KD", "earns nothing"),
        ("Ben KS KH KC KD 2S 3S", "own entry"),
        ("Ben 4D, Ben shows 2S 3S 4S 5S 6S", "dealt 5 cards"),
        ("Ben 4D, Cat shows 2S 2S", "named twice"),
        ("tally: Ann 1, Ben 1, Cat 2, Dan 3", "Nobody is out"),
        ("tally: Ann 1 QD, Ben 0, Cat 2, Dan 3", "just a number"),
        ("Ann pays Ann 1", "themselves"),
        ("Ann pays Ben 0", "1 or more"),
        ("Ann pays Ben 1000001", "1,000,000"),
        ("Ann joins", "already seated"),
        ("Ann leaves, Ann leaves", "has left"),
        ("Ann leaves, Ann deals", "has left"),
        ("Ann leaves, Cat 4D", "has 3 seated"),
        ("hand\nrules: stakes=coins", "cannot change"),
        (", ".join(f"{name} joins" for name in [*TEN[4:], "Kit"]), "At most 10"),
        ("\n".join(f"P{n} joins, P{n} leaves" for n in range(27)), "30 names"),
    ],
)
def test_the_impossible_is_refused_in_the_players_words(body, words):
    assert words in str(refusal(nazareen(body)))


def test_the_last_dealer_who_names_her_old_seat_does_not_deal_again():
    assert dealers(nazareen(TALLY + "Ann leaves, Ann joins after Dan\n" + TALLY)) == ["Ann", "Ben"]


def test_no_card_of_an_unnamed_entry_may_go_on_with_the_run():
    assert "4♠ goes on with the run" in str(refusal(nazareen("KD 3S 4S")))
    assert scored(nazareen("KD QD"))["totals"]["Ben"] == 9
