"""Presents a night: its winners, its ranking, and how far each table has got."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from companion.reports.groups import figures, money_words, tables_json, title_of_member
from companion.reports.wording import average, day_words, hand_of, percent
from companion.scoring.basics.words import counted, listed
from companion.scoring.groups.debts import debts_of
from companion.scoring.groups.group import Group, MemberTable
from companion.scoring.groups.nights import Night, Ranked

MOST_NAMES = 3
RANKING_RULE = "By wins, then by players beaten, then by fewest points a hand."


def has_winners(night: Night, is_on: bool) -> bool:
    """Whether a night is over. While a night of rounds `is_on`, another round may follow."""
    return bool(night.ranking) and (not is_on if night.rounds else night.is_decided)


def headline(group: Group, night: Night, is_on: bool) -> str:
    """Who leads a night, or who won it."""
    if not (names := [group.names[person] for person in night.winners]):
        return f"Round {night.last_round}" if night.rounds and is_on else "No hand played yet"
    if has_winners(night, is_on):
        return f"{listed(names)} {'won' if len(names) == 1 else 'shared'} the night"
    if len(names) > MOST_NAMES:
        return f"{len(names)} people share the lead"
    return f"{listed(names)} {'leads' if len(names) == 1 else 'lead'}"


def round_progress(night: Night) -> str:
    """How far the latest round has got: `Round 2: 1 of 4 tables finished`."""
    cards = [member.scorecard for member in night.round_tables.values()]
    finished, tables = sum(card.is_over for card in cards), counted(len(cards), "table")
    if finished == len(cards):
        return f"Round {night.last_round} is finished"
    return f"Round {night.last_round}: " + (
        f"{finished} of {tables} finished" if finished else f"{tables} playing"
    )


def progress(member: MemberTable) -> str:
    """How far a table has got: `Hand 3 of 4`, `Finished`."""
    card = member.scorecard
    return "Finished" if card.is_over else hand_of(card.hands + 1, card.hand_limit)


def cells(line: Ranked) -> dict[str, str]:
    """One person's row in the ranking, by the titles of its columns."""
    points = None if line.points is None else average(*line.points.as_integer_ratio())
    return {
        "Wins": str(line.won),
        "Players beaten": f"{percent(*line.beaten.as_integer_ratio())}%",
        "Points a hand": "–" if points is None else str(points).replace("-", "−"),
    }


def tie_break(group: Group, night: Night) -> str:
    """One line on what decides the highest tie in wins, or on the rule if there is no such tie."""
    for ahead, behind in pairwise(night.ranking):
        if ahead.won == behind.won and ahead.place != behind.place:
            one, other = group.names[ahead.person], group.names[behind.person]
            why = "more players beaten" if ahead.beaten > behind.beaten else "fewer points a hand"
            if ahead.beaten == behind.beaten and None in (ahead.points, behind.points):
                why = "fewer points in Hearts, which only one of them played"
            return f"{one} is level with {other} on wins, and ahead with {why}."
    return RANKING_RULE


def chat_text(group: Group, night: Night | None, is_on: bool) -> str:
    """A message for a group chat: the payments due, and the results of a night."""
    blocks = [money_words(group).settlement(debts_of(group).settlement)] if group.has_debts else []
    if night:
        blocks.append([f"{group.name}, {day_words(night.day)}", headline(group, night, is_on)])
        if night.rounds:
            blocks.append([_ranking_line(group, line) for line in night.ranking])
        else:
            played = (member for member in night.tables if member.scorecard.hands)
            blocks.append([f"{title_of_member(m)}: {figures(group, m)}" for m in played])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _ranking_line(group: Group, line: Ranked) -> str:
    return f"{line.place}. {group.names[line.person]}: won {line.won} of {line.played}"


def night_json(group: Group, night: Night, url_of: Callable[[int], str]) -> dict[str, Any]:
    """A night as the API returns it."""
    return {
        "date": night.day.isoformat(),
        "tables": tables_json(group.season(night.day, night.day), url_of),
        "ranking": [
            {"name": group.names[person], "place": place, "played": played, "won": won}
            for person, place, played, won, *_ in night.ranking
        ],
    }
