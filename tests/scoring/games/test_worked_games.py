"""The records in tests/records. NAME.json holds the part of the summary that NAME.txt must give."""

import json

import pytest

from tests.support import GOOD_RECORDS, RECORDS, refusal, scored


def project(got, want):
    """`got`, cut down to the keys that `want` has."""
    if isinstance(want, dict):
        whole = ("totals", "scores", "owed")
        return {k: got[k] if k in whole else project(got[k], v) for k, v in want.items()}
    if isinstance(want, list) and len(got) == len(want):
        return [project(*pair) for pair in zip(got, want, strict=True)]
    return got


@pytest.mark.parametrize("path", GOOD_RECORDS, ids=lambda path: path.stem)
def test_a_worked_game_gives_its_summary(path):
    want, got = json.loads(path.with_suffix(".json").read_bytes()), scored(path.read_bytes())
    got["fewest_payments"] = len(got.get("settlement", ()))
    for side in (want, got):
        side.get("fouls", []).sort(key=lambda foul: (foul["hand"], foul["card"], foul["rule"]))
    assert project(got, want) == want


@pytest.mark.parametrize("path", sorted(RECORDS.glob("refused/*.txt")), ids=lambda path: path.stem)
def test_a_bad_record_is_refused_at_the_marked_line_with_its_code(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    refused = refusal(path.read_bytes())
    assert lines[refused.line - 1].endswith(f"# refused: {refused.code}")
