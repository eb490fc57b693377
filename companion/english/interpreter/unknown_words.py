"""Decides when to ask about an unknown word, since it may be a misheard name or card."""

from collections.abc import Sequence
from itertools import pairwise

from companion.english.topics.scene import Unclear
from companion.english.words.splitting import Word
from companion.english.words.terms import Kind, Role, SentenceReading
from companion.scoring.basics.words import cited

MOST_DOUBT_WITH_UNKNOWN_WORDS = 3.5


def proper_nouns(words: Sequence[Word]) -> set[str]:
    """The words that have a capital letter for some reason other than starting a clause."""
    within = {b.typed for a, b in pairwise(words) if a.plain != "," and b.typed[:1].isupper()}
    return within | {word.typed for word in words if word.typed[1:].isupper()}


def _verbs_before_a_prize(reading: SentenceReading) -> list[str]:
    """Unknown verbs that may reverse the meaning: `botched the moon`, `sidestepped the queen`."""
    pairs = pairwise(reading)
    before = (a.value for a, b in pairs if a.kind is Kind.UNKNOWN and b.is_a(Role.PRIZE))
    return [word for word in before if word.endswith("ed")]


def unknown_word_question(
    reading: SentenceReading, doubt: float, proper: set[str]
) -> Unclear | None:
    """The question to ask about an unknown word, or None if all can safely be ignored."""
    unknown = reading.values(Kind.UNKNOWN)
    if not unknown or reading.has(Kind.JOIN):
        return None
    last = SentenceReading(reading[::-1]).split_at(Kind.AND)[0]
    ends_unknown = reading.has(Kind.AND) and last == last.only(Kind.UNKNOWN, Kind.PLAY, Kind.PAUSE)
    suspects = [word for word in unknown if word in proper]
    suspects += _verbs_before_a_prize(reading)
    suspects += last.values(Kind.UNKNOWN)[::-1] if ends_unknown else []
    suspects += unknown if doubt > MOST_DOUBT_WITH_UNKNOWN_WORDS else []
    return Unclear(f"Who or what is {cited(suspects[0])}?") if suspects else None
