"""The topics of any game: the dealer, showing cards, challenges, fines, misdeals and the target."""

from collections.abc import Iterator
from decimal import Decimal

from companion.english.topics.scene import Guess, Scene, Topic, Unclear
from companion.english.words.lexicon import (
    ALREADY_DEALT,
    CURRENCIES,
    HUNDREDTHS,
    LAST_HAND,
    MONEY,
    NEXT_HAND,
)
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


def _dealing_first(entry: Entry, scene: Scene) -> Guess:
    """A guess of this entry, preceded by a deal if the table has no hand yet."""
    return Guess([entry] if scene.table.hands else [Dealt(), entry])


def resolve_ruling_hand(
    reading: SentenceReading, scene: Scene
) -> tuple[SentenceReading, list[Entry]]:
    """Find the hand that a ruling is for. Asks if that is neither the latest hand nor the next.

    Returns the reading without the hand's number, and a deal if that hand has not begun.
    """
    table, (before, after) = scene.table, reading.split_at(Kind.HAND)
    latest = len(table.hands)
    number = table.current_number if reading.has(Kind.THIS_HAND) else latest or 1
    if LAST_HAND in reading.values(Kind.HAND):
        number = latest - bool(table.open_hand)
    elif after and after[0].kind is Kind.NUMBER:
        number, after = after[0].value, SentenceReading(after[1:])
    elif reading.has(Kind.HAND) or (
        table.open_hand and NEXT_HAND in reading.values(Kind.THIS_HAND)
    ):
        raise Unclear("Which hand is that?")
    if number not in (latest or 1, table.current_number):
        raise Unclear("Is that for an earlier hand? Open it under Scores, and rule on it there.")
    return SentenceReading(before + after), [Dealt()] if number > latest else []


def read_amount(reading: SentenceReading, scene: Scene, question: str) -> int:
    """The reading's one number, with money converted to coins. Asks if there is not just one."""
    numbers, units = reading.values(Kind.NUMBER), reading.values(Kind.UNIT)
    said = [term for term in reading if term.kind is not Kind.CURRENCY]
    for whole, unit, small in zip(said, said[1:], said[2:], strict=False):
        if whole.kind is small.kind is Kind.NUMBER and unit == Term(Kind.UNIT, MONEY):
            others = [number for number in numbers if number not in (whole.value, small.value)]
            numbers, units = [whole.value * 100 + small.value, *others], [HUNDREDTHS]
    if len(numbers) != 1:
        raise Unclear(question)
    if MONEY not in units and HUNDREDTHS not in units:
        return int(numbers[0])
    coin, group_coin = scene.book.header.coin or scene.group_coin, scene.group_coin
    if coin and group_coin and coin.value != group_coin.value:
        raise Unclear(
            f"How many coins is that? One was {coin} here, and is {group_coin} in the group."
        )
    amount = Decimal(numbers[0]).scaleb(-2 if HUNDREDTHS in units else 0)
    worth, currency = coin.in_whole_units.value if coin else (Decimal(0), "")
    is_other_currency = {*reading.values(Kind.CURRENCY)} - {currency}
    if currency not in CURRENCIES or is_other_currency or amount % worth:
        raise Unclear("How many coins is that?" + (f" One is {coin}." if coin else ""))
    return int(amount / worth)


