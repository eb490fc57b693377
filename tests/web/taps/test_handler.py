"""The work that one tap costs, and taps that come more than once."""

from collections import Counter
from unittest.mock import Mock

import pytest
from sqlalchemy import event

from companion.server.host import ServerHost
from companion.service.tables import Tables
from companion.storage.errors import StorageError
from companion.web.forms.base import AppForm
from tests.processes import engine_of, enter, tables_of
from tests.support import TALLY, nazareen

FROM_A_SCRIPT = {"HX-Request": "true"}
RESULT = {"do": "result", "version": 1, "tap": "a", "p0": 4, "p1": 0, "p2": 2, "p3": 3}
PAYMENT = {"do": "pay", "tap": "a", "payer": "Ann", "payee": "Cat", "coins": 2}


@pytest.fixture
def validated(monkeypatch):
    """How often each class of form has been validated."""
    counts, check = Counter(), AppForm.check

    def counting_check(form):
        counts[type(form).__name__] += 1
        check(form)

    monkeypatch.setattr(AppForm, "check", counting_check)
    return counts


def test_a_late_tap_is_read_once_though_it_is_decided_at_several_versions(visitor, validated):
    visitor.create(nazareen()).tap(text=TALLY)
    validated.clear()
    answer = visitor.post(visitor.at, RESULT, headers=FROM_A_SCRIPT)
    assert answer.headers["Tap-Outcome"] == "asked"
    assert validated == {"TapFields": 1, "ResultForm": 1, "TallyFields": 1}


def test_a_tap_that_loses_a_race_is_decided_again_but_not_read_again(
    new_app, visitor, validated, monkeypatch
):
    other_process, attempts = tables_of(new_app()), Tables.attempts
    table = other_process.open(visitor.create(nazareen()).table["key"])

    def let_another_phone_in_first(tables, opened):
        monkeypatch.setattr(Tables, "attempts", attempts)
        enter(other_process, table, "Dan pays Ben 1")
        return attempts(tables, opened)

    monkeypatch.setattr(Tables, "attempts", let_another_phone_in_first)
    answer = visitor.post(visitor.at, RESULT, headers=FROM_A_SCRIPT)
    assert (answer.headers["Tap-Outcome"], answer.headers["Tap-Version"]) == ("recorded", "3")
    assert validated["ResultForm"] == 1


@pytest.mark.parametrize("seen", [1, 2], ids=["as first sent", "after seeing it recorded"])
def test_a_repeated_tap_gets_its_first_outcome_even_if_it_could_be_recorded_again(visitor, seen):
    visitor.create(nazareen())
    for sent in (RESULT, RESULT | {"seen": seen}):
        answer = visitor.post(visitor.at, sent, headers=FROM_A_SCRIPT)
        assert (answer.headers["Tap-Outcome"], answer.headers["Tap-Version"]) == ("recorded", "2")
    assert visitor.summary()["version"] == 2


def outcome_of(visitor, path, sent):
    return visitor.post(path, sent, headers=FROM_A_SCRIPT).headers.get("Tap-Outcome")


def test_a_repeated_tap_is_recognised_though_nothing_can_be_written(visitor, monkeypatch):
    assert outcome_of(visitor.create(nazareen()), visitor.at, RESULT) == "recorded"
    visitor.tap(text="undo")
    monkeypatch.setattr(Tables, "_append", Mock(side_effect=StorageError("The disk is full.")))
    assert outcome_of(visitor, visitor.at, RESULT) == "recorded"
    assert visitor.post(visitor.at, RESULT | {"tap": "b", "version": 3}).status_code == 503


@pytest.mark.parametrize("edit", [{"p0": 5}, {"p0": 9}, {"p0": "x"}, {"do": "pay"}], ids=str)
@pytest.mark.parametrize("version", [1, 2])
def test_any_edit_of_a_tap_that_was_recorded_is_told_so(visitor, edit, version):
    assert outcome_of(visitor.create(nazareen()), visitor.at, RESULT) == "recorded"
    assert outcome_of(visitor, visitor.at, RESULT | edit | {"version": version}) == "asked"
    assert visitor.summary()["version"] == 2


def test_only_a_tap_that_starts_a_table_counts_towards_the_limit(club, monkeypatch):
    monkeypatch.setattr(ServerHost, "count_new_table", counted := Mock())
    start = {"do": "start", "tap": "a", "version": club.get()["version"], "game": "hearts"}
    names = {f"here-{name}": "y" for name in ("Ann", "Ben", "Cat", "Dan")}
    taps = [start, start | names, start | names, start | names | {"tap": "b"}]
    outcomes = [outcome_of(club.visitor, f"{club.at}/new", sent) for sent in taps]
    assert (outcomes, counted.call_count) == (["refused", "recorded", "recorded", "already"], 1)


def test_a_late_order_of_seats_is_asked_about_if_a_name_has_been_removed_since(visitor):
    at = visitor.create("game: hearts\nplayers: Ann, Ben, Cat, Dan, Eve").at + "/players"
    visitor.agree(visitor.tap("/players", do="remove-name", player=4))
    seats = {f"seat-{seat}": player for seat, player in enumerate([0, 4, 1, 2, 3])}
    assert "got in first" in visitor.post(at, {"do": "reorder", "version": 1} | seats).text


def test_a_groups_payment_reads_the_head_and_nothing_else(app, club):
    sent, reads = PAYMENT | {"version": club.get()["version"]}, []

    @event.listens_for(engine_of(app), "before_cursor_execute")
    def note_a_read(connection, cursor, statement, *_):
        reads.extend([statement] if statement.startswith("SELECT") else [])

    answer = club.visitor.post(f"{club.at}/settle", sent, headers=FROM_A_SCRIPT)
    assert answer.headers["Tap-Outcome"] == "recorded"
    assert ["FROM card_groups" in statement for statement in reads] == [True]
