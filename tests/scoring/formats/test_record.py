import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import Refusal, score
from companion.files import read_book
from companion.scoring.basics.errors import Ambiguous, OverLimit
from companion.scoring.basics.limits import MAX_BYTES, MAX_ENTRIES
from companion.scoring.basics.names import spelling_key
from companion.scoring.notation.tokens import quoted
from tests.support import GOOD_RECORDS, hearts, nazareen, refusal, scored

ACCENTED = nazareen(
    "Zoë plays QD\ntally: Éamon 0, Zoë 1, O’Neil 2, Dan 3\n",
    players=["Éamon", "Zoë", "O’Neil", "Dan"],
)


def last_line(record):
    return read_book(record).record().splitlines()[-1]


@pytest.mark.parametrize(
    "card", ["QD", "qd", "Q♦", "♦Q", "Q♦️", "Q ♢", "queen of diamonds", "the Queen Nazareen", "ＱＤ"]
)
def test_a_card_may_be_written_many_ways(card):
    assert last_line(nazareen(f"Ben {card}")) == "Ben plays QD"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("ben TH 10s Knave Knocker knave of hearts", "Ben plays 10H 10S JC JH"),
        ("4d", "Ben plays 4D"),
        ("Ben pays Ann three.", "Ben pays Ann 3"),
        (";; tally:dan 3;cat 2,, ben 0 , ann +1, # done", "tally: Dan 3, Cat 2, Ben 0, Ann 1"),
        ("Tally Ann one Ben zero Cat two Dan three", "tally: Ann 1, Ben 0, Cat 2, Dan 3"),
        ("hand\nRULES : Missed-Payments = ON ;", "rules: missed-payments=on"),
        ("Mary Jo joins after  ANN", '"Mary Jo" joins after Ann'),
        ("“Ann ““the Ace”” #1” joins", '"Ann ""the Ace"" #1" joins'),
        ('"Stop" joins', '"Stop" joins'),
    ],
)
def test_entries_are_read_generously_and_written_one_way(typed, written):
    assert last_line(nazareen(typed)) == written


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings_make_no_difference(encoding, ending):
    assert score(ACCENTED.replace("\n", ending).encode(encoding)) == score(ACCENTED)


def test_names_match_in_any_unicode_form_and_are_shown_as_first_typed():
    header, _, body = ACCENTED.partition("rules:")
    retyped = unicodedata.normalize("NFD", body.upper()).replace("’", "'")
    assert score(f"{header}rules:{retyped}") == score(ACCENTED)


def test_export_spells_out_every_option_and_keeps_the_header():
    record = (
        'coin: 0,050 eur\ntitle: "Game #3"\nplayers: A, B, C, D\ngame: Queen Nazareen\nrecord: 1'
    )
    assert read_book(record).record().splitlines() == [
        "record: 1",
        "game: queen-nazareen",
        'title: "Game #3"',
        'players: "A", B, "C", "D"',
        "rules: missed-payments=off, kiss=off, stakes=tab",
        "coin: 0.050 EUR",
    ]


def test_a_change_of_rules_before_the_first_hand_survives_export():
    record = hearts("hand\nrules: target=10\nscores: Ann 25, Ben 1, Cat 0, Dan 0")
    assert scored(record)["finished"]


def test_a_name_that_reads_as_a_card_must_be_quoted():
    players = ["Ann", "KC", "Cat", "Dan"]
    assert isinstance(refusal(nazareen("KC 4D", players=players)), Ambiguous)
    assert last_line(nazareen('"KC" 4D', players=players)) == '"KC" plays 4D'


def test_a_longer_name_cannot_capture_an_exported_entry():
    assert (
        scored(nazareen('"Ben" plays QD', players=["Ann", "Ben", "Ben plays", "Dan"]))["totals"][
            "Ben"
        ]
        == 9
    )


