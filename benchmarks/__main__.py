"""Runs the benchmarks named on the command line, or all of them, and prints a Markdown table."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    club,
    groups,
    pocket,
    scoring,
    sentences,
    sheets,
    sizes,
    taps,
    troubles,
    watchers,
)

BENCHMARKS = {
    "tap": taps.against_a_bare_insert,
    "long-table": taps.on_a_long_table,
    "opening": troubles.opening,
    "group": groups.cold_page,
    "memory": troubles.memory,
    "restoring": troubles.restoring,
    "locked": troubles.locked,
    "odd-input": troubles.odd_input,
    "phones": watchers.nine_phones,
    "watchers": watchers.fifty_tables,
    "draw": club.a_draw,
    "club": club.a_tap,
    "hosting": watchers.three_hundred_tables,
    "pocket": pocket.inside_a_phone,
    "sizes": sizes.over_the_air,
    "score": scoring.a_long_record,
    "sentences": sentences.understanding,
    "slips": scoring.finding_a_slip,
    "sheet": sheets.real_and_hostile,
    "settlement": scoring.settlement,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - BENCHMARKS.keys():
        sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
    print("| What | Measured | Baseline | Goal |\n|---|---|---|---|")
    for name in names or BENCHMARKS:
        # Beside the checkout, since the system's temporary folder may be in memory.
        with TemporaryDirectory(dir=Path(__file__).parent.parent / "instance") as folder:
            for what, measured, baseline, goal, met in BENCHMARKS[name](Path(folder).resolve()):
                verdict = {True: ": met", False: ": **missed**", None: ""}[met]
                print(f"| {what} | {measured} | {baseline} | {goal}{verdict} |", flush=True)


main(sys.argv[1:])
