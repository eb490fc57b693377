"""The topics of any game: the dealer, showing cards, challenges, fines, misdeals and the target."""

from collections.abc import Iterator
from decimal import Decimal

from companion.english.topics.scene import Guess, Scene, Topic, Unclear
from companion.english.words.lexicon import COMING, CURRENCIES, DONE, LAST, MONEY, SMALL_MONEY
from companion.english.words.terms import Kind, Label, Role, SentenceReading, Term
from companion.scoring.entries.common import (
    Challenges,
    ChangeOptions,
    Deals,
    Dealt,
    Fined,
    Shows,
    Void,
)
from companion.scoring.table.entry import Entry

_CARDS = (Kind.CARD, Kind.RANK)


def in_a_hand(entry: Entry, scene: Scene) -> Guess:
    """An entry about the latest hand, which is dealt first if none has begun."""
    return Guess([entry] if scene.table.hands else [Dealt(), entry])


def hand_ruled_on(reading: SentenceReading, scene: Scene) -> tuple[SentenceReading, list[Entry]]:
    """A ruling without the hand that it names, and the deal of that hand if it has not begun."""
    table, (before, after) = scene.table, reading.split_at(Kind.HAND)
    latest = len(table.hands)
    number = table.current_number if reading.has(Kind.THIS_HAND) else latest or 1
    if LAST in reading.values(Kind.HAND):
        number = latest - bool(table.open_hand)
    elif after and after[0].kind is Kind.NUMBER:
        number, after = after[0].value, SentenceReading(after[1:])
    elif reading.has(Kind.HAND) or (table.open_hand and COMING in reading.values(Kind.THIS_HAND)):
        raise Unclear("Which hand is that?")
    if number not in (latest or 1, table.current_number):
        raise Unclear("Is that for an earlier hand? Open it under Scores, and rule on it there.")
    return SentenceReading(before + after), [Dealt()] if number > latest else []


def amount_in(reading: SentenceReading, scene: Scene, question: str) -> int:
    """The one number that a reading gives. Money is turned into coins."""
    numbers, units = reading.values(Kind.NUMBER), reading.values(Kind.UNIT)
    said = [term for term in reading if term.kind is not Kind.CURRENCY]
    for whole, unit, small in zip(said, said[1:], said[2:], strict=False):
        if whole.kind is small.kind is Kind.NUMBER and unit == Term(Kind.UNIT, MONEY):
            others = [number for number in numbers if number not in (whole.value, small.value)]
            numbers, units = [whole.value * 100 + small.value, *others], [SMALL_MONEY]
    if len(numbers) != 1:
        raise Unclear(question)
    if MONEY not in units and SMALL_MONEY not in units:
        return int(numbers[0])
    coin, usual = scene.book.header.coin or scene.group_coin, scene.group_coin
    if coin and usual and coin.value != usual.value:
        raise Unclear(f"How many coins is that? One was {coin} here, and is {usual} in the group.")
    amount = Decimal(numbers[0]).scaleb(-2 if SMALL_MONEY in units else 0)
    worth, currency = coin.in_whole_units.value if coin else (Decimal(0), "")
    is_other = {*reading.values(Kind.CURRENCY)} - {currency}
    if currency not in CURRENCIES or is_other or amount % worth:
        raise Unclear("How many coins is that?" + (f" One is {coin}." if coin else ""))
    return int(amount / worth)


