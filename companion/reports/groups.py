"""Presents a group as sentences, JSON, CSV and a chart."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, assert_never

from companion.reports.chart import Chart, lay_out
from companion.reports.downloads import Cell, payment_cells, payment_columns, to_csv
from companion.reports.games import reporter_type
from companion.reports.money import MoneyWords, debts_json
from companion.reports.wording import day_words, dictionary_key
from companion.scoring.basics.dates import Day
from companion.scoring.basics.words import cited, counted, listed
from companion.scoring.games.registry import GAMES
from companion.scoring.groups import actions
from companion.scoring.groups.actions import AddTable, GroupEvent, MergePeople
from companion.scoring.groups.debts import Debts
from companion.scoring.groups.group import Group, GroupPayment, MemberTable
from companion.scoring.groups.roster import Person
from companion.scoring.groups.seasons import Night, careers, nights, places_at, standings, totals_at
from companion.scoring.money.coin import Coin
from companion.scoring.money.settlement import Payment
from companion.scoring.table.game import Game

MOST_LINES = 10


class PaymentMade(NamedTuple):
    """A payment, in a group or at one of its tables."""

    day: Day
    where: str
    payment: Payment
    coin: Coin | None


def money_words(group: Group, version: int = 0) -> MoneyWords:
    """The words for a group's money, at the coin's present value or its value at `version`."""
    return MoneyWords(group.names, group.coin_at(version) if version else group.coin)


def in_name_order(group: Group) -> list[Person]:
    """Everyone in a group, in the order of a dictionary."""
    return sorted(range(len(group.names)), key=lambda person: dictionary_key(group.names[person]))


def title_of_member(member: MemberTable) -> str:
    """The title of one of a group's tables, or the game's title if the table has none."""
    return member.scorecard.title[:100] or member.scorecard.game.title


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
    figure = reporter_type(member.scorecard.game).figure
    worth = MoneyWords((), group.coin if member.has_debts else None).worth
    totals = totals_at(member).items()
    return ", ".join(group.names[p] + space + (worth(n) or figure(n)) for p, n in totals)


def headline(group: Group, night: Night) -> str:
    """Who won a night."""
    if not (winners := [group.names[person] for person in night.winners]):
        return "No hand played yet"
    if not night.is_decided:
        return f"{listed(winners)} {'leads' if len(winners) == 1 else 'lead'}"
    return f"{listed(winners)} {'won' if len(winners) == 1 else 'shared'} the night"


def chat_text(group: Group, night: Night | None) -> str:
    """A message for a group chat: the payments due, and the results of a night."""
    blocks = [money_words(group).settlement(Debts(group).settlement)] if group.has_debts else []
    if night:
        blocks.append([f"{group.name}, {day_words(night.day)}", headline(group, night)])
        played = (member for member in night.tables if member.scorecard.hands)
        blocks.append([f"{title_of_member(m)}: {figures(group, m)}" for m in played])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def part_of_payment(group: Group, paid: GroupPayment, part: Payment) -> str:
    """A payment, or a part of it that cleared someone else's balance, at the coin's value then."""
    money = money_words(group, paid.version)
    if part is paid.payment:
        return money.payment(part)
    by, person = part[:2] if part.payee not in paid.payment[:2] else (part.payee, part.payer)
    return f"{group.names[by]} settled this for {group.names[person]}: {money.coins(part.coins)}"


def describe(group: Group, event: GroupEvent) -> str:
    """One line that says what a group's event did. People have the names that they had then."""
    match action := event.action:
        case actions.NameGroup(name):
            return f"The group {'began as' if event.version == 1 else 'is now'} {cited(name)}"
        case actions.ValueCoins(coin):
            return f"A coin is now worth {coin or 'what the games say'}"
        case AddTable(game, players, day):
            return f"{GAMES[game].title} on {day_words(day)}, for {listed(players)}"
        case actions.RemoveTable(number, is_deleted):
            table = _describe_earlier(group, event, number)
            return f"{'Deleted' if is_deleted else 'Taken out'}: {table}"
        case actions.TakeBack(version):
            return f"Taken back: {_describe_earlier(group, event, version)}"
        case actions.Pay((payer, payee, coins), on_behalf):
            others = {name for transfer in on_behalf for name in transfer[:2]} - {payer, payee}
            also = f", which settles for {listed(sorted(others))} too" if others else ""
            return f"{payer} pays {payee} {money_words(group, event.version).coins(coins)}{also}"
        case actions.RenamePerson(old, new):
            is_merge = isinstance(action, MergePeople)
            return f"{old} is {'merged into' if is_merge else 'now called'} {new}"
        case actions.Retire(name, is_retired):
            return f"{name} {'has retired' if is_retired else 'is back'}"
        case actions.SettleFor(name, by):
            return f"{by} now settles for {name}" if by else f"{name} now settles alone"
        case actions.NewLinks():
            return "The links were replaced"
        case actions.Discard():
            return "Something was deleted before it was saved"
    assert_never(action)


def _describe_earlier(group: Group, event: GroupEvent, version: int) -> str:
    """The description of the earlier event that `event` takes back or removes."""
    found = group.event(version) if version < event.version else None
    is_plain = found and not isinstance(found.action, actions.RemoveTable | actions.TakeBack)
    return describe(group, found) if found and is_plain else "something earlier"


def season_chart(tables: Sequence[MemberTable], game: Game) -> Chart:
    """A chart of the leading players' running totals, night by night."""
    played = [m for m in tables if m.scorecard.game.id == game.id and m.scorecard.hands]
    leaders, key = [*standings(tables, game)][:MOST_LINES], game.standing[-1]
    by_night = [careers(night.tables, game) for night in nights(played)][::-1]
    scores = [{p: night[p][key] if p in night else 0 for p in leaders} for night in by_night]
    return lay_out(leaders, scores)


def group_json(
    group: Group, tables: Sequence[MemberTable], url_of: Callable[[int], str]
) -> dict[str, Any]:
    """A group as the API returns it. The standings cover only the given tables."""
    names, debts = group.names, Debts(group)
    return {
        "name": group.name,
        "version": group.version,
        "people": names,
        "tables": [
            {
                "game": card.game.id,
                "date": day.isoformat(),
                "title": card.title,
                "url": url_of(number),
            }
            for day, number, card, _ in tables
        ],
        "standings": {
            game.id: {
                names[person]: {key: counts[key] for key in game.standing}
                for person, counts in standings(tables, game).items()
            }
            for game in GAMES.values()
        },
        **debts_json(names, debts.owed, debts.settlement),
    }


def standings_csv(group: Group, tables: Sequence[MemberTable], game: Game) -> bytes:
    """A row for each person who has played a game."""
    lines = reporter_type(game).career
    rows: list[Sequence[Cell]] = [("Name", *lines(Counter()))]
    rows += [
        (group.names[p], *lines(counts).values()) for p, counts in standings(tables, game).items()
    ]
    return to_csv(rows)


def paid_csv(group: Group, payments: Iterable[PaymentMade]) -> bytes:
    """A row for each payment, by date."""
    rows = [["Date", "Where", *payment_columns(group.coin)]]
    for day, where, payment, coin in sorted(payments, key=lambda made: made.day):
        if payment.payer != payment.payee:
            cells = payment_cells(payment, group.names, group.coin and (coin or group.coin))
            rows.append([day.isoformat(), where, *cells])
    return to_csv(rows)
