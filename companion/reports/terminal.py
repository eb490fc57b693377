"""The score sheet for a terminal."""

import unicodedata
from collections.abc import Iterator

from rich.cells import cell_len

from companion.reports.games import reporter_of
from companion.reports.wording import dated_title, state_of_play
from companion.scoring.basics.names import BIDI_CONTROLS
from companion.scoring.log.book import Book


def printable(text: str) -> str:
    """The text with control characters escaped, so that it cannot affect the terminal."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1]
        if char in BIDI_CONTROLS or unicodedata.category(char) in ("Cc", "Cs")
        else char
        for char in text
    )


def score_sheet(book: Book) -> Iterator[tuple[str, bool]]:
    """The lines of the sheet, each with whether it is a heading."""
    table, hands, say = book.table, list(book.table.hands), reporter_of(book)
    yield printable(dated_title(book)), True
    yield printable(state_of_play(table)), False
    yield "", False
    yield from _grid(book)
    fouls = [
        f"Hand {hand.number}: {say.foul(hand, foul)} ({say.foul_rules[foul.rule].rule})"
        for hand in hands
        for foul in hand.fouls
    ]
    claims = [
        f"Hand {hand.number}: {say.claim(verdict)}: {verdict.outcome}. {say.why(hand, verdict)}"
        for hand in hands
        for verdict in hand.verdicts
    ]
    settlement = say.settlement()
    for heading, lines in (("Fouls", fouls), ("Claims", claims), ("To settle", settlement)):
        if lines:
            yield from (("", False), (heading, True))
            yield from ((f"  {printable(line)}", False) for line in lines)


def _grid(book: Book) -> Iterator[tuple[str, bool]]:
    """The hands and totals in columns. `rich.table` would take seconds for thousands of rows."""
    table, say = book.table, reporter_of(book)
    players, names = range(len(table.names)), list(map(printable, table.names))
    head = ["Hand", "Dealer", *names, ""]
    body = [
        [
            str(hand.number),
            names[hand.dealer],
            *(say.figure(hand.scores[p]) if p in hand.scores else "·" for p in players),
            printable(say.headline(hand)) if hand.finished else "being played",
        ]
        for hand in table.hands
    ]
    sums = {"Total": table.totals, **say.extra_totals()}
    foot = [["", label, *map(say.figure, numbers), ""] for label, numbers in sums.items()]
    widths = [max(map(cell_len, column)) for column in zip(head, *body, *foot, strict=True)]

    def line(cells: list[str]) -> str:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)]
        figures = (gap + cell for gap, cell in zip(gaps[2:-1], cells[2:-1], strict=True))
        return "  ".join((gaps[0] + cells[0], cells[1] + gaps[1], *figures, cells[-1])).rstrip()

    rule = "─" * cell_len(line(head))
    yield from ((line(head), True), (rule, False))
    yield from ((line(row), False) for row in body)
    yield rule, False
    yield from ((line(row), True) for row in foot)
