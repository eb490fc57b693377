"""Presents a group as sentences, JSON, CSV and a chart."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from companion.reports.chart import Chart, lay_out
from companion.reports.downloads import (
    SCORES,
    SETTLEMENT,
    Cell,
    Download,
    payment_cells,
    payment_columns,
    score_sheet_csv,
    settlement_csv,
    to_csv,
)
from companion.reports.games import reporter_type
from companion.reports.money import MoneyWords, debts_json
from companion.reports.wording import day_words, dictionary_key
from companion.scoring.basics.names import spelling_key
from companion.scoring.basics.words import counted, listed
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.debts import Debts, GroupPayment, debts_of
from companion.scoring.groups.group import Group, MemberTable
from companion.scoring.groups.nights import nights
from companion.scoring.groups.roster import Person
from companion.scoring.groups.seasons import careers, places_at, standings, totals_at
from companion.scoring.log.fold import Log
from companion.scoring.table.game import Game

MOST_LINES = 10


def money_words(group: Group) -> MoneyWords:
    """The words for a group's money."""
    return MoneyWords(group.names, group.coin)


def in_name_order(group: Group) -> list[Person]:
    """Everyone in a group, in the order of a dictionary."""
    return sorted(range(len(group.names)), key=lambda person: dictionary_key(group.names[person]))


def title_of_member(member: MemberTable) -> str:
    """The title of one of a group's tables, or the game's title if the table has none."""
    return member.scorecard.title[:100] or member.scorecard.game.title


def dated_title_of_member(member: MemberTable) -> str:
    """A table's title with its date: `Hearts on 14 March 2026`."""
    return f"{title_of_member(member)} on {day_words(member.day)}"


def outcome(group: Group, member: MemberTable) -> str:
    """Who won or leads at a table: `Cat won after 9 hands`, `Cat leads after 2 hands`."""
    first = [group.names[person] for person, place in places_at(member).items() if place == 1]
    if not first:
        return "No hand played yet"
    verb = "lead" + "s" * (len(first) == 1)
    if member.scorecard.is_decided:
        verb = (
            "won" if member.scorecard.is_over else f"{'is' if len(first) == 1 else 'are'} up most"
        )
    return f"{listed(first)} {verb} after {counted(member.scorecard.hands, 'hand')}"


def figures(group: Group, member: MemberTable, space: str = " ") -> str:
    """The totals at a table, best first: `Cat +19, Dan −5`."""
    figure = (
        money_words(group).gain if member.has_debts else reporter_type(member.scorecard.game).figure
    )
    return ", ".join(group.names[p] + space + figure(n) for p, n in totals_at(member).items())


def names_of(group: Group, people: Iterable[Person]) -> str:
    """Some people's names as a list in words."""
    return listed(group.names[person] for person in people)


def other_names(group: Group, number: int) -> str:
    """A sentence that says which of a table's players the group knows by another name, or ""."""
    named = group.names_at(number).items()
    pairs = [
        f"{here} is {there}" for here, there in named if spelling_key(here) != spelling_key(there)
    ]
    return f"In the group, {listed(pairs)}." if pairs else ""


def balance_of(debts: Debts, person: Person) -> str:
    """Someone's balance, worded to follow their name, with the family's if they are in one."""
    group, money = debts.group, money_words(debts.group)
    if (by := group.settled_by.get(person)) is not None:
        return f"{money.balance(debts.owed[person])}, and {group.names[by]} settles for them"
    balance, others = money.balance(debts.with_family[person]), group.dependants(person)
    return f"{balance}, together with {names_of(group, others)}" if others else balance


