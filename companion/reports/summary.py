"""Writes the summary, which is the JSON for a table that the API and `companion score` give."""

import json
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from companion.reports.games import reporter_of
from companion.reports.reporter import Reporter
from companion.scoring.basics.names import Names
from companion.scoring.log.book import Book
from companion.scoring.table.hand import Hand

Json = dict[str, Any]


class _HandJson(NamedTuple):
    """One hand's JSON for the lists of hands, fouls and claims, and the names used in it."""

    names: Names
    result: str
    fouls: str
    claims: str


# Hands are immutable, so each hand's JSON is cached. This keeps the summary of a long table fast.
_written: WeakKeyDictionary[Hand, _HandJson] = WeakKeyDictionary()


def summary(book: Book) -> Json:
    """The summary as Python values."""
    parsed: Json = json.loads(summary_json(book))
    return parsed


def summary_json(book: Book, **extra: object) -> str:
    """The summary as JSON text, with the `extra` keys added."""
    table, names, say = book.table, book.names, reporter_of(book)
    day = book.header.day
    head = {
        "game": book.game.id,
        "title": book.header.title,
        "date": day and day.isoformat(),
        "players": names,
    }
    rest: Json = {
        "totals": dict(zip(names, table.totals, strict=True)),
        "finished": bool(table.winners),
        "winners": [names[player] for player in table.winners],
        **say.summary_keys(),
    }
    parts = [_hand_json(hand, say) for hand in table.hands]
    hands = ",".join(part.result for part in parts)
    fouls = ",".join(part.fouls for part in parts if part.fouls)
    claims = ",".join(part.claims for part in parts if part.claims)
    return (
        f'{{{_members(head)},"hands":[{hands}],"fouls":[{fouls}],"claims":[{claims}],'
        f"{_members(rest | extra)}}}"
    )


def _hand_json(hand: Hand, say: Reporter) -> _HandJson:
    names, number = say.names, hand.number
    if (known := _written.get(hand)) and known.names == names:
        return known
    result = {
        "number": number,
        "dealer": names[hand.dealer],
        "status": "scored" if hand.finished else "open",
        "scores": {names[player]: score for player, score in hand.scores.items()},
        **say.hand_keys(hand),
    }
    fouls = [
        {
            "hand": number,
            "player": names[foul.player],
            "rule": foul.rule,
            "card": foul.card.code,
            "proof": foul.proof.card.code,
            "why": say.foul(hand, foul),
        }
        for foul in hand.fouls
    ]
    claims = [
        {
            "hand": number,
            "player": names[verdict.claimant],
            "verdict": verdict.outcome,
            "reason": verdict.reason,
            "what": say.claim(verdict),
            "why": say.why(hand, verdict),
        }
        for verdict in hand.verdicts
    ]
    _written[hand] = part = _HandJson(names, _members([result]), _members(fouls), _members(claims))
    return part


def _members(value: Json | list[Any]) -> str:
    """JSON without its outer brackets."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))[1:-1]
