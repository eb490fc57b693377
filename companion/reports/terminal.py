"""The score sheet for a terminal."""

import unicodedata
from collections.abc import Iterator

from rich.cells import cell_len

from companion.reports.wording import figure, settlement_lines, state_of_play, title_of
from companion.scoring.book import Book
from companion.scoring.names import TURNS_TEXT


def inert(text: str) -> str:
    """Text that cannot move the cursor, change colours or reverse what follows it."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1]
        if char in TURNS_TEXT or unicodedata.category(char) in ("Cc", "Cs")
        else char
        for char in text
    )


def score_sheet(book: Book) -> Iterator[tuple[str, bool]]:
    """Its lines, each with whether it is a heading."""
    table, hands = book.table, list(book.table.hands)
    yield inert(title_of(book)), True
    yield inert(state_of_play(table)), False
    yield "", False
    yield from _grid(book)
    fouls = [
        f"Hand {hand.number}: {hand.foul_words(foul)} ({table.game.fouls[foul.rule]})"
        for hand in hands
        for foul in hand.fouls
    ]
    claims = [
        f"Hand {hand.number}: {claim.what}: {claim.verdict.outcome}. {claim.verdict.why}"
        for hand in hands
        for claim in hand.judged_claims
    ]
    settlement = settlement_lines(book) if table.game.for_coins else []
    for heading, lines in (("Fouls", fouls), ("Claims", claims), ("To settle", settlement)):
        if lines:
            yield from (("", False), (heading, True))
            yield from ((f"  {inert(line)}", False) for line in lines)


def _grid(book: Book) -> Iterator[tuple[str, bool]]:
    """Laid out by hand: rich's tables take seconds over thousands of rows, and cut long names."""
    table = book.table
    game, players, names = table.game, range(len(table.names)), list(map(inert, table.names))
    head = ["Hand", "Dealer", *names, ""]
    body = [
        [
            str(hand.number),
            names[hand.dealer],
            *(figure(game, hand.scores[p]) if p in hand.scores else "·" for p in players),
            inert(hand.headline) if hand.finished else "being played",
        ]
        for hand in table.hands
    ]
    foot = [["", "Total", *(figure(game, total) for total in table.totals), ""]]
    if game.for_coins and table.ledger.owed != table.totals:
        foot.append(["", "Owed", *(figure(game, owed) for owed in table.ledger.owed), ""])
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
