"""The phrases and the topics for payments and forgiven debts, in a game played for coins."""

from collections.abc import Iterator
from decimal import Decimal

from companion.english.topics.amounts import AMOUNT_KINDS, amounts_in, in_coins, with_sums
from companion.english.topics.comparisons import worked_out
from companion.english.topics.scene import Guess, Scene, Support, Unclear, topic
from companion.english.words.phrases import NEVER, PENNIES, Comparison, phrase
from companion.english.words.terms import BUT, LEAVING, Kind, SentenceReading, Term
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import counted
from companion.scoring.entries.payments import Forgives, Pays

_PAID = """pa(?:ys?|id|ying|ye?d)(?: back)?|piad|hand(?:s|ed|ing)(?: over)?|
    hand over|cough(?:s|ed)?(?: up)?|(?:fork|shell|stump)(?:s|ed)? (?:over|out|up)|repa(?:id|ys)|
    sen[dt]s?|slid(?:es)?|slip(?:s|ped)|toss(?:es|ed)|pd|>|venmoed|bung(?:s|ed)|slung|flicked|
    popped|lobbed|chucked(?! in)|(?:e )?transferred"""
_THEY = "(?:he|she|i|they|you|hes|shes|im|is|was|were)"
_DEBT = f"""(?:what(?:ever)?|all|everything|the (?:whole )?lot|every (?:penny|cent|
    coin))(?: that)?(?: {_THEY})*(?: still)? (?:owe[ds]?|owing|due)(?: him| her| them)?|(?:his|her|
    my|their|the)(?: whole| entire| full)? (?:debts?|tab|bill|dues|balance|amount)"""
_COINS = {
    "quarters?": "0.25",
    "dimes?": "0.1",
    "nickels?": "0.05",
    "toonies?": "2",
    "fivers?": "5",
    "tenners?": "10",
}

PHRASES = (
    phrase(_PAID, Kind.PAY),
    phrase("pass(?:es|ed)|pace|page|pais", Kind.PAY, doubt=0.3),
    phrase("(?:got|was|been|gets|is) paid", (Kind.GET, Kind.PAY)),
    phrase(
        """settl(?:es?|ed|ing)(?: up)?|(?:all )?square[sd]?(?: up)?|in full|pa(?:id|ys) (?:up|off)|
        clear(?:s|ed|ing)(?= (?:his|her|my|their|the) (?:whole )?(?:debt|tab|balance))|
        clear(?:s|ed)(?= what | all | everything )|fixed(?= \\w+ up )""",
        (Kind.SETTLE, Kind.PAY),
    ),
    phrase(
        r"""forg[ia]ve[sn]?|waive[sd]?|(?:wrote|writes|written|lets?) off|
        lets?(?= (?:\S+ ){1,8}off )""",
        Kind.FORGIVE,
    ),
    phrase(_DEBT, Kind.SETTLE),
    phrase("everything|the (?:whole )?lot", Kind.SETTLE, doubt=0.1),
    phrase("is after(?= \\w+ing )", Kind.FILLER),
    phrase(
        f"(?:towards?|off|against) (?:{_DEBT}|it)|on account|in (?:cash|coins)|cash|pieces?|worth",
        Kind.FILLER,
    ),
    phrase(
        f"""{NEVER} (?:pay|paid|give|gave|given|hand(?:ed)?(?: over)?|cough(?:ed)? up)|
        forgot to (?:pay|give|hand over)|stiffed|short ?changed|shorted""",
        Kind.UNPAID,
    ),
    phrase(f"(?:{_THEY} )?(?:still )?(?:owe[sd]?|owing)", (Kind.UNPAID, "owes")),
    phrase(
        f"""{NEVER} (?:got|get|receive[d]?|been paid)(?! (?:to|rid|the|it|a|out|dealt|
        (?:his|her|my) (?:queen|jack|knave|knocker)) )""",
        (Kind.UNPAID, "payee"),
    ),
    *(phrase(words, (Kind.MONEY, Decimal(worth))) for words, worth in _COINS.items()),
    phrase("(?:in |as )?change|back", Kind.CHANGE),
    phrase("(?:an? )?(?:loonie|nicker)", (Kind.MONEY, Decimal(1))),
    phrase("half a (?:quid|pound|dollar|buck|euro)", (Kind.MONEY, Decimal("0.5"))),
)
_VERBS = (Kind.PAY, Kind.GIVE, Kind.SETTLE)
_ORDERS = frozenset(("pay", "give", "hand", "send", "settle", "cough"))
"""Forms of those verbs that may only ask for a payment: `Ben, pay Cat three`."""
_AMOUNTS = (Kind.NUMBER, Kind.MONEY)
_SHARES = (Kind.COMPARED, Kind.SETTLE, Kind.REST, Kind.ALL, Kind.MORE, Kind.THAN)


