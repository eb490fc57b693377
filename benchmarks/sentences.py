"""How many sentences are understood, and how fast. Run on a file of them, it lists the misses."""

import gc
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import Result, ms
from companion.english.games import compile_phrases
from tests.english.cases import SETS, cases_in, verdict_on


def understanding(folder: Path) -> Iterator[Result]:
    compile_phrases()
    gc.freeze()  # As a server does, so that no collection has to look through every module.
    slowest = 0.0
    for name, what, goal in (
        ("given", "Written sentences, given with the design", None),
        ("tuning", "Written sentences, used for tuning", None),
        ("unseen", "Written sentences, set aside", 0.9),
        ("given-heard", "Transcripts, given with the design", None),
        ("tuning-heard", "Transcripts, used for tuning", None),
        ("unseen-heard", "Transcripts, set aside", 0.65),
    ):
        counts, strict = Counter[str](), 0
        for case in cases_in(SETS / f"{name}.jsonl"):
            verdict, _, seconds = verdict_on(case)
            counts[verdict] += 1
            strict += verdict_on(case, strictly=True)[0] == "right"
            slowest = max(slowest, seconds)
        clear, total = (
            sum(bool(c["means"]) for c in cases_in(SETS / f"{name}.jsonl")),
            counts.total(),
        )
        right, wrong = counts["right"], counts["wrong"]
        yield Result(
            what,
            f"{right} of {clear} understood ({right / clear:.0%}); {wrong} of {total} wrong",
            f"{strict} by the record's grammar alone",
            f"{goal:.0%}, and under 1% wrong" if goal else "none",
            goal and right >= goal * clear and wrong < total / 100,
        )
    yield Result("The slowest of those sentences", ms(slowest), "", "under 50 ms", slowest < 0.05)


if __name__ == "__main__":
    for file in sys.argv[1:]:
        counts = Counter[str]()
        for case in cases_in(Path(file)):
            verdict, answer, _ = verdict_on(case)
            counts[verdict] += 1
            if verdict in ("missed", "wrong"):
                print(
                    verdict, json.dumps([case["said"], answer, case["means"]], ensure_ascii=False)
                )
        print(file, dict(counts))
