import pytest

from companion import Refusal
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.reseating import change_players, remove_name, reorder_seats
from tests.support import FOUR, TALLY, apply, body, hearts, log_of, nazareen, summary_of


def with_players(record, number, tally):
    log = log_of(record)
    old = OldHand(log.book, number)
    [result] = old.read(tally).entries
    return apply(log, change_players(old, [row.player for row in result.rows], result))


def test_someone_who_joined_a_hand_late_just_joins_sooner():
    log = with_players(
        nazareen(f"{TALLY}\nEve joins after Ann\n{TALLY}, Eve 1"), 1, f"{TALLY}, Eve 4"
    )
    assert body(log) == ["Eve joins after Ann", f"{TALLY}, Eve 4", f"{TALLY}, Eve 1"]


def test_other_hands_keep_their_players_and_arrivals_are_renumbered():
    record = f"{TALLY}\n{TALLY}\nEve joins, Fay joins\n{TALLY}, Eve 1, Fay 2\nFay pays Eve 1"
    log = with_players(nazareen(record), 1, "tally: Ann 1, Ben 0, Cat 2, Fay 5")
    result = summary_of(log)
    assert [" ".join(hand["scores"]) for hand in result["hands"]] == [
        "Ann Ben Cat Fay", "Ann Ben Cat Dan", "Ann Ben Cat Dan Eve Fay",
    ]  # fmt: skip
    assert (result["players"][4:], result["owed"]["Fay"]) == (["Fay", "Eve"], -6)


def test_someone_who_played_a_card_was_in_the_hand():
    five = nazareen(f"Eve collects QD\n{TALLY}, Eve 1", players=[*FOUR, "Eve"])
    with pytest.raises(Refusal, match="Eve played Q♦"):
        with_players(five, 1, TALLY)


def test_a_new_seat_order_keeps_results_and_gives_cards_to_who_sat_there():
    log = log_of(hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1\nAnn 2C KC 5C 3C, 4S"))
    log = apply(log, reorder_seats(log.book, [0, 2, 1, 3]))
    result = summary_of(log)
    assert result["totals"] == {"Ann": 15, "Cat": 4, "Ben": 6, "Dan": 1}
    assert [hand["dealer"] for hand in result["hands"]] == ["Ann", "Cat"]
    assert body(log)[-1] == "Cat plays 4S"


@pytest.mark.parametrize(
    ("record", "name", "players"),
    [
        (
            nazareen(f"Evf joins, Eve joins after Evf, Evf leaves\n{TALLY}, Eve 1"),
            "Evf",
            [*FOUR, "Eve"],
        ),
        (nazareen(f"X leaves, Dan joins\n{TALLY}", players=["X", *FOUR[:3]]), "X", FOUR),
        (nazareen(f"Eve joins, Ben 4D, void hand 1, Eve leaves\n{TALLY}"), "Eve", FOUR),
        (hearts(players=[*FOUR, "Eve"]), "Ann", [*FOUR[1:], "Eve"]),
    ],
)
def test_a_name_that_never_played_is_removed(record, name, players):
    log = log_of(record)
    after = apply(log, remove_name(log.book, log.table.names.index(name)))
    assert (summary_of(after)["players"], name in after.book.record()) == (players, False)
    assert summary_of(after)["hands"] == summary_of(log)["hands"]


@pytest.mark.parametrize(
    ("record", "words"), [(TALLY + ", Eve 1", "has played"), ("Eve pays Ann 1", "a payment")]
)
def test_a_name_that_counts_for_something_stays(record, words):
    with pytest.raises(Refusal, match=words):
        remove_name(log_of(nazareen(f"Eve joins\n{record}")).book, 4)
