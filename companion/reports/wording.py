"""Titles, dates, standings and other wording that is the same in every game."""

import unicodedata
from collections.abc import Callable
from decimal import Decimal

from companion.scoring.basics.dates import Day
from companion.scoring.basics.names import Player, spelling_key
from companion.scoring.basics.options import OFF, Options
from companion.scoring.basics.words import counted, listed, signed
from companion.scoring.log.book import Book
from companion.scoring.table.state import Table

# The letters whose accent is part of them, so that Unicode cannot take it off.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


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


def places(table: Table) -> dict[Player, int]:
    """Each player's place, best first. Equal totals share a place."""
    return {player: table.place_of(player) for player in standings(table)}


def leaders(table: Table) -> list[Player]:
    """The players with the best total. Empty while everyone is level."""
    best = (min if table.ruleset.lowest_wins else max)(table.totals)
    first = [player for player, total in enumerate(table.totals) if total == best]
    return first if len(first) < len(table.totals) else []


def ordinal(place: int) -> str:
    """A place as `1st`, `2nd` or `11th`."""
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"


def dictionary_key(name: str) -> tuple[str, str]:
    """A key that sorts names as a dictionary does, where capitals and accents only break ties."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return "".join(filter(str.isalnum, letters)), name


def who_wins(table: Table) -> str:
    """The winners of a match that is over: `Cat wins`, `Ann and Cat share the win`."""
    winners = [table.names[player] for player in table.winners]
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"


def margin(table: Table) -> str:
    """How a match was won: `by 26 points` or, if the win is shared, `with 48 points each`."""
    best, second = (table.totals[player] for player in standings(table)[:2])
    if best == second:
        return f"with {counted(best, 'point').replace('-', '−')} each"
    return f"by {counted(abs(second - best), 'point')}"


def state_of_play(table: Table) -> str:
    """How far the table has got: `After 3 hands`, `Cat wins after 9 hands`."""
    played = counted(table.current_number - 1, "hand")
    if table.winners:
        return f"{who_wins(table)} after {played}"
    if table.open_hand:
        return f"Hand {table.current_number} is being played"
    return f"After {played}" if table.hands else "No hand played yet"


def totals_compared(before: Table, after: Table) -> list[tuple[str, int, int]]:
    """Each player's name, with their total before and after a change."""
    return list(
        zip(after.names, before.totals_and_debts(after.names).totals, after.totals, strict=True)
    )


def gains(before: Table, after: Table) -> dict[Player, int]:
    """How much a change has added to each player's total."""
    return {p: now - then for p, (_, then, now) in enumerate(totals_compared(before, after))}


def changed_totals(before: Table, after: Table, in_words: Callable[[int], str] = signed) -> str:
    """How the totals changed, such as `Ann +2, Ben −2`, or "" if none did."""
    changes = gains(before, after).items()
    return ", ".join(f"{after.names[player]} {in_words(gain)}" for player, gain in changes if gain)


def hand_of(number: int, limit: int | None) -> str:
    """A hand by its number: `Hand 3` or, in a match of four hands, `Hand 3 of 4`."""
    return f"Hand {number}" + (f" of {limit}" if limit and number <= limit else "")


def limits_words(limits: Options) -> str:
    """Where some limits end a match, to follow `goes to`: `150`, `5 hands`, `150, or 5 hands`."""
    target, hands = limits.get("target"), limits.get("hands")
    count = hands and ("any number of hands" if hands == OFF else counted(int(hands), "hand"))
    return ", or ".join(filter(None, (target, count)))


def pass_words(way: str) -> str:
    """A way to pass cards, in words: `pass left`, or `no pass`."""
    return "no pass" if way == "none" else f"pass {way}"


def day_words(day: Day) -> str:
    """A date in words: `14 March 2026`."""
    return f"{day.day} {day:%B} {day.year}"


def title_for_group(book: Book) -> str:
    """The default name of a group that is made from this table."""
    return title_of(book) if spelling_key(book.header.title) else f"{book.names[0]} and friends"


def percent(part: int, whole: int) -> int | None:
    """A share to the nearest per cent, or None if the whole is zero."""
    return round(100 * part / whole) if whole else None


def average(total: int, count: int) -> Decimal | None:
    """The mean to one decimal place, or None if the count is zero."""
    return (Decimal(total) / count).quantize(Decimal("0.1")) if count else None
