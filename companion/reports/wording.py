"""The phrases that every report of a table shares."""

from collections.abc import Iterable
from typing import Any

from companion.reports.money import in_money
from companion.scoring.book import Book
from companion.scoring.corrections import handed_back
from companion.scoring.game import Game
from companion.scoring.ledger import Charge
from companion.scoring.names import Names, Player
from companion.scoring.settlement import EXACT_UP_TO, Payment
from companion.scoring.table import Table
from companion.scoring.words import counted, listed, signed

NOT_EXACT = f"With more than {EXACT_UP_TO} open balances, these may not be the fewest payments."


def title_of(book: Book) -> str:
    title = book.header.title or book.header.game.title
    return title if len(title) <= 100 else title[:99] + "…"


def figure(game: Game, number: int) -> str:
    """A score: coins show their sign, and points only a minus."""
    return signed(number) if game.for_coins else signed(number).removeprefix("+")


def standings(table: Table[Any]) -> list[Player]:
    """Best first."""
    players = range(len(table.names))
    return sorted(players, key=table.totals.__getitem__, reverse=not table.game.lowest_wins)


def state_of_play(table: Table[Any]) -> str:
    played = counted(table.current_number - 1, "hand")
    if winners := [table.names[player] for player in table.winners]:
        return (
            f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'} after {played}"
        )
    if table.open_hand:
        return f"Hand {table.current_number} is being played"
    return f"After {played}" if table.hands else "No hand played yet"


def payment_words(book: Book, payment: Payment) -> str:
    names, money = book.table.names, in_money(payment.coins, book.header.coin)
    coins = counted(payment.coins, "coin") + (f" ({money})" if money else "")
    return f"{names[payment.payer]} pays {names[payment.payee]} {coins}"


def settlement_lines(book: Book) -> list[str]:
    plan = book.table.ledger.settlement()
    lines = [payment_words(book, payment) for payment in plan.due]
    return [*lines, NOT_EXACT] if lines and not plan.exact else lines or ["All square."]


def balance_words(owed: int) -> str:
    if not owed:
        return "is square"
    return f"is owed {counted(owed, 'coin')}" if owed > 0 else f"owes {counted(-owed, 'coin')}"


def aftermath(book: Book, before: Table[Any], after: Table[Any]) -> list[str]:
    """What a correction asks of people: coins to hand back, and new debts of those who left."""
    lines = [f"Hand over now: {payment_words(book, p)}." for p in handed_back(before, after)]
    for player in sorted(after.seating.away):
        if (owed := after.ledger.owed[player]) != before.ledger.owed[player]:
            lines.append(f"{after.names[player]} has left, and now {balance_words(owed)}.")
    return lines


def charge_lines(names: Names, charges: Iterable[Charge]) -> list[str]:
    """Who pays whom, and what for."""
    payers: dict[tuple[Player, str], list[Charge]] = {}
    for charge in charges:
        payers.setdefault((charge.payee, charge.why), []).append(charge)
    return [
        f"{names[payee]} gets {sum(charge.coins for charge in alike)} for {why}: "
        + ", ".join(f"{names[charge.payer]} pays {charge.coins}" for charge in alike)
        for (payee, why), alike in payers.items()
    ]


def fact_lines(table: Table[Any]) -> list[tuple[str, str]]:
    return [
        (
            title,
            ", ".join(
                f"{table.names[p]} {counts[p]}" for p in sorted(counts, key=lambda p: -counts[p])
            ),
        )
        for title, counts in table.game.facts(table)
        if counts
    ]


def chat_text(book: Book) -> str:
    """The results, short enough for a group chat."""
    table = book.table
    blocks = [
        [title_of(book), state_of_play(table)],
        [f"{table.names[p]}: {figure(table.game, table.totals[p])}" for p in standings(table)],
        [f"{title}: {counts}" for title, counts in fact_lines(table)],
        settlement_lines(book) if table.game.for_coins else [],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)
