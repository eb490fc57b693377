"""The phrases and the topic for payments, in a game that is played for coins."""

from collections.abc import Iterator

from companion.english.topics.rulings import read_amount
from companion.english.topics.scene import Guess, Scene, Unclear
from companion.english.words.lexicon import NEVER, phrase
from companion.english.words.terms import Kind, SentenceReading
from companion.scoring.basics.names import Player
from companion.scoring.entries.payments import Pays

_PAID = """pa(?:ys?|id|ying|ye?d)|piad|hand(?:s|ed|ing)(?: over)?|hand over|cough(?:s|ed)?(?: up)?|
    fork(?:s|ed)? (?:over|out)|repaid|sen[dt]s?|slid(?:es)?|slipped|toss(?:es|ed)|pd|>|venmoed|
        bunged|chucked(?! in)"""

PHRASES = (
    phrase(_PAID, Kind.PAY),
    phrase("pass(?:es|ed)|pace|page|pais", Kind.PAY, doubt=0.3),
    phrase("(?:got|was|been|gets|is) paid", Kind.GET),
    phrase(
        """settl(?:es|ed|ing)(?: up)?|squared?(?: up)?|in full|paid (?:up|off)|
        (?:what|all|everything) \\w+ owe[ds]?""",
        Kind.SETTLE,
    ),
    phrase(
        f"""{NEVER} (?:pay|paid|give|gave|given|hand(?:ed)?(?: over)?|cough(?:ed)? up)|
        (?:still )?owes?|forgot to (?:pay|give|hand over)|stiffed|short ?changed|shorted""",
        Kind.UNPAID,
    ),
    phrase(f"{NEVER} (?:got|get|receive[d]?|been paid)", (Kind.UNPAID, "payee")),
)
_VERBS = (Kind.PAY, Kind.GIVE, Kind.SETTLE)


def payment(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A payment: `Mark gave Lucy six coins`, `I got four from Carl`, `Ben settled up with Ann`."""
    is_directed = reading.has(Kind.TO, Kind.FROM) and len(reading.players) == 2
    is_directed |= reading.has(Kind.EACH) and reading.player_after(Kind.FROM) is not None
    if not (reading.has(*_VERBS) or (is_directed and reading.has(Kind.NUMBER))):
        return
    if not reading.says_only(Kind.PAY, Kind.SETTLE, Kind.NUMBER):
        return
    payers, payees = _payers_and_payees(reading, scene)
    if reading.has(Kind.SETTLE) and not reading.has(Kind.NUMBER):
        due = scene.table.ledger.settlement().due
        if lines := [line for line in due if line.payer in payers and line.payee in payees]:
            yield Guess([Pays(*line) for line in lines])
            return
    question = f"How many coins did {scene.named(payers)} pay {scene.named(payees)}?"
    coins = read_amount(reading, scene, question)
    if len(payers + payees) > 2 and not reading.has(Kind.EACH, Kind.OTHERS):
        raise Unclear(f"Is that {coins} {'from' if len(payers) > 1 else 'to'} each?")
    payments = [Pays(payer, payee, coins) for payer in payers for payee in payees]
    yield Guess(payments, 0 if reading.has(*_VERBS) else 0.5)


def _payers_and_payees(reading: SentenceReading, scene: Scene) -> tuple[list[Player], list[Player]]:
    """Who pays, and who is paid. At most one of the two lists has several players."""
    players = reading.players
    if reading.has(Kind.OTHERS) and len(players) == 1:
        if reading.only(Kind.OTHERS, Kind.PLAYER)[0].kind is Kind.PLAYER and reading.has(*_VERBS):
            raise Unclear(f"Whom did {scene.named(players)} pay, and how much?")
        return [p for p in scene.table.seating.seated if p not in players], players
    if len(players) < 2:
        raise Unclear("Who paid whom?")
    payer, payee = reading.player_after(Kind.FROM), reading.player_after(Kind.TO)
    if payer is not None and len(players) == 2:
        return [payer], [player for player in players if player != payer]
    if len(players) > 2:
        return _split_at_verb(reading)
    if payee is None and not reading.has(*_VERBS):
        raise Unclear("Who paid whom?")
    if payee is None:
        clause = reading.clause_with(*_VERBS)
        after = clause.split_at(*_VERBS)[1].players
        payee = after[0] if len(after) == 1 else players[-1]
    return [player for player in players if player != payee], [payee]


def _split_at_verb(reading: SentenceReading) -> tuple[list[Player], list[Player]]:
    """The payers and payees among three or more names: `Ann and Ben paid Cat`."""
    marks = [kind for kind in (Kind.FROM, Kind.TO) if reading.player_after(kind) is not None]
    divider = marks[:1] or _VERBS
    before, after = (part.players for part in reading.split_at(*divider))
    if min(len(before), len(after)) != 1 or {*before} & {*after}:
        raise Unclear("Who paid whom? Say one payment at a time.")
    return (after, before) if Kind.FROM in marks else (before, after)
