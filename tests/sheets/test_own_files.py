"""Companion's own CSV reads back the same, and a file that is no sheet is named for what it is."""

import io
import random
import zipfile
from contextlib import suppress

import pytest

from companion import Refusal
from companion.files import read_book
from companion.reports.downloads import score_sheet_csv
from companion.reports.summary import summary
from tests.sheets.conftest import scored
from tests.sheets.layouts import as_workbook, some_hand
from tests.support import FOUR, hearts, quick_then_soak

NAMES = [
    FOUR,
    ["=1+1", "-", "'@Cat", "Zoë; Jr"],
    ["Totals", "Hand", "7", "13"],
    ["Note", "Date", "Rules"],
]


def some_book(rng):
    names = [f'"{name}"' for name in rng.choice(NAMES)]
    rules = rng.choice(["", "target=50", "target=200, tie=play-on", "slam=choose"])
    # Without the three last headings, a player who is called like a heading may be taken for one.
    date = "date: 2026-03-04\n" * (names[0] in ('"Totals"', '"Note"') or rng.random() < 0.5)
    book = read_book(date + hearts("", rules, names))
    for _ in range(rng.choice([1, 2, 3, 12])):
        who, points = rng.choice(names), some_hand(rng, len(names))
        rows, slips = (
            ", ".join(f"{name} {n + more}" for name, n in zip(names, points, strict=True))
            for more in (0, 3)
        )
        texts = [
            rng.choice(["", "", "", f"{who} deals", "next pass none", "rules: target=70"]),
            rng.choice([*[f"scores: {rows}"] * 4, f"written: {slips}", f"dealt, {who} forfeits"]),
            rng.choice(["", "", "", f"{who} fined 2", f"{who} fined 26", f"{who} subtracts"]),
            rng.choice([*[""] * 9, "rules: target=20"]),
        ]
        for text in texts:
            with suppress(Refusal):
                book = book.enter_text([(1, text)])
    return book


@pytest.mark.parametrize("seeds", quick_then_soak([range(60), range(60, 1500)], 1))
def test_our_own_export_reads_back_the_same(run, seeds):
    for seed in seeds:
        book = some_book(random.Random(seed))
        file = score_sheet_csv(book)
        file = file.replace(b"\r\n", b"\r\n\r\n", seed % 4)
        assert scored(run(file)) == summary(book), seed


def test_a_hand_in_play_is_left_out_with_its_fine(run):
    book = read_book(hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1\ndealt\nAnn fined 5", "target=50"))
    assert len(scored(run(score_sheet_csv(book)))["hands"]) == 1


def test_a_plain_match_has_no_more_columns():
    file = score_sheet_csv(read_book(hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1")))
    assert file.decode("utf-8-sig").splitlines()[0] == '"Hand","Dealer","Ann","Ben","Cat","Dan"'


@pytest.mark.parametrize("has_hand_numbers", [True, False])
def test_a_blank_row_between_two_hands_makes_no_second_game(run, has_hand_numbers):
    rows = [["Hand", *FOUR], [1, 15, 6, 4, 1], [], [2, 0, 19, 5, 2], ["Total", 15, 25, 9, 3]]
    assert len(scored(run([row[not has_hand_numbers :] for row in rows]))["hands"]) == 2


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def workbook_with(old, new):
    with zipfile.ZipFile(io.BytesIO(as_workbook(Hearts=[FOUR, [15, 6, 4, 1]]))) as archive:
        return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


@pytest.mark.parametrize(
    ("content", "name", "said"),
    [
        (b"\xff\xd8\xff\xe0\0\x10JFIF" + bytes(range(256)), "IMG_1.jpg", "This is a photo"),
        (b"\x89PNG\r\n\x1a\n" + bytes(3_000_000), "scores.csv", "This is a photo"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "IMG_1.HEIC", "This is a photo"),
        (b"%PDF-1.7\n", "scores", "This is a PDF"),
        (zipped({"Data/a.jpg": "x", "Index/Document.iwa": "x"}), "a.zip", "a Numbers file"),
        (
            workbook_with(
                b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml"
            ),
            "a.xlsx",
            "Strict Open XML",
        ),
        (b'{"companion":3,"groups":[],"tables":[]}', "Fridays", "has been unzipped"),
        (workbook_with(b"</cellXfs>", b"<xf/>" * 200_000 + b"</cellXfs>"), "a.xlsx", "or styles"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("command", ["score", "import"])
def test_a_file_is_named_for_what_it_is(run, content, name, said, command):
    assert said in run(content, name=name, command=command).stderr