def settled_with(group: Group, paid: GroupPayment) -> list[str]:
    """A sentence for each balance that went to whoever settles for it, as part of a payment."""
    money, said = money_words(group).at_the_time(paid.coin), []
    for move in (move for move in paid.on_behalf if move.payer != move.payee):
        is_debt = (
            move.payer not in paid.payment[:2] or group.settled_by.get(move.payer) == move.payee
        )
        person, by = (group.names[p] for p in (move[:2] if is_debt else move[1::-1]))
        had = f"{person} {'owed' if is_debt else 'was owed'} {money.amount(move.coins)}"
        did = "took this over" if paid.is_forgiven else f"settled this for {person}"
        said.append(f"{had}. {by} {did}.")
    return said


def payment_words(group: Group, paid: GroupPayment) -> str:
    """A payment as a sentence, at the value that a coin had then."""
    return money_words(group).at_the_time(paid.coin).payment(paid.payment, paid.is_forgiven)


def season_chart(tables: Sequence[MemberTable], game: Game) -> Chart:
    """A chart of the leading players' running totals, night by night."""
    played = [m for m in tables if m.scorecard.game.id == game.id and m.scorecard.hands]
    leaders, key = [*standings(tables, game)][:MOST_LINES], game.ranked_by
    by_night = [careers(night.tables, game) for night in nights(played)][::-1]
    scores = [{p: night[p][key] if p in night else 0 for p in leaders} for night in by_night]
    return lay_out(leaders, scores)


def tables_json(tables: Sequence[MemberTable], url_of: Callable[[int], str]) -> list[Any]:
    """Some of a group's tables as the API lists them."""
    return [
        {
            "game": card.game.id,
            "date": day.isoformat(),
            "title": card.title,
            "url": url_of(number),
            **(in_round._asdict() if in_round else {}),
        }
        for day, number, card, *_, in_round in tables
    ]


def group_json(
    group: Group, tables: Sequence[MemberTable], url_of: Callable[[int], str]
) -> dict[str, Any]:
    """A group as the API returns it. The standings cover only the given tables."""
    names, debts = group.names, debts_of(group)
    return {
        "name": group.name,
        "version": group.version,
        "people": names,
        "tables": tables_json(tables, url_of),
        "standings": {
            game.id: {
                names[person]: {key: counts[key] for key in game.standing}
                for person, counts in standings(tables, game).items()
            }
            for game in GAMES.values()
        },
        **debts_json(names, debts.owed, debts.settlement),
        "payments": [
            {
                "from": names[paid.payment.payer],
                "to": names[paid.payment.payee],
                "coins": paid.payment.coins,
                "date": paid.day.isoformat(),
                "forgiven": paid.is_forgiven,
            }
            for paid in debts.payments
        ],
    }


def standings_csv(group: Group, tables: Sequence[MemberTable], game: Game) -> bytes:
    """A row for each person who has played a game."""
    say = reporter_type(game)
    rows: list[Sequence[Cell]] = [("Name", *say.career(Counter()), *say.rates(Counter()))]
    rows += [
        (group.names[person], *say.career(counts).values(), *say.rates(counts).values())
        for person, counts in standings(tables, game).items()
    ]
    return to_csv(rows)


def paid_csv(group: Group) -> bytes:
    """A row for each time that coins changed hands, by date, at the value that they had then."""
    rows = [["Date", "Where", *payment_columns(group.coin)]]
    for paid in (paid for paid in debts_of(group).payments if not paid.is_forgiven):
        cells = payment_cells(paid.payment, group.names, group.coin and (paid.coin or group.coin))
        where = title_of_member(paid.table) if paid.table else group.name
        rows.append([paid.day.isoformat(), where, *cells])
    return to_csv(rows)


def table_file(download: Download, log: Log, group: Group | None, number: int) -> bytes:
    """One of a table's files. In a group, what is still to pay and the date are the group's."""
    if group and download is SETTLEMENT:
        return settlement_csv(debts_of(group).settlement.due, group.names, group.coin)
    if group and download is SCORES and (member := group.member(number)):
        return score_sheet_csv(replace(log.book, header=replace(log.book.header, day=member.day)))
    return download.content(log)
