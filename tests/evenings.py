"""Random evenings: entries, slips, every kind of correction, undos and redos."""

import random
from contextlib import suppress
from dataclasses import replace

from companion import Refusal
from companion.scoring.basics.cards import DECK
from companion.scoring.log import reseating
from companion.scoring.log.actions import Enter
from companion.scoring.log.corrections import correct_hand, insert_hand
from companion.scoring.log.decisions import enter_text, refund_voids, rename
from companion.scoring.log.drafts import OldHand
from tests.support import FOUR, hearts, log_of, nazareen

COINS = nazareen(rules="stakes=coins, missed-payments=on")
TABLES = [
    hearts(rules="target=60"),
    nazareen(rules="missed-payments=on"),
    COINS,
    hearts(rules="target=45, slam=choose, tie=play-on", players=[*FOUR, "Eve"]),
]


def some_result(rng, table, players):
    names, n = [table.names[player] for player in players], rng.randint(1, 4)
    if table.target:
        points = [13 + n, 13 - n] if rng.random() < 0.9 else [0, *[26] * (len(names) - 1)]
        label, numbers = "scores", [*points, *[0] * (len(names) - len(points))]
    else:
        label, numbers = "tally", [0, *(rng.randint(1, 3) for _ in names[1:])]
    return f"{label}: " + ", ".join(map("{} {}".format, rng.sample(names, len(names)), numbers))


def some_text(rng, table):
    """Often an entry that stands, and often not."""
    who, other = rng.choice(table.names), rng.choice(table.names)
    card, special, n = rng.choice(DECK).code, rng.choice(["QD", "JC"]), rng.randint(1, 4)
    hand = table.open_hand
    result = some_result(rng, table, hand.players if hand else table.seating.seated or [0])
    anywhere = [card] * 4 + [
        f"{who} shows {card}", f"{who} challenges {other}", f"{who} fined {n}", f"{who} deals",
        f"void hand {len(table.hands)}", "undo", "redo", "dealt", result, result, result,
    ]  # fmt: skip
    if table.target:
        return rng.choice([
            *anywhere, f"{who} 2C", f"{who} 3C", f"{who} forfeits", f"rules: target={n * 40}",
            f"{who} subtracts", result.replace("scores", "written"),
        ])  # fmt: skip
    charges = table.hands.last.charges if table.hands else ()
    payer, payee, coins, *_ = rng.choice(charges) if charges else (0, 1, n)
    payer, payee = table.names[payer], table.names[payee]
    return rng.choice([
        *anywhere, "stop", special, f"{who} {hand and hand.wanted}", f"{who} collects {special}",
        f"{who} misses {special}", f"{who} claims {special}", f"{who} claims {special} in time",
        f"{who} claims {n} from {other}", f"{who} pays {other} {n}", f"{who} leaves",
        f"{payee} claims {coins} from {payer}", f"{payer} pays {payee} {coins}", f"{who} joins",
        f"Guest{n} joins after {who}", f"Guest{n} joins",
        f"rules: missed-payments={rng.choice(['on', 'off'])}",
    ])  # fmt: skip


def some_proposal(rng, log):
    book, table, chance = log.book, log.table, rng.random()
    everyone = range(len(table.names))
    old = OldHand(book, rng.randint(1, len(table.hands)))
    result = some_result(rng, table, old.hand.players)
    if chance < 0.1:
        return correct_hand(old, replace(old.draft, entries=()))
    if chance < 0.25:
        return insert_hand(old, old.read(result))
    if chance < 0.55:
        return correct_hand(old, old.draft.with_result(*old.read(result).entries))
    if chance < 0.75 and table.target:
        return reseating.reorder_seats(book, rng.sample(everyone, len(everyone)))
    if chance < 0.6:
        return reseating.remove_name(book, rng.choice(reseating.never_played(book) or [0]))
    if chance < 0.75:
        players = rng.sample(everyone, rng.randint(min(4, len(everyone)), len(everyone)))
        [tally] = old.read(some_result(rng, table, players)).entries
        return reseating.change_players(old, players, tally if old.hand.tally else None)
    lines = old.write(old.draft).splitlines()
    lines[rng.randrange(len(lines))] = rng.choice(["", some_text(rng, table)])
    return correct_hand(old, old.read("\n".join(lines)))


def evening(seed, record=None, taps=130):
    """Each log with the one before it, and the proposal if a correction made it."""
    rng = random.Random(seed)
    log = log_of(record or TABLES[seed % len(TABLES)])
    for _ in range(taps):
        with suppress(Refusal):
            chance, proposal = rng.random(), None
            if chance < 0.03:
                action = rename(
                    log, rng.randrange(len(log.table.names)), f"Name{rng.randrange(99)}"
                )
            elif chance > 0.25 or not log.table.hands:
                action = enter_text(log, some_text(rng, log.table))
                if isinstance(action, Enter) and rng.random() < 0.5:  # As the screens do.
                    action = refund_voids(log, action)
            else:
                answers = {"keep_rulings": rng.random() < 0.5, "keep_later": rng.random() < 0.7}
                proposal = replace(some_proposal(rng, log), **answers)
                action = proposal.correction().action
            before, log = log, log.apply(action)
            yield before, log, proposal