def dealer(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """Who deals, or that the cards are dealt: `It's Beth's deal`."""
    if reading.values(Kind.DEAL) == [ALREADY_DEALT] and reading.says_only(Kind.DEAL):
        yield Guess([Dealt()])
    elif reading.has(Kind.DEAL) and reading.says_only(Kind.DEAL, Kind.FUTURE, Kind.NEXT):
        if reading.has(Kind.AFTER, Kind.BEFORE):  # `Deal Carla in after Tyler`
            return
        clause = reading.clause_with(Kind.DEAL)
        players = [scene.speaker] if clause.has(Kind.MY) else clause.players or reading.players
        yield Guess([Deals(scene.only_one(players, "Who deals"))])


def shows(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """Cards that a player showed: `Ben showed us the nine of clubs`."""
    if reading.has(Kind.SHOW) and reading.says_only(Kind.SHOW, Kind.CARD, Kind.NUMBER):
        cards = tuple(reading.values(Kind.CARD))
        if not cards or {*reading.values(Kind.NUMBER)} - {len(cards)}:
            raise Unclear("Which cards were shown?")
        yield _dealing_first(
            Shows(scene.only_one([reading.subject(Kind.SHOW)], "Who showed"), cards), scene
        )


def challenge(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A challenge: `I think José reneged. I'm challenging him`."""
    verb = Kind.CHALLENGE if reading.has(Kind.CHALLENGE) else Kind.SAY
    is_accusation = verb is Kind.CHALLENGE or (reading.has(verb) and reading.has(Kind.FOUL))
    usable: tuple[Label, ...] = (Kind.CHALLENGE, Kind.FUTURE, Role.EVIDENCE)
    if reading.values(Kind.HAND) == [LAST_HAND]:
        usable = (*usable, Kind.HAND)
    if not (is_accusation and reading.says_only(*usable)):
        return
    before, after = reading.clause_with(verb).split_at(verb)
    by = after.player_after(Kind.FROM)
    # In `Bev reckons Gareth revoked and is challenging him`, the subject is the first.
    subjects = before.players[:1] if before[-1:] == (Term(Kind.AND),) else before.players[-1:]
    claimant = scene.only_one(
        [by] if by is not None else subjects or [scene.speaker], "Who says so"
    )
    others = [p for p in (before.players if by is not None else after.players) if p != claimant]
    accused = others or [player for player in reading.players if player != claimant]
    yield _dealing_first(Challenges(claimant, scene.only_one(accused, "Who broke a rule")), scene)


def fine(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A fine: `Give José a five point penalty`."""
    usable = (Kind.FINE, Kind.NUMBER, Kind.PAY, Kind.HAND, *_CARDS)
    if reading.has(Kind.FINE) and reading.says_only(*usable):
        reading, deal = resolve_ruling_hand(reading, scene)
        after = reading.split_at(Kind.FINE)[1].players
        is_object = after and reading.players[0] == scene.speaker
        clause = reading.clause_with(Kind.FINE)
        player = scene.only_one(
            after if is_object else clause.players or reading.players, "Who is fined"
        )
        question = f"How much is {scene.named([player])} fined?"
        yield Guess([*deal, Fined(player, read_amount(reading, scene, question))])


def misdeal(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A hand that is thrown in: `Misdeal, Ann's got fourteen cards`."""
    usable = (Kind.VOID, Kind.HAND, Kind.NUMBER, Kind.DEAL, Kind.FUTURE, Kind.UNDO, *_CARDS)
    if not (reading.has(Kind.VOID) and reading.says_only(*usable)):
        return
    table = scene.table
    number = next(iter(reading.split_at(Kind.HAND)[1].values(Kind.NUMBER)), table.current_number)
    if table.hands and LAST_HAND in reading.values(Kind.HAND) and not table.open_hand:
        number = len(table.hands)
    if number <= len(table.hands):
        yield Guess([Void(number)])
    elif table.hands and not reading.has(Kind.HAND):
        raise Unclear(f"Is that hand {number - 1}, which is over, or hand {number}?")
    else:
        yield Guess([Dealt(), Void(number)])


def target(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A new target score: `Let's play to 150`."""
    option = scene.table.ruleset.target_option
    if option and reading.has(Kind.TARGET):
        numbers = [n for n in reading.values(Kind.NUMBER) if n != scene.table.target]
        is_bare = not reading.players and reading.says_only(Kind.TARGET, Kind.NUMBER, Kind.FUTURE)
        if is_bare and len(numbers) == 1:
            yield Guess([ChangeOptions({option.name: str(numbers[0])})])


TOPICS: tuple[Topic, ...] = (misdeal, challenge, fine, shows, dealer, target)
