"""How many sentences are understood, and how fast. Run on a file of them, it lists the misses."""

import gc
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import Result, ms
from companion.english.games import compile_phrases
from tests.english.cases import SETS, Verdict, cases_in, has_meaning, verdict_on

SHOWN = {
    "given": "Written sentences, given with the design",
    "tuning": "Written sentences, used for tuning",
    "given-talk": "Table talk, given with the design",
    "tuning-talk": "Table talk, used for tuning",
    "unseen": "Written sentences, set aside",
    "tuning-ending": "Sentences on ending a match, used for tuning",
    "unseen-ending": "Sentences on ending a match, set aside",
    "given-heard": "Transcripts, given with the design",
    "tuning-heard": "Transcripts, used for tuning",
    "unseen-heard": "Transcripts, set aside",
}
PLAIN_GOAL, TALK_GOAL, HEARD_GOAL = 0.9, 0.75, 0.65
Judged = list[tuple[dict, Verdict]]


def understanding(folder: Path) -> Iterator[Result]:
    compile_phrases()
    gc.freeze()  # As a server does, so that no collection has to look through every module.
    slowest = 0.0
    for name, what in SHOWN.items():
        judged = [(case, verdict_on(case)) for case in cases_in(SETS / f"{name}.jsonl")]
        slowest = max(slowest, *(verdict.seconds for _, verdict in judged))
        if name == "unseen":
            yield from by_kind(what, judged)
        elif name == "unseen-heard":
            yield wrong_in(what, judged)
            yield share_of(what, judged, HEARD_GOAL)
        else:
            yield share_of(what, judged)
    what = "The slowest of those sentences, in processor time"
    yield Result(what, ms(slowest), "", "under 50 ms", slowest < 0.05)


def by_kind(what: str, judged: Judged) -> Iterator[Result]:
    """A set's results against the goals, and then for each kind of sentence."""
    yield wrong_in(what, judged)
    for part, is_plain, goal in (
        ("plain results", True, PLAIN_GOAL),
        ("table talk", False, TALK_GOAL),
    ):
        if some := [pair for pair in judged if pair[0]["kind"].startswith("plain") == is_plain]:
            yield share_of(f"{what}: {part}", some, goal)
    for kind in dict.fromkeys(case["kind"] for case, _ in judged):
        yield share_of(f"{what}: {kind}", [pair for pair in judged if pair[0]["kind"] == kind])


def wrong_in(what: str, judged: Judged) -> Result:
    wrong, total = sum(verdict.name == "wrong" for _, verdict in judged), len(judged)
    return Result(f"{what}: wrong", f"{wrong} of {total}", "", "under 1%", wrong < total / 100)


def share_of(what: str, judged: Judged, goal: float | None = None) -> Result:
    """How many of these sentences are understood, are a button away, and are wrong."""
    counts = Counter(verdict.name for _, verdict in judged)
    clear, right = sum(has_meaning(case) for case, _ in judged), counts["right"]
    buttons = sum(verdict.was_a_button for _, verdict in judged)
    strict = sum(verdict_on(case, strictly=True).name == "right" for case, _ in judged)
    measured = f"{counts['wrong']} of {len(judged)} wrong"
    if clear:
        understood = f"{right} of {clear} understood ({right / clear:.0%})"
        measured = f"{understood}, {buttons} more by a button; {measured}"
    return Result(
        what,
        measured,
        f"{strict} by the record's grammar alone",
        f"{goal:.0%}" if goal else "none",
        goal and right >= goal * clear,
    )


if __name__ == "__main__":
    for file in sys.argv[1:]:
        counts = Counter[str]()
        for case in cases_in(Path(file)):
            verdict, answer, _, _ = verdict_on(case)
            counts[verdict] += 1
            if verdict in ("missed", "wrong"):
                print(
                    verdict,
                    json.dumps(
                        [case["said"], answer, case["means"] or case.get("should_be")],
                        ensure_ascii=False,
                    ),
                )
        print(file, dict(counts))
