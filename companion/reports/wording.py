"""Titles, dates, standings and other wording that is the same in every game."""

from decimal import Decimal

from companion.scoring.basics.dates import Day
from companion.scoring.basics.names import Player, spelling_key
from companion.scoring.basics.words import counted, listed, signed
from companion.scoring.log.book import Book
from companion.scoring.table.state import Table


def title_of(book: Book) -> str:
    """The table's title, or the game's if the table has none, cut to fit a heading."""
    title = book.header.title or book.game.title
    return title if len(title) <= 100 else title[:99] + "…"


def dated_title(book: Book) -> str:
    """The title, and the day if it is known."""
    return title_of(book) + (f", {day_words(book.header.day)}" if book.header.day else "")


def standings(table: Table) -> list[Player]:
    """The players, best first."""
    players = range(len(table.names))
    return sorted(players, key=table.totals.__getitem__, reverse=not table.ruleset.lowest_wins)


def state_of_play(table: Table) -> str:
    """How far the table has got: `After 3 hands`, `Cat wins after 9 hands`."""
    played = counted(table.current_number - 1, "hand")
    if winners := [table.names[player] for player in table.winners]:
        return (
            f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'} after {played}"
        )
    if table.open_hand:
        return f"Hand {table.current_number} is being played"
    return f"After {played}" if table.hands else "No hand played yet"


def totals_compared(before: Table, after: Table) -> list[tuple[str, int, int]]:
    """Each player's name, with their total before and after a change."""
    return list(
        zip(after.names, before.totals_and_debts(after.names).totals, after.totals, strict=True)
    )


def changed_totals(before: Table, after: Table) -> str:
    """How the totals changed, such as `Ann +2, Ben −2`, or "" if none did."""
    totals = totals_compared(before, after)
    return ", ".join(f"{name} {signed(now - then)}" for name, then, now in totals if now != then)


def day_words(day: Day) -> str:
    """A date in words: `14 March 2026`."""
    return f"{day.day} {day:%B} {day.year}"


def title_for_group(book: Book) -> str:
    """The default name of a group that is made from this table."""
    return title_of(book) if spelling_key(book.header.title) else f"{book.names[0]} and friends"


def average(total: int, count: int) -> Decimal | None:
    """The mean to one decimal place, or None if the count is zero."""
    return (Decimal(total) / count).quantize(Decimal("0.1")) if count else None
