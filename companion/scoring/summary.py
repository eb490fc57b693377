"""The summary: the public JSON account of a table."""

import json
from typing import Any
from weakref import WeakKeyDictionary

from companion.scoring.book import Book
from companion.scoring.hand import Hand

Json = dict[str, Any]

# A hand never changes, so its part is written once, however long the table goes on.
_written: WeakKeyDictionary[Hand, tuple[str, str, str]] = WeakKeyDictionary()


def summary(book: Book) -> Json:
    parsed: Json = json.loads(summary_json(book))
    return parsed


def summary_json(book: Book, **extra: object) -> str:
    table = book.table
    names = table.names
    rest: Json = {
        "totals": dict(zip(names, table.totals, strict=True)),
        "finished": bool(table.winners),
        "winners": [names[player] for player in table.winners],
    }
    if table.game.for_coins:
        settlement = table.ledger.settlement()
        rest["owed"] = dict(zip(names, table.ledger.owed, strict=True))
        rest["settlement"] = [
            {"from": names[payer], "to": names[payee], "coins": coins}
            for payer, payee, coins in settlement.due
        ]
        rest["settlement_is_fewest"] = settlement.exact
    parts = [_written.get(hand) or _write(hand) for hand in table.hands]
    columns = zip(*parts, strict=True) if parts else ((), (), ())
    hands, fouls, claims = (",".join(filter(None, column)) for column in columns)
    head = {"game": table.game.id, "title": book.header.title, "players": names}
    return (
        f'{{{_members(head)},"hands":[{hands}],"fouls":[{fouls}],"claims":[{claims}],'
        f"{_members(rest | extra)}}}"
    )


def _write(hand: Hand) -> tuple[str, str, str]:
    names, number = hand.names, hand.number
    result = {
        "number": number,
        "dealer": names[hand.dealer],
        "status": "scored" if hand.finished else "open",
        "scores": {names[player]: score for player, score in hand.scores.items()},
        **hand.particulars,
    }
    fouls = [
        {
            "hand": number,
            "player": names[foul.player],
            "rule": foul.rule,
            "card": foul.card.code,
            "proof": foul.proof.card.code,
            "why": hand.foul_words(foul),
        }
        for foul in hand.fouls
    ]
    claims = [
        {
            "hand": number,
            "player": names[claim.player],
            "verdict": claim.verdict.outcome,
            "reason": claim.verdict.reason,
            "what": claim.what,
            "why": claim.verdict.why,
        }
        for claim in hand.judged_claims
    ]
    _written[hand] = parts = _members([result]), _members(fouls), _members(claims)
    return parts


def _members(value: Json | list[Any]) -> str:
    """JSON without its outer brackets."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))[1:-1]