@pytest.mark.parametrize(
    ("record", "line", "words"),
    [
        ("", 1, "no game: line"),
        ("game: hearts\nAnn 2C", 2, "no players: line"),
        ("game: hearts\nplayer: A, B, C, D", 2, "Did you mean players:?"),
        ("game: harts", 1, "Did you mean hearts?"),
        ("game: bridge\nrecord: 2", 2, "Upgrade"),
        (hearts("game: hearts"), 4, "already has a game: line"),
        (hearts("Ann 2C\ntitle: late"), 5, "belongs in the header"),
        (hearts(rules="target=50, target=60"), 3, "twice"),
        (hearts(rules="target"), 3, "option=value"),
        (hearts("coin: 1,000 JPY"), 4, "1000 or 1.000"),
        (hearts("coin: lots"), 4, "like 0.05 EUR"),
        (hearts(players=["A", "B", "C", "D" * 31]), 2, "at most 30"),
        (hearts(players=["A", "B", "C", "\x1b[2J"]), 2, "plain text"),
        (hearts(players=["A", "B", "C", '"D']), 2, "never closed"),
        (nazareen("Ben plays for of diamonds"), 4, "Did you mean four of diamonds?"),
        (nazareen("Ben 1OD"), 4, "Did you mean 10♦?"),
        (nazareen("Bem four of diamonds"), 4, "Did you mean Ben?"),
        (nazareen("Cat colects QD"), 4, "Did you mean “collects”"),
        (nazareen("Ben 4D Cat 5D"), 4, "comma before Cat"),
        (nazareen("Ann leaves Eve joins"), 4, "cannot be read"),
        (nazareen("Ben 4D and then Cat 5D"), 4, "Put a comma"),
        (nazareen("Ben has the 10 of clubs"), 4, "like “Ann plays 2C”"),
        (hearts("Ann 7, Ben 7, Cat 6, Dan 6"), 4, "“scores: Ann 15"),
        (hearts("scores 26 0 26 26"), 4, "A name must come before 26"),
        (nazareen("Ben pays Ann"), 4, "like “Ben pays Ann 3”"),
        (nazareen("Ben pays Ann 2.5"), 4, "whole number"),
        (nazareen("Ben pays Ann " + "9" * 5000), 4, "1,000,000"),
        (nazareen("tally: Ann 1, Bin 0, Cat 2, Dan 3"), 4, "Did you mean Ben?"),
        (b"{\\rtf1 game: hearts}", 1, "plain text"),
        (b"game: hearts\n\x81", 2, "UTF-8"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_unreadable_text_gets_its_line_and_a_remedy(record, line, words):
    refused = refusal(record)
    assert (refused.line, words in str(refused)) == (line, True), refused


def test_the_limits_are_stated():
    too_many = refusal(nazareen("Ann deals\n" * (MAX_ENTRIES + 1)))
    assert (too_many.line, "20,000" in str(too_many)) == (MAX_ENTRIES + 4, True)
    assert "2 megabytes" in str(refusal(nazareen("#" * MAX_BYTES)))


def test_a_table_is_full_once_its_export_would_pass_the_limit():
    short = nazareen(f"title: {'x' * (MAX_BYTES - 200)}\n" + "4D,void hand 1\n" * 5)
    assert len(short) < MAX_BYTES
    assert isinstance(refusal(short), OverLimit)


WORDS = [
    *"Ann Ben Eve plays claims QD JC 4D 2C in time from after joins hand void last".split(),
    *'tally: scores: rules: 0 3 -1 , ; : = # " “ . the of'.split(),
]
AWKWARD_NAME = st.lists(
    st.sampled_from(WORDS) | st.text(st.characters(categories="LNPS"), min_size=1, max_size=3),
    min_size=1,
    max_size=3,
).map(" ".join)
SOUP = st.lists(st.sampled_from([*WORDS, "\n"]) | st.text(max_size=4), max_size=12).map(" ".join)


def survives(record):
    try:
        summary = score(record)
    except Refusal as refused:
        return bool(refused.line and str(refused))
    return summary == scored(record)


@settings(max_examples=400)
@given(
    st.sampled_from(
        [
            hearts("Ann 2C\n"),
            nazareen("Ben 4D\n"),
            nazareen(),
            "game:",
            "game: hearts\nplayers:",
            hearts("title:"),
            hearts("coin:"),
            "",
        ]
    ),
    SOUP | st.text(),
)
def test_arbitrary_text_raises_only_the_readers_own_errors(start, text):
    assert survives(start + text)


@given(st.sampled_from(GOOD_RECORDS), st.integers(0, 300), st.integers(0, 9), st.binary(max_size=6))
def test_damaged_files_raise_only_the_readers_own_errors(path, start, length, damage):
    data = path.read_bytes()[:600]
    assert survives(data[:start] + damage + data[start + length :])


@settings(max_examples=200)
@given(st.lists(AWKWARD_NAME, min_size=5, max_size=5, unique_by=spelling_key))
def test_any_names_survive_export(names):
    a, b, c, d, e = map(quoted, names)
    body = f"{b} plays QD\n{e} joins after {a}\ntally: {a} 1, {b} 0, {c} 2, {d} 3\n{a} pays {e} 1"
    assert list(scored(nazareen(body, players=[a, b, c, d]))["owed"].values()) == [
        -3,
        15,
        -5,
        -6,
        -1,
    ]


def test_an_endless_run_of_accents_is_refused_as_too_long():
    assert "too long" in str(
        refusal(nazareen("a" + "\u0301" * 99_999 + "\u0316" * 99_999 + " joins"))
    )


def test_a_card_that_one_game_names_is_read_in_the_other():
    assert last_line(hearts("Ann 2C Knave Knocker queen nazareen")) == "Ann plays 2C JC QD"


@pytest.mark.parametrize(
    ("record", "line"),
    [
        (nazareen("Ann dealt joins"), '"Ann dealt" joins'),
        (nazareen("Date: Mike joins"), '"Date: Mike" joins'),
        (hearts("Date: Jo 2C", players=["Date: Jo", *"BCD"]), '"Date: Jo" plays 2C'),
        (hearts("Written: Jo 2C, 3C", players=["Written: Jo", "Bo", "Cy", "Di"]), "Bo plays 3C"),
        (
            hearts("Written 2C, Dealt 3C", players=["Written", "Dealt", "Cy", "Di"]),
            '"Dealt" plays 3C',
        ),
    ],
)
def test_a_newer_keyword_does_not_change_how_an_older_record_is_read(record, line):
    assert last_line(record) == line


@pytest.mark.parametrize("text", ["14/03/2026", "2026-02-30", "March", "2026-03-14 20:00"])
def test_a_date_is_read_only_if_it_can_mean_one_day(text):
    refused = refusal(hearts(f"date: {text}"))
    assert (refused.line, refused.code) == (4, "bad-date")


def test_a_line_of_too_many_words_is_refused_and_long_padding_is_not():
    for record in ("game: hearts\nplayers: " + "a, " * 5000, hearts("tally: " + "Ann 1, " * 5000)):
        assert refusal(record).code == "over-limit"
    padded = "hand\n" * 30_000 + "scores: Ann 15" + ", ;" * 5000 + "Ben 6, Cat 4, Dan 1\n"
    assert len(scored(hearts(padded + "Cat deals, hand 2, " * 1000))["hands"]) == 1
    assert refusal(hearts("hand 1\nscores: Ann 15, Ben 6, Cat 4, Dan 1\nhand 1")).line == 6
