"""Finds the players' names among words: whole, in part, or by their sound."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from companion.english.words.splitting import words_in
from companion.english.words.terms import Kind, Term
from companion.english.words.values import TermMatch
from companion.scoring.basics.names import Names, Player

# Rewrites that give the same spelling to words that sound the same.
_SOUNDS = (
    ("ph", "f"), ("bh", "v"), ("qu", "kw"), ("g(?=[ei])", "j"), ("a[yie]|ei", "e"),
    (r"gh|(?<=[^cs])h|^k(?=n)|^w(?=r)|(?<=[aeo])w|(?<=...)e$", ""), ("c(?=[eiy])|z|sh", "s"),
    ("ck|ch(?=r|l)|[cq]", "k"), ("x", "ks"), ("ie$|ee|ey$|ea|y", "i"), (r"(.)\1", r"\1"),
)  # fmt: skip
# Further rewrites, for the sounds that dictation confuses in a name that it does not know.
_CONFUSIONS = (
    ("^h|r(?![aeiou])", ""), ("[aeiou]+", "a"), ("j|ch", "s"), ("d", "t"), ("b", "p"), ("v", "f"),
    ("g", "k"), (r"(.)\1", r"\1"),
)  # fmt: skip


def players_at(words: Sequence[str], names: Names, is_common: bool) -> Iterator[TermMatch]:
    """Each player whose name may begin these words. A common word needs a closer match."""
    for player, parts in enumerate(_name_words(names)):
        term = Term(Kind.PLAYER, player)
        if not parts:
            continue
        if tuple(words[: len(parts)]) == parts:
            yield term, len(parts), 0
            continue
        said = [word for word in words[: len(parts) + 1] if word.isalpha()][: len(parts)]
        whole = words[0].isalpha() and len(said) > 1 and _name_doubt("".join(said), "".join(parts))
        if whole and whole < 2 and _name_doubt(said[-1], parts[-1]):
            yield term, words.index(said[-1], 1) + 1, min(whole, 0.3)
        elif len(parts) > 1 and words[0] in parts and len(words[0]) > 1 and words[0].isalpha():
            yield term, 1, 0.3 if words[0] == parts[0] or not is_common else 1.5
        else:
            doubts = [_name_doubt(words[0], part) for part in {"".join(parts), *parts[:1]}]
            if (doubt := min(filter(None, doubts), default=9)) < (1.5 if is_common else 9):
                yield term, 1, doubt + is_common
            elif len(words) > 1 and _blur(_sound("".join(words[:2]))) == _blur(_sound(parts[0])):
                yield term, 2, 1.5  # `To Loris`


def named_in(words: Sequence[str], names: Names) -> set[Player]:
    """The players whose whole names are among these words."""
    text = f" {' '.join(words)} "
    spelled = enumerate(_name_words(names))
    return {player for player, parts in spelled if parts and f" {' '.join(parts)} " in text}


@lru_cache(maxsize=64)
def _name_words(names: Names) -> list[tuple[str, ...]]:
    return [tuple(word.plain for word in words_in(name) if word.plain != ",") for name in names]


@lru_cache(maxsize=4096)
def _name_doubt(word: str, name: str) -> float | None:
    """The doubt of taking a word for a name, or None if the two are nothing alike."""
    if word in (name, f"{name}s", f"{name}es"):
        return 0.1
    if len(word) < 2 or not word.isalpha():
        return None
    heard, meant = _sound(word), _sound(name)
    if meant in (heard, heard.removesuffix("s")):
        return 0.3
    if name.startswith(word):
        return 0.8 if len(word) > 2 else 1.4
    if _likeness(heard, meant, 0.75) >= 0.75:
        return 1.2
    # A J may be said as an H, and a last E may be sounded.
    ways = (meant, re.sub("^j", "h", name), name)
    blurred = {_blur(heard), _blur(heard.removesuffix("s"))}
    least = 0.5 if word[0] == name[0] else 0.74
    likeness = max(_likeness(b, way, least) for b in blurred for way in {*map(_blur, ways)})
    if likeness == 1:
        return 1.3
    if (likeness >= 0.74 and len(word) > 3) or (len(word) > 2 and name.endswith(word)):
        return 2.2
    return 2.6 if word[0] == name[0] and likeness >= 0.5 else None


def _likeness(one: str, other: str, least: float) -> float:
    """How alike two spellings are, from 0 to 1. It may be 0 for any that are under `least`."""
    shared = min(sum(char in other for char in one), sum(char in one for char in other))
    return (
        SequenceMatcher(None, one, other).ratio() if 2 * shared >= least * len(one + other) else 0
    )


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    return _rewritten(word, _SOUNDS)


@lru_cache(maxsize=4096)
def _blur(sound: str) -> str:
    return _rewritten(sound, _CONFUSIONS)


def _rewritten(text: str, rules: Sequence[tuple[str, str]]) -> str:
    for pattern, sound in rules:
        text = re.sub(pattern, sound, text)
    return text