def dealer(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """`It's Beth's deal`."""
    if reading.values(Kind.DEAL) == [DONE] and reading.says_only(Kind.DEAL):
        yield Guess([Dealt()])
    elif reading.has(Kind.DEAL) and reading.says_only(Kind.DEAL, Kind.FUTURE, Kind.NEXT):
        if reading.has(Kind.AFTER, Kind.BEFORE):  # `Deal Carla in after Tyler`
            return
        clause = reading.clause_with(Kind.DEAL)
        players = [scene.speaker] if clause.has(Kind.MY) else clause.players or reading.players
        yield Guess([Deals(scene.one(players, "Who deals"))])


def shows(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """`Ben showed us the nine of clubs`."""
    if reading.has(Kind.SHOW) and reading.says_only(Kind.SHOW, Kind.CARD, Kind.NUMBER):
        cards = tuple(reading.values(Kind.CARD))
        if not cards or {*reading.values(Kind.NUMBER)} - {len(cards)}:
            raise Unclear("Which cards were shown?")
        yield in_a_hand(Shows(scene.one([reading.subject(Kind.SHOW)], "Who showed"), cards), scene)


def challenge(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """`I think José reneged. I'm challenging him.`"""
    verb = Kind.CHALLENGE if reading.has(Kind.CHALLENGE) else Kind.SAY
    is_accusation = verb is Kind.CHALLENGE or (reading.has(verb) and reading.has(Kind.FOUL))
    told: tuple[Label, ...] = (Kind.CHALLENGE, Kind.FUTURE, Role.EVIDENCE)
    if reading.values(Kind.HAND) == [LAST]:
        told = (*told, Kind.HAND)
    if not (is_accusation and reading.says_only(*told)):
        return
    before, after = reading.clause_with(verb).split_at(verb)
    by = after.player_after(Kind.FROM)
    # In `Bev reckons Gareth revoked and is challenging him`, the subject is the first.
    subjects = before.players[:1] if before[-1:] == (Term(Kind.AND),) else before.players[-1:]
    claimant = scene.one([by] if by is not None else subjects or [scene.speaker], "Who challenges")
    others = [p for p in (before.players if by is not None else after.players) if p != claimant]
    accused = others or [player for player in reading.players if player != claimant]
    yield in_a_hand(Challenges(claimant, scene.one(accused, "Who is challenged")), scene)


def fine(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """`Give José a five point penalty`."""
    told = (Kind.FINE, Kind.NUMBER, Kind.PAY, Kind.HAND, *_CARDS)
    if reading.has(Kind.FINE) and reading.says_only(*told):
        reading, deal = hand_ruled_on(reading, scene)
        after = reading.split_at(Kind.FINE)[1].players
        is_object = after and reading.players[0] == scene.speaker
        clause = reading.clause_with(Kind.FINE)
        player = scene.one(
            after if is_object else clause.players or reading.players, "Who is fined"
        )
        question = f"How much is {scene.named([player])} fined?"
        yield Guess([*deal, Fined(player, amount_in(reading, scene, question))])


def misdeal(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """`Misdeal, Ann's got fourteen cards`."""
    told = (Kind.VOID, Kind.HAND, Kind.NUMBER, Kind.DEAL, Kind.FUTURE, Kind.UNDO, *_CARDS)
    if not (reading.has(Kind.VOID) and reading.says_only(*told)):
        return
    table = scene.table
    number = next(iter(reading.split_at(Kind.HAND)[1].values(Kind.NUMBER)), table.current_number)
    if table.hands and LAST in reading.values(Kind.HAND) and not table.open_hand:
        number = len(table.hands)
    if number <= len(table.hands):
        yield Guess([Void(number)])
    elif table.hands and not reading.has(Kind.HAND):
        raise Unclear(f"Is that hand {number - 1}, which is over, or hand {number}?")
    else:
        yield Guess([Dealt(), Void(number)])


def target(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """`Let's play to 150`."""
    option = scene.table.ruleset.target_option
    if option and reading.has(Kind.TARGET):
        numbers = [n for n in reading.values(Kind.NUMBER) if n != scene.table.target]
        is_bare = not reading.players and reading.says_only(Kind.TARGET, Kind.NUMBER, Kind.FUTURE)
        if is_bare and len(numbers) == 1:
            yield Guess([ChangeOptions({option.name: str(numbers[0])})])


TOPICS: tuple[Topic, ...] = (misdeal, challenge, fine, shows, dealer, target)
