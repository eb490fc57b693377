"""The results as a message for a group chat."""

from collections.abc import Sequence

from companion.reports.games import reporter_of
from companion.reports.wording import dated_title, standings, state_of_play
from companion.scoring.log.book import Book


def chat_text(book: Book, settlement: Sequence[str] | None = None) -> str:
    """The payments due, standings and facts. A given `settlement` replaces the table's own."""
    table, say = book.table, reporter_of(book)
    blocks = [
        say.settlement() if settlement is None else settlement,
        [dated_title(book), state_of_play(table)],
        [f"{table.names[p]}: {say.figure(table.totals[p])}" for p in standings(table)],
        [f"{title}: {counts}" for title, counts in say.fact_lines()],
        [
            f"Hand {h.number} was kept as written, unchecked."
            for h in table.hands
            if not h.is_checked
        ],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)