@topic(
    *_VERBS,
    *AMOUNT_KINDS,
    *_SHARES,
    Kind.UNPAID,
    Kind.EACH,
    Kind.OTHERS,
    Kind.CHANGE,
    Kind.CORRECTION,
)
def payment(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A payment: `I got four from Carl`, `Ben settled up with Ann`, `Jo paid Al half her debt`."""
    is_directed = reading.has(Kind.TO, Kind.FROM) and len(reading.players) == 2
    is_directed |= reading.has(Kind.EACH) and reading.player_after(Kind.FROM) is not None
    is_directed |= len(reading.players) == 2 and reading.has(Kind.MONEY, Kind.CURRENCY)
    has_verb = reading.has(Kind.PAY, Kind.GIVE) or Kind.PAY in reading.values(Kind.SETTLE, Kind.GET)
    if not (has_verb or (is_directed and reading.has(*AMOUNT_KINDS, Kind.SETTLE))):
        return
    if {*reading.values(Kind.UNPAID)} - {"owes"} or "cards" in reading.values(Kind.UNIT):
        return
    payers, payees = _payers_and_payees(reading, scene)
    paid = _without_debts(with_sums(reading))
    pairs = [(payer, payee) for payer in payers for payee in payees]
    if paid.has(Kind.OTHERS) and not paid.has(*_AMOUNTS):
        pairs = [pair for pair in pairs if _due(*pair, scene)]
    payments = [Pays(*pair, _coins(paid, *pair, scene)) for pair in pairs]
    if len(pairs) > 1 and paid.has(*_AMOUNTS) and not reading.has(Kind.EACH, Kind.OTHERS):
        each = f"{counted(payments[0].coins, 'coin')} {'from' if payers[1:] else 'to'} each"
        scene.ask(f"Is that {each}?", "Say one payment at a time.", {f"Yes, {each}": True})
    verbs = {word for verb in reading.only(*_VERBS) for word in verb.said.lower().split()[:1]}
    if verbs & _ORDERS and payers != [scene.speaker]:
        scene.ask("Has that been paid?", "Say who paid whom.", {"Yes, it is paid": True})
    if reading.has(Kind.CORRECTION) and _last_payment(scene):
        advice = "To change a payment, undo it first."
        scene.ask("Is that another payment?", advice, {"Yes": True})
    spare = [_due(pays.payer, pays.payee, scene) - pays.coins for pays in payments]
    is_owed = min(spare, default=-1) >= 0
    support = Support.NONE if not is_owed else Support.WHOLE if any(spare) else Support.STATED
    yield Guess(payments, 0.5 * (not has_verb) + 0.8 * (not is_owed), support)


@topic(Kind.FORGIVE, Kind.SETTLE, Kind.UNPAID, Kind.REST, Kind.ALL, *AMOUNT_KINDS)
def forgiving(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A debt that is let off: `Cat let Ben off 20p`, `I forgave Ann the rest`."""
    if len(reading.only(Kind.FORGIVE)) != 1 or {*reading.values(Kind.UNPAID)} - {"owes"}:
        return
    before, after = reading.split_at(Kind.FORGIVE)
    if len(before.players) != 1 or len(after.players[:1]) != 1 or len(reading.players) != 2:
        raise Unclear("Say who let whom off.")
    payee, payer = before.players[0], after.players[0]
    if _due(payee, payer, scene):  # `Ben was forgiven by Cat`
        raise Unclear(f"Say it like “{scene.named([payer])} let {scene.named([payee])} off 2”.")
    said, due = _without_debts(with_sums(reading)), _due(payer, payee, scene)
    amounts, advice = amounts_in(said, scene), "Say how many coins are let off."
    if len(amounts) > 1 or not (amounts or due):
        raise Unclear(advice)
    if not (amounts or reading.has(Kind.SETTLE, Kind.REST)):
        scene.ask("Is all of the debt let off?", advice, {"Yes, all of it": True})
    is_coins = not amounts or said.has(Kind.MONEY)
    coins = (amounts or [due])[0] if is_coins else _as_coins(amounts[0], said, due, scene)
    is_owed = coins <= due
    yield Guess(
        [Forgives(payer, payee, coins)],
        0.8 * (not is_owed),
        Support.WHOLE if is_owed else Support.NONE,
    )


def _last_payment(scene: Scene) -> Pays | None:
    """The last entry, if it is a payment."""
    last = scene.book.steps.last
    return last.line.entry if last and type(last.line.entry) is Pays else None


def _due(payer: Player, payee: Player, scene: Scene) -> int:
    """What the settling-up list has one player pay another."""
    return sum(line.coins for line in scene.due if (line.payer, line.payee) == (payer, payee))


def _without_debts(reading: SentenceReading) -> SentenceReading:
    """The reading without what is only owed: `five of the eight he owes`, `and still owes two`."""
    parts = list[SentenceReading]()
    for part in reading.clauses(Kind.AND):
        before, after = part.split_at(Kind.UNPAID)
        places = [at for at, term in enumerate(before) if term.is_a(*_AMOUNTS)]
        is_kept_back = (
            parts and any(term.means(BUT) for term in parts[-1][-1:]) and part[0].is_a(*_AMOUNTS)
        )
        if not part.has(Kind.UNPAID) or is_kept_back:  # `all but one of the coins he owes`
            parts.append(part)
        elif not before.has(*_VERBS, Kind.GET):
            parts.append(part.without(*_AMOUNTS, *_SHARES))
        elif len(places) > 1:
            parts.append(SentenceReading((*before[: places[-1]], *after)))
        else:  # `the eight he owes`
            parts.append(SentenceReading((*before, Term(Kind.SETTLE), *after)))
    return SentenceReading.joined(parts)


def _coins(reading: SentenceReading, payer: Player, payee: Player, scene: Scene) -> int:
    """How many coins one player paid another: as said, or as a share of the debt."""
    due, amounts = _due(payer, payee, scene), amounts_in(reading, scene)
    advice = f"Say how many coins {scene.named([payer])} paid {scene.named([payee])}."
    comparisons = reading.values(Kind.COMPARED)
    for at, term in enumerate(reading):
        is_kept_back = at and (reading[at - 1].means(BUT) or reading[at - 1].means(LEAVING))
        if term.is_a(*_AMOUNTS) and is_kept_back:  # `all but two`
            comparisons, amounts = [Comparison(more=-in_coins(term, scene))], amounts[:-1]
        elif term.kind is Kind.MONEY and reading.kind_at(at + 1) is Kind.MORE:  # `10p short`
            more = in_coins(term, scene) * reading[at + 1].value
            comparisons, amounts = [Comparison(more=more)], amounts[1:]
    if len(amounts) == 2 and reading.split_at(Kind.AND, Kind.PAUSE)[1].has(Kind.CHANGE):
        amounts = [amounts[0] - amounts[1]]  # `gave her 50p and got 10p back`
    if len(amounts) > 1 or len(comparisons) > 1:
        raise Unclear(advice)
    if comparisons:
        base = _compared_with(comparisons[0], reading, Pays(payer, payee, due), scene)
        coins = worked_out(comparisons[0], base) if base else None
        if not coins or amounts not in ([], [coins], [base]):
            raise Unclear(advice)
        return coins
    if amounts:
        return amounts[0] if reading.has(Kind.MONEY) else _as_coins(amounts[0], reading, due, scene)
    if due and reading.has(Kind.SETTLE, Kind.REST):
        return due
    scene.ask("Was that all that was owed?", advice, {"Yes, paid in full": True})
    return due


def _as_coins(number: int, reading: SentenceReading, due: int, scene: Scene) -> int:
    """A plain number as coins. Asks if it may be pence or cents, and a coin is worth more."""
    coin, units = scene.coin, reading.values(Kind.UNIT)
    may_be_money = PENNIES in units or (not units and number > (due or 9))
    if not (coin and may_be_money) or (worth := int(coin.in_whole_units.worth * 100)) <= 1:
        return number
    counts = [number] if number % worth else [number // worth, number]
    answers = {counted(count, "coin"): count for count in counts}
    return scene.ask("How many coins is that?", "Say how many coins that is.", answers)


def _compared_with(
    comparison: Comparison, reading: SentenceReading, debt: Pays, scene: Scene
) -> int:
    """The debt, or the payment just before, by which a payment is measured. It is 0 if in doubt."""
    last = _last_payment(scene)
    if comparison.players:
        return last.coins if last and comparison.players == (last.payer,) else 0
    is_share = comparison.times < 1 or reading.has(Kind.ALL, *_AMOUNTS)
    if reading.has(Kind.SETTLE) or (is_share and not last):
        return debt.coins
    follows = last and last.payee == debt.payee and last.payer != debt.payer
    return last.coins if last and follows and not is_share else 0


def _payers_and_payees(reading: SentenceReading, scene: Scene) -> tuple[list[Player], list[Player]]:
    """Who pays, and who is paid. At most one of the two lists has several players."""
    players, seated = reading.players, scene.table.seating.seated
    if any(
        t.said.lower() == "for" and reading.kind_at(at + 1) is Kind.PLAYER
        for at, t in enumerate(reading)
    ):
        raise Unclear("Say who handed the coins to whom.")
    payer, payee = reading.player_after(Kind.FROM), reading.player_after(Kind.TO)
    others = [player for player in seated if player not in players]
    if len(players) == 1:
        is_subject = reading.split_at(*_VERBS)[0].players and reading.has(*_VERBS)
        is_payer = payer is not None or (payee is None and is_subject)
        if reading.has(Kind.OTHERS):
            return (players, others) if is_payer else (others, players)
        if is_payer:
            return players, [scene.who("was paid", others)]
        return [scene.who("paid", others)], players
    if not players:
        raise Unclear("Say who paid whom.")
    if payer is not None and len(players) == 2:
        return [payer], [player for player in players if player != payer]
    if len(players) > 2:
        return _split_at_verb(reading)
    if payee is None:
        before, after = reading.split_at(*_VERBS)
        if after.players[:1] and before.players and after.players[0] != before.players[-1]:
            payee = after.players[0]
        elif reading.has(Kind.UNPAID) and before.players:  # `Ben owed Ann five, and has paid`
            payee = players[-1]
        else:
            payee = scene.who("was paid", players)
    return [player for player in players if player != payee], [payee]


def _split_at_verb(reading: SentenceReading) -> tuple[list[Player], list[Player]]:
    """The payers and payees among three or more names: `Ann and Ben paid Cat`."""
    marks = [kind for kind in (Kind.FROM, Kind.TO) if reading.player_after(kind) is not None]
    divider = marks[:1] or _VERBS
    before, after = (part.players for part in reading.split_at(*divider))
    is_one = len(reading.only(Kind.PAY, Kind.GIVE)) < 2
    if min(len(before), len(after)) != 1 or {*before} & {*after} or not is_one:
        raise Unclear("Say who paid whom, one payment at a time.")
    return (after, before) if Kind.FROM in marks else (before, after)
