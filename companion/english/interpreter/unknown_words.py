"""Unknown words that a reading may not pass over, since they may be a name or a card misheard."""

from collections.abc import Sequence
from itertools import pairwise

from companion.english.topics.scene import Unclear
from companion.english.words.splitting import Word
from companion.english.words.terms import Kind, Role, SentenceReading
from companion.scoring.basics.words import cited

MOST_DOUBT_WITH_UNKNOWN_WORDS = 3.5


def named_things(words: Sequence[Word]) -> set[str]:
    """The words with a capital that is not there just because a sentence begins."""
    within = {b.typed for a, b in pairwise(words) if a.plain != "," and b.typed[:1].isupper()}
    return within | {word.typed for word in words if word.typed[1:].isupper()}


def _verbs_before_a_prize(reading: SentenceReading) -> list[str]:
    """Whoever `botched the moon` or `sidestepped the queen` may not have had it."""
    pairs = pairwise(reading)
    before = (a.value for a, b in pairs if a.kind is Kind.UNKNOWN and b.is_a(Role.PRIZE))
    return [word for word in before if word.endswith("ed")]


def question_on(reading: SentenceReading, doubt: float, named: set[str]) -> Unclear | None:
    """What to ask before a reading is believed, if anything."""
    unknown = reading.values(Kind.UNKNOWN)
    if not unknown or reading.has(Kind.JOIN):
        return None
    last = SentenceReading(reading[::-1]).split_at(Kind.AND)[0]
    is_more = reading.has(Kind.AND) and last == last.only(Kind.UNKNOWN, Kind.PLAY, Kind.PAUSE)
    suspects = [word for word in unknown if word in named]
    suspects += _verbs_before_a_prize(reading)
    suspects += last.values(Kind.UNKNOWN)[::-1] if is_more else []
    suspects += unknown if doubt > MOST_DOUBT_WITH_UNKNOWN_WORDS else []
    return Unclear(f"Who or what is {cited(suspects[0])}?") if suspects else None
