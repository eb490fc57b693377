"""Finds numbers and cards among words, including those that dictation has misheard."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from companion.english.words.terms import Kind, Term
from companion.scoring.basics.cards import ACE, JACK, KING, QUEEN, SUIT_NAMES, Card

TermMatch = tuple[Term, int, float]
"""A term, the number of words that it covers, and its doubt."""

_UNDER_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: n for n, word in enumerate(_UNDER_TWENTY.split())}
NUMBERS |= {word: n * 10 for n, word in enumerate(_TENS.split(), 2)}
_MISHEARD = {
    0: "oh o knot nill nan",
    1: "won wun wan juan wern",
    2: "to too tu do tour",
    3: "tree free",
    4: "for fore fir fa far",
    5: "fie fife hive fire",
    6: "sex sicks sick seeks",
    8: "ate hate aid",
    9: "nein",
    10: "tin tan",
}
# After a name, dictation may write a number as for a king: `Henry VIII`, `Henry eighth`.
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_ORDINAL = "third fourth fifth sixth seventh eighth ninth tenth"
_SOUNDS_LIKE = {word: number for number, words in _MISHEARD.items() for word in words.split()}
_SOUNDS_LIKE |= {word: number for number, word in enumerate(_ROMAN.split(), 1)}
_SOUNDS_LIKE |= {word: number for number, word in enumerate(_ORDINAL.split(), 3)}
_VERBS_AFTER_I = frozenset("am got had have led paid played shot took was went".split())  # noqa: SIM905
_RANK_WORDS = {
    ACE: "ace aces",
    KING: "king k",
    QUEEN: "queen queens q lady dame",
    JACK: "jack knave nave naive j",
    2: "deuce doose duce juice",
    3: "trey",
}
_RANKS = {word: rank for rank, words in _RANK_WORDS.items() for word in words.split()}
_SUITS = {word: suit for suit, name in SUIT_NAMES.items() for word in (name, f"{name}s", name[0])}
_SUITS |= {"harts": "H", "hart": "H", "hearths": "H", "spaids": "S", "cubs": "C"}
_SUITS |= dict.fromkeys(("dimonds", "diamons", "demons"), "D")
_SUITS |= dict.fromkeys(("space", "states", "spates"), "S")
_CODES = {
    letter + suit.lower(): Card(rank, suit)
    for letter, rank in zip("akqjt", (ACE, KING, QUEEN, JACK, 10), strict=True)
    for suit in SUIT_NAMES
}


def values_at(words: Sequence[str]) -> Iterator[TermMatch]:
    """Every number, rank, suit or card with which these words may begin."""
    first = words[0]
    if re.fullmatch(r"\d{1,6}\.\d\d?", first):
        yield Term(Kind.MONEY, Decimal(first)), 1, 0
    if first in _CODES:
        yield Term(Kind.CARD, _CODES[first]), 1, 0.5 if first in ("as", "ah") else 0
    if first in _SUITS:
        yield Term(Kind.SUIT, _SUITS[first]), 1, 0
        if _RANKS.get(words[1] if len(words) > 1 else "") and not first.endswith("s"):
            yield Term(Kind.CARD, Card(_RANKS[words[1]], _SUITS[first])), 2, 0
    if first == "a" and len(words) > 1 and (len(words[1]) == 1 or words[1] == "of"):
        yield from _card_of_rank(ACE, words, 1, 0)
    if first in _RANKS:
        cards = list(_card_of_rank(_RANKS[first], words, 1, 0))
        yield from cards or [(Term(Kind.RANK, _RANKS[first]), 1, 0)]
    for number, length, doubt in _numbers(words):
        cards = list(_card_of_rank(number, words, length, doubt)) if 2 <= number <= 10 else []
        yield from cards
        if not cards or _SUITS.get(words[length]) == "H":  # `three hearts` may be a count.
            yield Term(Kind.NUMBER, number), length, doubt


def split_digits(word: str) -> list[tuple[Term, ...]]:
    """Each way to read digits as several scores that dictation ran together, such as `15641`."""
    is_unusual = word.isdecimal() and len(word) <= 10 and (len(word) > 2 or word[0] == "0" != word)
    cuts = _digit_groups(word) if is_unusual else ()
    return [tuple(Term(Kind.NUMBER, n) for n in cut) for cut in cuts]


def _digit_groups(digits: str) -> Iterator[tuple[int, ...]]:
    if not digits:
        yield ()
    for head in (digits[:size] for size in (1, 2) if size <= len(digits)):
        if head == str(int(head)) and int(head) <= 26:
            yield from ((int(head), *rest) for rest in _digit_groups(digits[len(head) :]))


def _card_of_rank(
    rank: int, words: Sequence[str], length: int, doubt: float
) -> Iterator[TermMatch]:
    """The card of this rank, if a suit follows the `length` words that gave the rank."""
    has_of = words[length : length + 1] in (["of"], ["off"], ["o"])
    for word in words[length + has_of : length + has_of + 1]:
        if word in _SUITS:
            yield Term(Kind.CARD, Card(rank, _SUITS[word])), length + has_of + 1, doubt / 4


def _numbers(words: Sequence[str]) -> Iterator[tuple[int, int, float]]:
    """Each number with which the words may begin, with its length in words and its doubt."""
    first, rest = words[0], words[1:]
    if first in ("minus", "negative", "neg", "-") and rest:
        yield from ((-number, length + 1, doubt) for number, length, doubt in _numbers(rest))
    elif first.isdecimal() and len(first) < 8:
        yield int(first), 1, 0
    elif "hundred" in words[:2] and first in ("hundred", "a", *NUMBERS):
        start = words.index("hundred") + 1
        start += words[start : start + 1] == ["and"]
        more = next(_numbers(words[start:]), None) if words[start:] else None
        hundreds = NUMBERS.get(first, 1) * 100
        yield (hundreds + more[0], start + more[1], 0) if more else (hundreds, start, 0)
    elif first in NUMBERS:
        ones = NUMBERS.get(rest[0], _SOUNDS_LIKE.get(rest[0], 0)) if rest else 0
        is_compound = NUMBERS[first] >= 20 and 0 < ones < 10
        if is_compound:
            yield NUMBERS[first] + ones, 2, 0.5 * (rest[0] in _SOUNDS_LIKE)
        yield NUMBERS[first], 1, 0.6 * (is_compound and rest[0] in NUMBERS)
    elif (single := first.removesuffix("s").removesuffix("e" * first.endswith("xes"))) in NUMBERS:
        yield NUMBERS[single], 1, 0.5 * (single == "one")  # `threes all round`
    elif first in _SOUNDS_LIKE and not (first == "i" and rest and rest[0] in _VERBS_AFTER_I):
        yield _SOUNDS_LIKE[first], 1, 0.5
